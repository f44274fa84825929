//go:build cgo

package render

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/vector"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/terrain"
)

// As in scattering.glsl, in scale heights.
const (
	referenceRadius = 400
	airTop          = 7
)

// air is a world's atmosphere as one camera sees it; atmosphere.glsl explains the fields.
//
// Earth's air, scaled down with a 6 km planet, would be 8 m deep. So the air keeps Earth's optical depths, and its
// height is chosen for the picture: deep from within, so that the sky stays blue above the peaks, and a thin limb from
// orbit.
type air struct {
	sun         terrain.Vec
	gas, ozone  terrain.Vec
	haze        float64
	scaleHeight float64
	base        float64
	altitude    float64 // of the camera
	clearance   float64
	aloof       float64
	flatten     float64
	reach       float64
	depth       float64
	night       terrain.Vec
	presence    float64 // of a ring's or disc's sky

	dome surface // the sphere for which the sky is worked out
}

// opticalDepths returns the depths straight up of the gas, the ozone and the haze.
func opticalDepths(sky terrain.Sky) (gas, ozone terrain.Vec, haze float64) {
	const earthGas, earthHaze = 0.265, 0.013
	earthOzone := terrain.Vec{X: 0.0098, Y: 0.0282, Z: 0.0013}
	return vector.Of(sky.Color).Scale(earthGas * sky.Air), earthOzone.Scale(1.15 * sky.Air), earthHaze * sky.Haze * sky.Air
}

// lengthOn returns a length that is given for a 6 km planet, and grows by some power of the radius.
func lengthOn(radius, length, power float64) float64 {
	if radius < 6000 {
		power = 1
	}
	return length * math.Pow(radius/6000, power)
}

func newAir(w *world, sun terrain.Vec) air {
	radius := w.Shape.Radius()
	a := air{sun: sun, presence: 1, night: terrain.Vec{X: 0.012, Y: 0.018, Z: 0.034}, dome: w.surface}
	a.gas, a.ozone, a.haze = opticalDepths(w.Settings.Sky)
	if sea := w.Settings.SeaLevel; sea != nil {
		a.base = *sea
	}
	within, fromOrbit := lengthOn(radius, 800, 0.36), lengthOn(radius, 85, 0.76)
	above := max(w.height-a.base, 0)
	a.aloof = ease(0.9*within, 5.5*within, math.Hypot(above, w.pastRim))
	a.scaleHeight = exact.Mix(within, fromOrbit, a.aloof)
	a.altitude = above / a.scaleHeight
	a.reach, a.depth = 40*a.scaleHeight, exact.Mix(min(lengthOn(max(radius, 6000), 0.7, 0.1), 1.3), 0.35, a.aloof)

	if shapes.Of(w.Shape).Curvature().Convex() {
		a.clearance = w.up.Dot(sun) + horizonDip(above/radius)
		a.flatten = exact.Mix(min(math.Sqrt(radius/a.scaleHeight/referenceRadius), 1), 1, a.aloof)
		return a
	}
	// A ring or disc has the sky of a large planet, which fades as the camera leaves the ground or passes the rim.
	a.altitude = min(a.altitude, airTop-1)
	a.dome = w.rounded(referenceRadius * a.scaleHeight)
	a.dome.height = a.base + a.altitude*a.scaleHeight
	a.clearance, a.flatten, a.reach = w.up.Dot(sun), 1, 5*a.scaleHeight
	if w.curvature < 0 { // the sunlit arch is far brighter than the stars, and a long view needs clear air
		a.night, a.depth = terrain.Vec{X: 0.03, Y: 0.04, Z: 0.05}, 0.35
	}
	a.presence = (1 - a.aloof) * ease(w.floor()-within, w.floor(), w.height)
	return a
}

// horizonDip is the sine of the angle by which the horizon lies below the level, at a height over the radius.
func horizonDip(height float64) float64 { return math.Sqrt(1 - 1/((1+height)*(1+height))) }

func (a *air) top() float64 { return a.base + airTop*a.scaleHeight }

// chords returns how far the horizon and the top of the sky are from straight down, on the unit sphere.
func (a *air) chords() (horizon, top float64) {
	eye := 1/a.dome.curvature + a.base + a.altitude*a.scaleHeight
	grazing := func(height float64) float64 {
		return 2 * math.Sin(math.Asin(min((1/a.dome.curvature+height)/eye, 1))/2)
	}
	if a.altitude <= airTop {
		return grazing(a.base), 2
	}
	return grazing(a.base), grazing(a.top())
}

// exposure is what radiances are multiplied by. It opens up at dusk, as an eye does.
func (a *air) exposure() float64 {
	const day, dusk = 4.7, 8.0
	if a.gas == (terrain.Vec{}) {
		return day
	}
	return exact.Mix(day, dusk, ease(0.45, -0.02, a.clearance)*(1-a.aloof))
}

func (a *air) apply(p *gpu.Program) {
	setVec(p, "uSun", a.sun)
	setVec(p, "uRayleigh", a.gas)
	setVec(p, "uOzone", a.ozone)
	setVec(p, "uNightLight", a.night)
	p.Float("uMie", a.haze)
	p.Float("uScaleHeight", a.scaleHeight)
	p.Float("uAtmosphereBase", a.base)
	p.Float("uCameraAltitude", a.altitude)
	p.Float("uCameraSunElevation", a.clearance)
	p.Float("uSpaceBlend", a.aloof)
	p.Float("uSunElevationScale", a.flatten)
	p.Float("uMaxAerialPath", a.reach)
	p.Float("uAerialDensity", a.depth)
	p.Float("uSkyOpacity", a.presence)
	horizon, top := a.chords()
	p.Float("uSkyChords", horizon, top)
}

// fillSkylight brings a world's skylight table up to date with its settings.
func (f *frame) fillSkylight(w *world) {
	if w.skylight.Colors != nil && w.skylightOf == w.Settings.Sky {
		return
	}
	w.skylightOf = w.Settings.Sky
	w.skylight.Use(64, 16)
	p := f.programs.use("fullscreen.vert", "skyirradiance.frag")
	w.air.apply(p)
	p.Int("uSteps", 12)
	f.cover()
}

// fillSkyView works out the sky of a world for this camera.
func (f *frame) fillSkyView(w *world) {
	if f.hasty {
		f.skyView.Use(24, 64)
	} else {
		f.skyView.Use(48, 96)
	}
	p := f.programs.use("fullscreen.vert", "skyview.frag")
	w.air.dome.apply(p)
	w.air.apply(p)
	p.Texture("uSkyIrradiance", w.skylight.Colors[0])
	p.Float("uRayStart", max(w.air.dome.height-2*w.ball(w.air.top()).Radius, 0))
	p.Int("uSteps", f.effort.skySteps)
	f.cover()
}
