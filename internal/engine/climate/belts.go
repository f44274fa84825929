package climate

import (
	"math"

	"example.com/planetview/internal/base/exact"
)

// The belts of the general circulation, in degrees from the thermal equator. The functions take such a distance.
const (
	subtropicalHigh = 32.0
	subpolarLow     = 64.0
	// Pressures are in units that give winds in m/s.
	highPressure  = 8.9 // of the subtropics, over the equator's
	lowPressure   = 7.2 // by which it falls from there to the subpolar low
	polarPressure = 2.1 // by which it rises again to the pole

	equatorialAscent = 3.1
	ascentWidth      = 15.0
	descent          = 0.44 // of the air in the subtropics
	descentLatitude  = 22.0
	descentWidth     = 24.0

	stormsBegin = 28.0
	stormsRise  = 14.0 // degrees over which they reach their full strength
)

func beltPressure(distance float64) float64 {
	return float64(highPressure*exact.Smoothstep(float64(distance/subtropicalHigh))) -
		float64(lowPressure*exact.Smoothstep(float64((distance-subtropicalHigh)/(subpolarLow-subtropicalHigh)))) +
		float64(polarPressure*exact.Smoothstep((distance-subpolarLow)/(90-subpolarLow)))
}

// beltAscent is positive where the Hadley cells rise, and negative where they sink.
func beltAscent(distance float64) float64 {
	return float64(equatorialAscent*bell(distance/ascentWidth)) - float64(descent*bell((distance-descentLatitude)/descentWidth))
}

// storminess is 0 in the tropics, and 1 where fronts and cyclones bring the weather.
func storminess(distance float64) float64 {
	return exact.Smoothstep((distance - stormsBegin) / stormsRise)
}

// jet returns the westerly wind that a range meets over and above that of the lowland, at a latitude.
func jet(p *parallelRow) float64 {
	const speed, begins, rises = 8, 27, 10 // m/s, and degrees
	return float64(speed * exact.Smoothstep((math.Abs(p.latitude)-begins)/rises) * min(1.5*p.cos, 1))
}
