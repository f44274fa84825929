//go:build cgo

package render

import (
	"image"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/terrain"
)

// cloudLayer is the clouds of a world, scaled to it.
type cloudLayer struct {
	base, thickness float64
	bias            float64
	octaves         [3]int32 // as in clouds.glsl
	drift           [3]float64
}

// cloudsOf returns nil for a world that shows none.
func (f *frame) cloudsOf(w *world) *cloudLayer {
	sky, radius := w.Settings.Sky, w.Shape.Radius()
	if !f.options.Clouds || sky.Clouds <= 0 || sky.Air <= 0 || w.submerged {
		return nil
	}
	const deviation, windShare = 0.4, 0.02 // of the field; of the thickness, a second
	// Like the air, the layer lies closer to the ground when it is seen from space.
	thickness := lengthOn(radius, 260, 0.26)
	c := &cloudLayer{
		base:      w.air.base + exact.Mix(lengthOn(radius, 600, 0.24), lengthOn(radius, 215, 0.48), w.air.aloof),
		thickness: exact.Mix(thickness, lengthOn(radius, 50, 0.5), w.air.aloof),
	}
	c.bias = deviation * math.Sqrt2 * math.Erfinv(2*min(sky.Clouds, 0.995)-1)
	octave := func(size float64) int32 { return int32(min(max(math.Round(math.Log2(size*latticeSteps)), 8), 28)) }
	cloud, weather := octave(2.5*thickness), octave(0.7*radius)
	c.octaves = [3]int32{cloud, weather, min(max(weather-cloud, 1), 7)}
	c.drift = skew(terrain.Vec{X: 0.8, Y: 0.1, Z: 0.6}.Scale(windShare * thickness * f.options.Time))
	return c
}

func (c *cloudLayer) top() float64 { return c.base + c.thickness }

func (c *cloudLayer) apply(p *gpu.Program, w *world) {
	p.Float("uCloudLayer", c.base, c.thickness)
	p.Float("uCloudBias", c.bias)
	p.Float("uWispiness", w.air.aloof)
	p.Int3("uCloudOctaves", c.octaves)
	p.Float("uWind", c.drift[:]...)
	p.Float("uCloudShadowScale", min(2*(c.top()-w.air.base)+w.remoteness(), 1.5*w.size()))
	right, up := across(w.air.sun)
	setVec(p, "uSunRight", right)
	setVec(p, "uSunUp", up)
}

// fillClouds draws a layer as the camera sees it in an area of the picture, and as the sun does.
func (f *frame) fillClouds(w *world, c *cloudLayer, area image.Rectangle) {
	coarseness := f.effort.cloudCoarseness
	if f.patient || w.air.aloof == 1 && !f.hasty { // from space the layer is thin, and takes few steps
		coarseness /= 2
	}
	if f.patient && w.air.aloof == 1 {
		coarseness = 1
	}
	f.clouds.Use((f.lens.size.X+coarseness-1)/coarseness, (f.lens.size.Y+coarseness-1)/coarseness)
	restore := gpu.With(gl.SCISSOR_TEST, gl.DEPTH_TEST)
	gl.Scissor(box(image.Rectangle{area.Min.Div(coarseness), area.Max.Div(coarseness)}.Inset(-3)))
	gl.DepthFunc(gl.ALWAYS)
	c.apply(f.use(w, "fullscreen.vert", "cloudmask.frag"), w)
	f.cover()

	gl.DepthFunc(gl.LESS)
	p := f.use(w, "fullscreen.vert", "clouds.frag")
	c.apply(p, w)
	steps, octaves := float64(f.effort.cloudSteps), f.effort.cloudOctaves
	if f.hasty {
		steps, octaves = 0.67*steps, octaves-1
	}
	p.Int("uSteps", int(exact.Mix(steps, 2, w.air.aloof*w.air.aloof)))
	p.Int("uNoiseOctaves", octaves+int(2*w.air.aloof))
	p.Float("uDownsample", float64(coarseness))
	f.cover()
	restore()

	size := f.effort.cloudShadowSize
	if f.hasty {
		size /= 2
	}
	f.cloudShadows.Use(size, size)
	c.apply(f.use(w, "fullscreen.vert", "cloudshadow.frag"), w)
	f.cover()
}

// across returns two unit vectors at right angles to a direction and to each other; right × up is the direction.
func across(direction terrain.Vec) (right, up terrain.Vec) {
	right = terrain.Vec{X: 0.013, Y: 1, Z: 0.007}.Cross(direction).Unit()
	return right, direction.Cross(right)
}
