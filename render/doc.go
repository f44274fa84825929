// Package render makes every OpenGL call: it draws planets and the editor's widgets, with OpenGL 4.1.
//
// A [Renderer] belongs to the thread on which its context is current. An interactive frame is [Renderer.Begin],
// [Renderer.DrawScene] and [Renderer.DrawUI]; [Renderer.Still] renders one fully streamed image offline. Without cgo
// the package holds only the description of a [Scene].
//
// # Passes
//
// Package stream selects the chunks, and package shaders holds the GLSL. Shading is deferred, and positions are
// camera-relative. frame.go runs the passes:
//
//	shadows.go      cascaded shadow maps
//	gbuffer.go      the G-buffer, in depth slices: chunks.go, foliage.go (models.go, impostors.go), farplanet.go
//	atmosphere.go   the sky's lookup tables
//	clouds.go       ray-marched clouds and their shadow map
//	lighting.go     a pass for each class of pixel: sky, land, water and hull
//	dataview.go     in place of lighting, the other views; thematic.go has biomes, plates and climate
//	postprocess.go  contour lines, and FXAA or supersampling
//
// progressive.go caches the last image, and on a slow device spreads a new one over several frames. pacer.go chooses the
// scale and quality from the cost of frames, warmup.go compiles shaders ahead, and recover.go falls back after a failure.
package render
