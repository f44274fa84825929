// Package round rounds values that come from the pointer or the ground, so that they are short in a project file.
package round

import "math"

// ToStep rounds x to a multiple of the largest power of ten that does not exceed step.
func ToStep(x, step float64) float64 {
	digits := int(-math.Floor(math.Log10(step) + 1e-9))
	if digits <= 0 {
		unit := math.Pow10(-digits)
		return math.Round(x/unit) * unit
	}
	return math.Round(x*math.Pow10(digits)) / math.Pow10(digits)
}

// Significant rounds to three significant digits.
func Significant(x float64) float64 {
	if x == 0 {
		return 0
	}
	return ToStep(x, math.Abs(x)/100)
}

// Centimetre rounds metres to two decimals.
func Centimetre(metres float64) float64 { return ToStep(metres, 0.01) }
