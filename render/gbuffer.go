//go:build cgo

package render

import (
	"fmt"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
)

// geometrySteps returns the steps that fill the G-buffer.
func (f *frame) geometrySteps() (steps []step) {
	var needed []interval
	for _, w := range f.worlds {
		needed = append(needed, f.visibleDepthRange(w))
	}
	for i, depths := range depthSlices(needed) {
		for _, p := range f.parts() {
			steps = append(steps, func() {
				if i == 0 && p.index == 0 {
					f.startGeometry()
				}
				f.drawSlice(depths, p)
			})
		}
	}
	if len(steps) == 0 { // all is nearer than the nearest depth
		return []step{f.startGeometry}
	}
	return steps
}

// startGeometry bakes stale far planets, runs occlusion culling and clears the G-buffer.
func (f *frame) startGeometry() {
	for _, w := range f.worlds {
		if w.showsFarPlanet() {
			f.bakeFarMaterial(w)
		}
		if w.occluded = nil; f.software {
			w.occluded = f.occlusion.occludedBlocks(w, f.meshes)
		}
	}
	f.gbuffer.Use(f.camera.size.X, f.camera.size.Y)
	gl.ClearBufferuiv(gl.COLOR, 0, &new([4]uint32)[0])
}

// drawSlice draws one part of the geometry in one depth slice.
func (f *frame) drawSlice(depths interval, part part) {
	f.gbuffer.Use(f.camera.size.X, f.camera.size.Y)
	defer gpu.With(gl.DEPTH_TEST, gl.CULL_FACE)()
	gl.DepthFunc(gl.LEQUAL)
	if part.index == 0 {
		gl.Clear(gl.DEPTH_BUFFER_BIT)
	}
	for _, w := range f.worlds {
		if !f.visibleDepthRange(w).overlaps(depths) {
			continue
		}
		if w.showsFarPlanet() {
			restore := gpu.With(gl.SCISSOR_TEST)
			gpu.Scissor(part.band(f.camera.size))
			f.drawFarPlanet(w, depths)
			restore()
		}
		inPart := part.roundRobin()
		f.drawFoliage(foliagePass{projection: f.camera.projection(depths), within: f.camera.frustum()}, w, func(d *stream.FoliageDraw) bool {
			return !d.Hidden && f.depthRange(w, d.Bounds).overlaps(depths) && inPart()
		})
		f.drawChunks(w, depths, part)
	}
}

// useRelief is use for a program that includes relief.glsl.
func (f *frame) useRelief(w *world, vertex, fragment string, defines ...string) *gpu.Program {
	if w.Settings.Drainage != nil && (f.options.View == Lit || f.options.View == Flow) {
		defines = append(defines, "DRAINED")
	}
	p := f.use(w, vertex, fragment, defines...)
	p.Float("uFullPixelAngle", f.fullSizePixelSlope)
	return p
}

// useMaterials is use for a program that includes material.glsl.
func (f *frame) useMaterials(w *world, vertex, fragment string, defines ...string) *gpu.Program {
	if f.options.View != Lit {
		defines = append(defines, "DATA_VIEW")
		for i, view := range Views() {
			defines = append(defines, fmt.Sprintf("VIEW_%s %d", view, i))
		}
	}
	p := f.useRelief(w, vertex, fragment, defines...)
	w.biomeLooks.apply(p)
	w.palette.apply(p)
	p.Int("uView", slices.Index(Views(), f.options.View))
	return p
}

// applyCover sets the uniforms with which cover.glsl and maps.glsl find a pixel's materials.
func (f *frame) applyCover(p *gpu.Program, w *world) {
	p.Texture("uCover", &f.meshes.cover.texture.Texture)
	w.palette.apply(p)
	p.Float("uMapSharpening", f.mapSharpening())
}

// mapSharpening returns by how many levels of detail textures are sampled finer. The jittered samples average away what would
// alias in one.
func (f *frame) mapSharpening() float64 {
	if f.offline || f.sample > 0 {
		return 0.9
	}
	return 0
}

func (f *frame) applyGBuffer(p *gpu.Program) {
	p.Texture("uGBufferSurface", f.gbuffer.Colors[0])
	p.Texture("uGBufferMaterial", f.gbuffer.Colors[1])
}
