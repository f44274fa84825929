package exact

// Split clamps x to 0..size−1, taking NaN as 0, and returns its whole and fractional parts.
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

// CatmullRom holds the cubic interpolation weights of the first, third and fourth of four texels. They multiply differences from
// the second, so level ground stays level to the last bit.
type CatmullRom struct{ w0, w2, w3 float64 }

// CatmullRomAt returns the weights a fraction t of the way from the second texel to the third.
func CatmullRomAt(t float64) CatmullRom {
	h := float64(0.5 * t * (t - 1))
	return CatmullRom{
		w0: float64(h * (1 - t)),
		w2: t + float64(h*(1-float64(3*t))),
		w3: float64(h * t),
	}
}

// Mix interpolates four values.
func (w CatmullRom) Mix(a, b, c, d float64) float64 {
	return b + (float64(w.w0*(a-b)) + float64(w.w2*(c-b)) + float64(w.w3*(d-b)))
}

// Row interpolates the first four of a row.
func (w CatmullRom) Row(v []float32) float64 {
	return w.Mix(float64(v[0]), float64(v[1]), float64(v[2]), float64(v[3]))
}
