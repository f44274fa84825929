package climate

import "math"

// PotentialEvaporation returns the mm a year that open water or wet ground gives up at a mean temperature. It is Turc's
// 300 + 25 T + 0.05 T³ above freezing, and fades towards 0 below.
func PotentialEvaporation(celsius float64) float64 {
	if celsius < 0 {
		return 300 / (1 - float64(celsius*(1.0/12)))
	}
	return 300 + float64(25*celsius) + float64(0.05*celsius*celsius*celsius)
}

// Runoff returns the mm a year that reach the rivers, of so many mm of rain. The rest evaporates, by the Turc-Pike curve.
func Runoff(celsius, rain float64) float64 {
	wetness := rain / PotentialEvaporation(celsius)
	return rain - rain/math.Sqrt(1+float64(wetness*wetness))
}
