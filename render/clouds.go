//go:build cgo

package render

import (
	"image"
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/terrain"
)

// cloudLayer holds a world's cloud parameters: the uniforms of clouds.glsl and weather.glsl.
type cloudLayer struct {
	base, thickness float64    // metres
	bias            float64    // the quantile of the noise's normal distribution that gives the cloud cover
	octaves         [3]int32   // as in weather.glsl
	drift           [3]float64 // by the wind, in lattice steps
	sheetBlend      float64    // 0 where the layer is drawn as a volume, 1 as a sheet
	cumulus         float64    // the amplitude of single clouds in the field
	cyclones        bool
	stormPhase      float64 // radians that they have moved east

	cirrusHeight float64 // metres
	cirrus       float64 // its strength, 0..1; 0 on a small world, and for a camera above it
}

// largeWorldOctaves is how many octaves wider than its clouds a world is when it has room for cyclones: from a radius of
// about 100 km.
const largeWorldOctaves = 6

// cloudsOf returns nil for a world that shows none.
func (f *frame) cloudsOf(w *world) *cloudLayer {
	sky, radius := w.Settings.Sky, w.Shape.Radius()
	if !f.options.Clouds || sky.Clouds <= 0 || sky.Air <= 0 || w.submerged {
		return nil
	}
	const deviation, windSpeed = 0.4, 0.02 // the noise's standard deviation; thicknesses per second
	// Like the atmosphere, the layer is lower and thinner when seen from space.
	thickness, blend := scaleToRadius(radius, 260, 0.26), w.atmosphere.spaceBlend
	c := &cloudLayer{
		base:      w.atmosphere.base + exact.Mix(scaleToRadius(radius, 600, 0.24), scaleToRadius(radius, 215, 0.48), blend),
		thickness: exact.Mix(thickness, scaleToRadius(radius, 50, 0.5), blend),
	}
	octave := func(size float64) int32 { return int32(min(max(math.Round(math.Log2(size*latticeSteps)), 8), 28)) }
	cloud, weather := octave(2.5*thickness), octave(0.7*radius)
	c.sheetBlend, c.cumulus = smoothRamp(0.1, 0.9, blend), exact.Mix(0.75, 0.45, blend)
	if weather-cloud >= largeWorldOctaves { // its weather has a finer grain, and its cumulus show from orbit
		weather--
		c.thickness *= exact.Mix(1.6, 1, blend) // room for towers
		c.cumulus = exact.Mix(0.66, 0.55, blend)
		c.cyclones = shapes.Of(w.Shape).Axes().Geographic() && w.curvature > 0
		c.stormPhase = math.Mod(windSpeed*thickness*f.options.Time/radius, 2*math.Pi)
		if c.cyclones {
			c.cirrusHeight = c.base + 5*thickness
			c.cirrus = 0.5 * smoothRamp(0, 0.3, sky.Clouds) * smoothRamp(c.cirrusHeight-thickness, c.top(), w.cameraHeight)
		}
	}
	c.octaves = [3]int32{cloud, weather, min(max(weather-cloud, 1), 9)}
	c.bias = math.Sqrt(2*(deviation*deviation+w.cloudiness.shown.variance)) * math.Erfinv(2*min(sky.Clouds, 0.995)-1)
	c.drift = skew(terrain.Vec{X: 0.8, Y: 0.1, Z: 0.6}.Scale(windSpeed * thickness * f.options.Time))
	return c
}

func (c *cloudLayer) top() float64 { return c.base + c.thickness }

func (c *cloudLayer) apply(p *gpu.Program, w *world) {
	p.Float("uCloudLayer", c.base, c.thickness)
	p.Float("uCloudBias", c.bias)
	p.Float("uSheetBlend", c.sheetBlend)
	p.Float("uCumulus", c.cumulus)
	p.Bool("uCyclones", c.cyclones)
	p.Float("uStormTracks", w.cloudiness.shown.stormTracks[:]...)
	p.Float("uStormPhase", c.stormPhase)
	p.Texture("uCloudiness", w.cloudiness.texture)
	p.Int3("uCloudOctaves", c.octaves)
	p.Float("uCirrus", c.cirrusHeight, c.cirrus)
	p.Int("uCirrusOctave", int(c.octaves[0])+1)
	p.Float("uWind", c.drift[:]...)
	p.Float("uCloudShadowScale", min(2*(c.top()-w.atmosphere.base)+w.surfaceDistance(), 1.5*w.boundingRadius()))
	right, up := orthonormalBasis(w.atmosphere.sun)
	setVec(p, "uSunRight", right)
	setVec(p, "uSunUp", up)
}

// renderClouds ray-marches a cloud layer within an area of the image, and renders its shadow map.
func (f *frame) renderClouds(w *world, c *cloudLayer, area image.Rectangle) {
	downsample := f.quality.cloudDownsample
	if f.offline || w.atmosphere.spaceBlend == 1 && !f.draft { // from space the layer is thin, and takes few steps
		downsample /= 2
	}
	if f.offline && w.atmosphere.spaceBlend == 1 {
		downsample = 1
	}
	f.clouds.Use((f.camera.size.X+downsample-1)/downsample, (f.camera.size.Y+downsample-1)/downsample)
	restore := gpu.With(gl.SCISSOR_TEST, gl.DEPTH_TEST)
	gpu.Scissor(image.Rectangle{area.Min.Div(downsample), area.Max.Div(downsample)}.Inset(-3))
	gl.DepthFunc(gl.ALWAYS)
	c.apply(f.use(w, "fullscreen.vert", "cloudmask.frag"), w)
	f.drawFullScreen()

	gl.DepthFunc(gl.LESS)
	p := f.use(w, "fullscreen.vert", "clouds.frag")
	c.apply(p, w)
	steps, octaves := float64(f.quality.cloudSteps), f.quality.cloudOctaves
	if f.draft {
		steps, octaves = 0.67*steps, octaves-1
	}
	if steps = exact.Mix(steps, 8, c.sheetBlend); c.sheetBlend == 1 {
		steps = 0
	}
	f.applyGBuffer(p)
	p.Int("uSteps", int(steps))
	p.Int("uFineSteps", int(steps*f.quality.cloudFineSteps))
	p.Int("uNoiseOctaves", octaves+int(2*w.atmosphere.spaceBlend))
	p.Float("uDownsample", float64(downsample))
	f.drawFullScreen()
	restore()

	size := f.quality.cloudShadowSize
	if f.draft {
		size /= 2
	}
	f.cloudShadows.Use(size, size)
	c.apply(f.use(w, "fullscreen.vert", "cloudshadow.frag"), w)
	f.drawFullScreen()
}
