//go:build cgo

package render

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/terrain"
)

// These match scattering.glsl, and are in scale heights.
const (
	referenceRadius = 400
	atmosphereTop   = 7
)

// atmosphere holds a world's atmosphere parameters for one camera: the uniforms of atmosphere.glsl.
//
// Earth's atmosphere, scaled down to a 6 km planet, would be 8 m deep. So it keeps Earth's optical depths, and its
// scale height depends on the camera: large from inside, so that the sky stays blue above the peaks, and small from
// orbit, which gives a thin limb.
type atmosphere struct {
	sun               terrain.Vec // unit vector toward the sun
	rayleigh, ozone   terrain.Vec // vertical optical depths, per colour channel
	mie               float64     // vertical optical depth
	scaleHeight       float64     // metres
	base              float64     // the height of altitude 0, in metres
	altitude          float64     // the camera's, in scale heights
	sunElevation      float64     // at the camera: its sine plus the horizon dip, so 0 at sunset
	spaceBlend        float64     // 0 with the camera inside the atmosphere, 1 in space
	sunElevationScale float64     // see uSunElevationScale
	maxAerialPath     float64     // the longest path of aerial perspective, in metres
	aerialDensity     [2]float64  // multiplies the density for aerial perspective, on a short path and at the limb
	limbAirMass       float64     // from space to the ground at the limb, relative to the vertical
	nightLight        terrain.Vec // irradiance from the stars, and from the sunlit side of a ring
	skyOpacity        float64     // 0..1; below 1 as the camera leaves a ring or disc
	glare             float64     // 0..1; that of sunlit ground from low orbit, which lowers the exposure and hides the stars

	skySphere smoothSurface // the sphere for which the sky-view table is computed
}

// opticalDepths returns the vertical optical depths of Rayleigh scattering, ozone absorption and Mie scattering.
func opticalDepths(sky terrain.Sky) (rayleigh, ozone terrain.Vec, mie float64) {
	const earthRayleigh, earthMie = 0.265, 0.013
	earthOzone := terrain.Vec{X: 0.0098, Y: 0.0282, Z: 0.0013}
	return vector.Of(sky.Color).Scale(earthRayleigh * sky.Air), earthOzone.Scale(1.15 * sky.Air), earthMie * sky.Haze * sky.Air
}

// scaleToRadius scales a length given for a 6 km planet by (radius / 6 km)^power, or linearly for a smaller one.
func scaleToRadius(radius, length, power float64) float64 {
	if radius < 6000 {
		power = 1
	}
	return length * math.Pow(radius/6000, power)
}

func newAtmosphere(w *world, sun terrain.Vec) atmosphere {
	radius := w.Shape.Radius()
	a := atmosphere{sun: sun, skyOpacity: 1, nightLight: terrain.Vec{X: 0.012, Y: 0.018, Z: 0.034}, skySphere: w.smoothSurface}
	a.rayleigh, a.ozone, a.mie = opticalDepths(w.Settings.Sky)
	if sea := w.Settings.Sea(); sea != nil {
		a.base = *sea
	}
	fromInside := scaleToRadius(radius, 800, 0.36)
	fromOrbit := min(scaleToRadius(radius, 85, 0.76), fromInside)
	above := max(w.cameraHeight-a.base, 0)
	a.spaceBlend = smoothRamp(0.9*fromInside, 5.5*fromInside, math.Hypot(above, w.pastRim))
	a.scaleHeight = exact.Mix(fromInside, fromOrbit, a.spaceBlend)
	a.altitude = above / a.scaleHeight
	a.maxAerialPath = 40 * a.scaleHeight
	a.limbAirMass = math.Sqrt(math.Pi / 2 * radius / a.scaleHeight)
	// From the air the true haze would hide the ground's colours, so it is thinned, as in a developed aerial photograph.
	const aloft, fromSpace = 0.34, 0.4
	onGround := min(scaleToRadius(max(radius, 6000), 0.7, 0.17), 2.3)
	a.aerialDensity = [2]float64{exact.Mix(onGround, aloft, smoothRamp(0, 1, above/fromInside)), exact.Mix(onGround, 0.9*onGround+0.5, a.spaceBlend)}
	a.aerialDensity[0] = exact.Mix(a.aerialDensity[0], fromSpace, a.spaceBlend)

	if shapes.Of(w.Shape).Curvature().Convex() {
		a.sunElevation = w.up.Dot(sun) + horizonDip(above/radius)
		a.glare = a.spaceBlend * smoothRamp(0.5, 0.1, above/radius) * smoothRamp(0, 0.3, w.up.Dot(sun))
		a.sunElevationScale = exact.Mix(min(math.Sqrt(radius/a.scaleHeight/referenceRadius), 1), 1, a.spaceBlend)
		return a
	}
	// A ring or disc has the sky of a large planet, which fades as the camera leaves the ground or passes the rim.
	a.altitude = min(a.altitude, atmosphereTop-1)
	a.skySphere = w.tangentSphere(referenceRadius * a.scaleHeight)
	a.skySphere.cameraHeight = a.base + a.altitude*a.scaleHeight
	a.sunElevation, a.sunElevationScale, a.maxAerialPath = w.up.Dot(sun), 1, 5*a.scaleHeight
	if w.curvature < 0 { // the sunlit far side outshines the stars, and is seen through a long path
		a.nightLight, a.aerialDensity = terrain.Vec{X: 0.03, Y: 0.04, Z: 0.05}, [2]float64{0.35, 0.35}
	}
	a.skyOpacity = (1 - a.spaceBlend) * smoothRamp(w.hullHeight()-fromInside, w.hullHeight(), w.cameraHeight)
	return a
}

