package field

// Mip returns the field with its sides halved level times, rounding up; it covers the same area. Level 0 is the field
// itself and every level past the last is a single texel. Each is built on first use and kept.
func (f *Field) Mip(level int) *Field {
	for ; level > 0 && len(f.values) > 1; level-- {
		f.halfOnce.Do(f.buildHalf)
		f = f.half
	}
	return f
}

func (f *Field) buildHalf() { f.half = f.resize((f.width+1)/2, (f.height+1)/2) }

// Reduce averages the field by area until its longer side is longerSide, keeping its aspect as nearly as whole texels
// allow. A field that is small enough is returned as it is.
func (f *Field) Reduce(longerSide int) *Field {
	longer, side := max(f.width, f.height), max(longerSide, 1)
	if longer <= side {
		return f
	}
	scaled := func(n int) int { return max((n*side+longer/2)/longer, 1) }
	return f.resize(scaled(f.width), scaled(f.height))
}

// resize downsamples with a box filter onto a grid that is no larger.
func (f *Field) resize(width, height int) *Field {
	values := make([]float32, width*height)
	sums := make([]float64, f.width)
	area := float64(f.width) * float64(f.height)
	for y := range height {
		clear(sums)
		for j := y * f.height / height; j*height < (y+1)*f.height; j++ {
			weight := overlap(j, height, y, f.height)
			for i, v := range f.values[j*f.width : (j+1)*f.width] {
				sums[i] += float64(float64(v) * weight)
			}
		}
		i := 0
		for x := range width {
			sum := 0.0
			for ; i*width < (x+1)*f.width; i++ {
				sum += float64(sums[i] * overlap(i, width, x, f.width))
			}
			if i*width > (x+1)*f.width {
				i-- // this column straddles two texels
			}
			values[y*width+x] = float32(sum / area)
		}
	}
	return New(width, height, values)
}

// overlap returns the length shared by the intervals [a, a+1) × aSize and [b, b+1) × bSize.
func overlap(a, aSize, b, bSize int) float64 {
	return float64(min((a+1)*aSize, (b+1)*bSize) - max(a*aSize, b*bSize))
}
