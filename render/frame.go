//go:build cgo

package render

import (
	"math"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/render/internal/gpu"
)

// frame renders one image of a scene by deferred shading. Its passes are shadow maps, G-buffer, lighting, and
// post-processing.
type frame struct {
	*scenePass
	*renderTargets
	options            *Options
	quality            *qualityPreset
	worlds             []*world // the nearest first; there is at least one
	camera             camera
	fullSizePixelSlope float64 // camera.pixelSlope at the viewport's full resolution
	offline            bool    // part of a Still, which spends more time for quality
	draft              bool    // drawn at reduced resolution and detail, to keep up with movement
	supersampled       bool    // more samples may be accumulated with it
	partCount          int     // each costly pass is split into this many steps; see steps.go
	sample             int     // the number of frames accumulated before this one
}

// use makes a program current, with the uniforms of the camera and of a world.
func (f *frame) use(w *world, vertex, fragment string, defines ...string) *gpu.Program {
	if w.curvature < 0 {
		defines = append(slices.Clip(defines), "INSIDE_RING")
	}
	p := f.programs.use(vertex, fragment, defines...)
	f.camera.apply(p)
	w.apply(p)
	w.atmosphere.apply(p)
	p.Float("uSampleOffset", fract(float64(f.sample)*math.Phi))
	p.Float("uTime", f.options.Time)
	if w.skyIrradiance.Colors != nil {
		p.Texture("uSkyIrradiance", w.skyIrradiance.Colors[0])
	}
	return p
}

// drawFullScreen runs the current program on every pixel of the target in use.
func (f *frame) drawFullScreen() {
	f.emptyLayout.Use()
	gpu.InStrips(func() { gl.DrawArrays(gl.TRIANGLES, 0, 3) })
}

// updateShadows renders the nearest world's shadow maps, and reports whether any is still stale.
func (f *frame) updateShadows() (stale bool) {
	w := f.worlds[0]
	if f.options.View != Lit || len(w.Chunks) == 0 {
		f.shadows.strength = 0
		return false
	}
	f.shadows.strength = f.quality.shadowStrength(w)
	return f.shadows.strength > 0 && f.renderCascades(w)
}

// draw renders one sample and returns the target that holds the result. Samples after the first are jittered by a
// fraction of a pixel and accumulated (supersampling); a single sample gets FXAA instead.
func (f *frame) draw() *gpu.Target {
	const plastic = 1.324717957244746 // generates the R2 low-discrepancy sequence
	unjittered := f.camera
	defer func() { f.camera = unjittered }()
	n := float64(f.sample)
	const filterWidth = 0.8 // pixels; textures are filtered already, and a whole pixel would blur them
	f.camera = unjittered.shifted(filterWidth*(fract(0.5+n/plastic)-0.5), filterWidth*(fract(0.5+n/(plastic*plastic))-0.5))

	for _, do := range f.steps() {
		do()
	}
	return f.postProcess()
}

// steps returns the G-buffer and lighting work that renders the scene into f.color. Call updateShadows first.
func (f *frame) steps() []step {
	if f.options.View != Lit {
		return append(f.geometrySteps(), f.drawDataView)
	}
	return append(f.geometrySteps(), f.lightingSteps()...)
}