// horizonDip returns the sine of the horizon's angle below the horizontal. height is in planet radii.
func horizonDip(height float64) float64 { return math.Sqrt(1 - 1/((1+height)*(1+height))) }

// top returns the height of the top of the atmosphere, in metres.
func (a *atmosphere) top() float64 { return a.base + atmosphereTop*a.scaleHeight }

// chords returns the vertical range of the sky-view table, as chord lengths on the unit sphere from the nadir to the
// horizon and to the top of the sky.
func (a *atmosphere) chords() (horizon, top float64) {
	cameraRadius := 1/a.skySphere.curvature + a.base + a.altitude*a.scaleHeight
	grazing := func(height float64) float64 {
		return 2 * math.Sin(math.Asin(min((1/a.skySphere.curvature+height)/cameraRadius, 1))/2)
	}
	if a.altitude <= atmosphereTop {
		return grazing(a.base), 2
	}
	return grazing(a.base), grazing(a.top())
}

// exposure returns the factor on radiance before tone mapping. It rises at dusk.
func (a *atmosphere) exposure() float64 {
	const dusk = 8.0
	day := exact.Mix(4.6, 3.7, a.glare)
	if a.rayleigh == (terrain.Vec{}) {
		return day
	}
	return exact.Mix(day, dusk, smoothRamp(0.45, -0.02, a.sunElevation)*(1-a.spaceBlend))
}

// apply sets the uniforms of atmosphere.glsl and skyview.glsl.
func (a *atmosphere) apply(p *gpu.Program) {
	setVec(p, "uSun", a.sun)
	setVec(p, "uRayleigh", a.rayleigh)
	setVec(p, "uOzone", a.ozone)
	setVec(p, "uNightLight", a.nightLight)
	p.Float("uMie", a.mie)
	p.Float("uScaleHeight", a.scaleHeight)
	p.Float("uAtmosphereBase", a.base)
	p.Float("uCameraAltitude", a.altitude)
	p.Float("uCameraSunElevation", a.sunElevation)
	p.Float("uSpaceBlend", a.spaceBlend)
	p.Float("uSunElevationScale", a.sunElevationScale)
	p.Float("uMaxAerialPath", a.maxAerialPath)
	p.Float("uAerialDensity", a.aerialDensity[:]...)
	p.Float("uLimbAirMass", a.limbAirMass)
	p.Float("uSkyOpacity", a.skyOpacity)
	p.Float("uStars", 1-a.glare)
	horizon, top := a.chords()
	p.Float("uSkyChords", horizon, top)
}

// renderSkyIrradiance renders a world's sky irradiance lookup table, unless its sky settings are unchanged.
func (f *frame) renderSkyIrradiance(w *world) {
	if w.skyIrradiance.Colors != nil && w.skyIrradianceKey == w.Settings.Sky {
		return
	}
	w.skyIrradianceKey = w.Settings.Sky
	w.skyIrradiance.Use(64, 16)
	p := f.programs.use("fullscreen.vert", "skyirradiance.frag")
	w.atmosphere.apply(p)
	p.Int("uSteps", 12)
	f.drawFullScreen()
}

// renderSkyView renders a world's sky-view lookup table for this frame's camera.
func (f *frame) renderSkyView(w *world) {
	if f.draft {
		f.skyView.Use(24, 64)
	} else {
		f.skyView.Use(48, 96)
	}
	p := f.programs.use("fullscreen.vert", "skyview.frag")
	w.atmosphere.skySphere.apply(p)
	w.atmosphere.apply(p)
	p.Texture("uSkyIrradiance", w.skyIrradiance.Colors[0])
	p.Float("uRayStart", max(w.atmosphere.skySphere.cameraHeight-2*w.bounds(w.atmosphere.top()).Radius, 0))
	p.Int("uSteps", f.quality.skySteps)
	f.drawFullScreen()
}
