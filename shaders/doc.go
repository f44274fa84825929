// Package shaders embeds the GLSL of package render. Files named *.vert and *.frag are shader stages, and *.glsl are
// the libraries that they include.
//
// The stages, in the order of a frame:
//
//	shadow maps   shadowcaster.vert with depth.frag; modelcaster.frag, impostorcaster.frag
//	G-buffer      ground.*, model.*, impostor.*, far.*; farmaterial.frag bakes the far planet's materials
//	inputs        skyirradiance.frag, skyview.frag, lake.*, cloudmask.frag, clouds.frag, cloudshadow.frag
//	lighting      classify.frag, then lighting.vert with sky.frag, land.frag, water.frag and hull.frag;
//	              or unlit.frag and materialsview.frag for a data view
//	post-process  contours.frag, copy.frag, fxaa.frag
//	widgets       ui.*
//
// A fragment stage with no vertex stage listed is drawn with fullscreen.vert. Prefixes mark uniforms (u), vertex
// attributes (a) and varyings (v). Start with gbuffer.glsl for the data, and smoothsurface.glsl for the coordinates.
//
// A file name that [Source] accepts stays valid in later releases. The uniforms, functions and defines inside the
// files belong to package render, and change with it.
package shaders
