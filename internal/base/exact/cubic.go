package exact

// Split holds x within 0..size−1, NaN included, and returns its whole and fractional parts.
func Split(x float64, size int) (whole int, fraction float64) {
	if !(x > 0) {
		return 0, 0
	}
	if x >= float64(size-1) {
		return size - 1, 0
	}
	whole = int(x)
	return whole, x - float64(whole)
}

// Cubic holds the Catmull-Rom weights of the first, third and fourth of four texels. They multiply differences from
// the second, so level ground stays level to the last bit.
type Cubic struct{ before, after, beyond float64 }

// CubicAt returns the weights a share t of the way from the second texel to the third.
func CubicAt(t float64) Cubic {
	bend := float64(0.5 * t * (t - 1))
	return Cubic{
		before: float64(bend * (1 - t)),
		after:  t + float64(bend*(1-float64(3*t))),
		beyond: float64(bend * t),
	}
}

// Mix interpolates four values.
func (w Cubic) Mix(a, b, c, d float64) float64 {
	return b + (float64(w.before*(a-b)) + float64(w.after*(c-b)) + float64(w.beyond*(d-b)))
}

// Row interpolates the first four of a row.
func (w Cubic) Row(v []float32) float64 {
	return w.Mix(float64(v[0]), float64(v[1]), float64(v[2]), float64(v[3]))
}
