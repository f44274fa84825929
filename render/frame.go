//go:build cgo

package render

import (
	"math"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/render/internal/gpu"
)

// frame draws one picture of a scene, in passes: shadow maps, the surfaces that each pixel shows, their light, and
// anti-aliasing.
type frame struct {
	*scenePass
	*canvas
	options     *Options
	effort      *effort
	worlds      []*world // the nearest first; there is at least one
	lens        lens
	detailAngle float64 // radians that a pixel spans at full scale
	patient     bool    // it is part of a still, so speed matters less
	hasty       bool    // it is drawn small, to keep up with movement, and will be blurred by enlarging
	partCount   int     // its costly passes are cut into so many steps, each for one of the window's frames
	sample      int     // how many frames of this view have been averaged
}

// use makes a program current, with the uniforms of the camera and of a world.
func (f *frame) use(w *world, vertex, fragment string, defines ...string) *gpu.Program {
	if w.curvature < 0 {
		defines = append(slices.Clip(defines), "INSIDE_RING")
	}
	p := f.programs.use(vertex, fragment, defines...)
	f.lens.apply(p)
	w.apply(p)
	w.air.apply(p)
	p.Float("uSampleOffset", fraction(float64(f.sample)*math.Phi))
	p.Float("uTime", f.options.Time)
	if w.skylight.Colors != nil {
		p.Texture("uSkyIrradiance", w.skylight.Colors[0])
	}
	return p
}

// cover runs the program in use on every pixel of the viewport.
func (f *frame) cover() {
	f.screen.Use()
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
}

// castShadows reports whether some are still out of date.
func (f *frame) castShadows() (behind bool) {
	w := f.worlds[0]
	if f.options.View != Lit || len(w.Chunks) == 0 {
		f.shadows.strength = 0
		return false
	}
	f.shadows.strength = f.effort.shadowStrength(w)
	return f.shadows.strength > 0 && f.fillShadows(w)
}

// draw adds a sample to the average, and returns the target that holds it. Each sample after the first is moved by
// part of a pixel. A lone sample has its edges blurred instead.
func (f *frame) draw() *gpu.Target {
	const plastic = 1.324717957244746 // its powers spread points evenly over a square
	steady := f.lens
	defer func() { f.lens = steady }()
	n := float64(f.sample)
	f.lens = steady.shifted(fraction(0.5+n/plastic)-0.5, fraction(0.5+n/(plastic*plastic))-0.5)

	for _, do := range f.steps() {
		do()
	}
	return f.finish()
}

// steps returns the work that leaves the scene in f.picture, once the shadows are cast.
func (f *frame) steps() []step {
	if f.options.View != Lit {
		return append(f.geometrySteps(), f.showData)
	}
	return append(f.geometrySteps(), f.shadingSteps()...)
}

// finish draws contours and smooths edges, and returns the target that holds the result.
func (f *frame) finish() *gpu.Target {
	if f.options.Contours > 0 && f.options.View != Coverage {
		f.drawContours()
	}
	if f.options.View != Lit || f.hasty {
		return f.picture
	}
	if f.patient || !f.software {
		f.addToAverage()
	}
	if f.patient || f.sample > 0 {
		return f.average
	}
	f.smoothed.Use(f.lens.size.X, f.lens.size.Y)
	f.programs.use("fullscreen.vert", "fxaa.frag").Texture("uSource", f.picture.Colors[0])
	f.cover()
	return f.smoothed
}

func (f *frame) addToAverage() {
	f.average.Use(f.lens.size.X, f.lens.size.Y)
	if f.sample > 0 {
		defer gpu.With(gl.BLEND)()
		gl.BlendColor(0, 0, 0, 1/float32(f.sample+1))
		gl.BlendFunc(gl.CONSTANT_ALPHA, gl.ONE_MINUS_CONSTANT_ALPHA)
	}
	f.programs.use("fullscreen.vert", "copy.frag").Texture("uSource", f.picture.Colors[0])
	f.cover()
}

func fraction(x float64) float64 { return x - math.Floor(x) }
