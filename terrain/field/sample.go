package field

import "example.com/planetview/internal/base/exact"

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
	i, tx := exact.Split(x, f.width)
	j, ty := exact.Split(y, f.height)
	wx, wy := exact.CatmullRomAt(tx), exact.CatmullRomAt(ty)
	if w := f.width; i > 0 && i+2 < w && j > 0 && j+2 < f.height {
		v := f.values[(j-1)*w+i-1:]
		return wy.Mix(wx.Row(v), wx.Row(v[w:]), wx.Row(v[2*w:]), wx.Row(v[3*w:]))
	}
	var rows [4]float64
	left, right, far := max(i-1, 0), min(i+1, f.width-1), min(i+2, f.width-1)
	for k := range rows {
		v := f.values[min(max(j+k-1, 0), f.height-1)*f.width:]
		rows[k] = wx.Mix(float64(v[left]), float64(v[i]), float64(v[right]), float64(v[far]))
	}
	return wy.Mix(rows[0], rows[1], rows[2], rows[3])
}
