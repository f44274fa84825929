package erosion

// downsampled returns the grid at twice the spacing. A sample is the mean of four, and inside if they all are.
func (grid *paddedGrid) downsampled() *paddedGrid {
	g := Grid{width: (grid.width + 1) / 2, height: (grid.height + 1) / 2, spacing: 2 * grid.spacing}
	g.heights, g.inside = make([]float32, g.width*g.height), make([]bool, g.width*g.height)
	for _, r := range grid.runs {
		x, y := r.source%grid.width, r.source/grid.width
		if y%2 == 1 {
			continue
		}
		for i := r.start + x%2; i < r.end; i += 2 {
			at := y/2*g.width + (x+i-r.start)/2
			g.inside[at] = grid.cellInside(i)
			g.heights[at] = (grid.heights[i] + grid.heights[i+1] + grid.heights[i+grid.stride] + grid.heights[i+grid.stride+1]) / 4
		}
	}
	return newPaddedGrid(&g)
}

// cellInside reports whether sample i, the next, and the two below them are all inside.
func (grid *paddedGrid) cellInside(i int) bool {
	return grid.mask[i]*grid.mask[i+1]*grid.mask[i+grid.stride]*grid.mask[i+grid.stride+1] != 0
}

// addUpsampled adds a plane that is laid out like the downsampled grid, through a quadratic B-spline, which
// shows no facets.
func (grid *paddedGrid) addUpsampled(coarse *paddedGrid, plane []float32) {
	weights := [2][3]float32{{9. / 32, 22. / 32, 1. / 32}, {1. / 32, 22. / 32, 9. / 32}}
	weigh := func(k *[3]float32, a, b, c float32) float32 {
		return float32(k[0]*a) + float32(k[1]*b) + float32(k[2]*c)
	}
	for _, r := range grid.runs {
		x, y := r.source%grid.width, r.source/grid.width
		row := (y/2+apron)*coarse.stride + apron
		column := func(x int) float32 {
			return weigh(&weights[y%2], plane[row+x-coarse.stride], plane[row+x], plane[row+x+coarse.stride])
		}
		left, middle, right := column(x/2-1), column(x/2), column(x/2+1)
		for i := r.start; i < r.end; i, x = i+1, x+1 {
			grid.heights[i] += weigh(&weights[x%2], left, middle, right)
			if x%2 == 1 {
				left, middle, right = middle, right, column(x/2+2)
			}
		}
	}
}
