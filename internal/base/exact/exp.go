package exact

import "math"

// Exp returns e to a power, within about 1e-13 of itself.
func Exp(x float64) float64 { return exp2(x * math.Log2E) }

// Pow returns a base of at least 0 to a power, within about 1e-12 of itself.
func Pow(base, power float64) float64 {
	if power == 0 {
		return 1
	}
	return exp2(power * Log2(base))
}

// exp2 sums the Taylor series of the fractional power.
func exp2(x float64) float64 {
	x = float64(Clamp(x, -1100, 1100))
	whole := math.Floor(x + 0.5)
	r, sum := (x-whole)*math.Ln2, 1.0/39916800
	for _, term := range [...]float64{1.0 / 3628800, 1.0 / 362880, 1.0 / 40320, 1.0 / 5040, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 0.5, 1, 1} {
		sum = float64(sum*r) + term
	}
	return math.Ldexp(sum, int(whole))
}

// Log2 returns the binary logarithm of a finite number within about 1e-13, and −Inf for one that is not above 0.
func Log2(x float64) float64 {
	if x <= 0 {
		return math.Inf(-1)
	}
	mantissa, exponent := math.Frexp(x)
	if mantissa < math.Sqrt2/2 {
		mantissa, exponent = float64(2*mantissa), exponent-1
	}
	// ln m = 2 artanh((m − 1) / (m + 1)), by its series.
	r, sum := (mantissa-1)/(mantissa+1), 1.0/15
	for _, term := range [...]float64{1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3, 1} {
		sum = float64(sum*(r*r)) + term
	}
	return float64(exponent) + float64(2*math.Log2E*r*sum)
}
