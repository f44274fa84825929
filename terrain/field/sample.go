package field

// Sample interpolates at (x, y), counted in texels of the full image with their centres at whole numbers. Past an edge
// the edge's value holds. The filter is Catmull-Rom: it passes exactly through the texels and its slope is continuous,
// and beside a step it overshoots by up to 8% along each axis, so clamp a mask afterwards. See Mip for mip.
func (f *Field) Sample(x, y float64, mip int) float64 {
	if mip > 0 {
		m := f.Mip(mip)
		x = float64((x+0.5)*(float64(m.width)/float64(f.width))) - 0.5
		y = float64((y+0.5)*(float64(m.height)/float64(f.height))) - 0.5
		f = m
	}
	i, tx := split(x, f.width)
	j, ty := split(y, f.height)
	wx, wy := weightsAt(tx), weightsAt(ty)
	if w := f.width; i > 0 && i+2 < w && j > 0 && j+2 < f.height {
		v := f.values[(j-1)*w+i-1:]
		return wy.mix(wx.row(v), wx.row(v[w:]), wx.row(v[2*w:]), wx.row(v[3*w:]))
	}
	var rows [4]float64
	left, right, far := max(i-1, 0), min(i+1, f.width-1), min(i+2, f.width-1)
	for k := range rows {
		v := f.values[min(max(j+k-1, 0), f.height-1)*f.width:]
		rows[k] = wx.mix(float64(v[left]), float64(v[i]), float64(v[right]), float64(v[far]))
	}
	return wy.mix(rows[0], rows[1], rows[2], rows[3])
}

// split holds x within 0..size−1, NaN included, and returns its whole and fractional parts.
func split(x float64, size int) (whole int, fraction float64) {
	if !(x > 0) {
		return 0, 0
	}
	if x >= float64(size-1) {
		return size - 1, 0
	}
	whole = int(x)
	return whole, x - float64(whole)
}

// weights are the Catmull-Rom weights of the first, third and fourth of four texels. They multiply differences from
// the second, so level ground stays level to the last bit.
type weights struct{ before, after, beyond float64 }

func weightsAt(t float64) weights {
	bend := float64(0.5 * t * (t - 1))
	return weights{
		before: float64(bend * (1 - t)),
		after:  t + float64(bend*(1-float64(3*t))),
		beyond: float64(bend * t),
	}
}

func (w weights) mix(a, b, c, d float64) float64 {
	return b + (float64(w.before*(a-b)) + float64(w.after*(c-b)) + float64(w.beyond*(d-b)))
}

func (w weights) row(v []float32) float64 {
	return w.mix(float64(v[0]), float64(v[1]), float64(v[2]), float64(v[3]))
}
