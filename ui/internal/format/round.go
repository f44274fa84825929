package format

import "math"

// Values that come from the pointer or the ground are rounded, so that they are short in a project file.

// RoundToStep rounds x to a multiple of the largest power of ten that does not exceed step.
func RoundToStep(x, step float64) float64 {
	digits := int(-math.Floor(math.Log10(step) + 1e-9))
	if digits <= 0 {
		unit := math.Pow10(-digits)
		return math.Round(x/unit) * unit
	}
	return math.Round(x*math.Pow10(digits)) / math.Pow10(digits)
}

// RoundSignificant rounds to three significant digits.
func RoundSignificant(x float64) float64 {
	if x == 0 {
		return 0
	}
	return RoundToStep(x, math.Abs(x)/100)
}

// RoundCentimetre rounds metres to two decimals.
func RoundCentimetre(metres float64) float64 { return RoundToStep(metres, 0.01) }
