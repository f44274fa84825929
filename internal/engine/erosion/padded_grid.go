package erosion

import (
	"example.com/planetview/internal/base/kernel"
)

// apron is the farthest that any filter reads past a sample.
const apron = maxSmoothRadius + 1

// paddedGrid is a Grid with an apron, so that no filter checks for edges, and with the inside listed, so that
// work follows the mask and not the rectangle round it.
type paddedGrid struct {
	width, height, stride int
	spacing               float64
	heights               []float32 // 0 outside
	mask                  []float32 // 1 inside and 0 outside
	runs                  []sampleRun
	samples               int // inside
}

// A sampleRun is part of a row, all inside.
type sampleRun struct {
	start, end int // in the paddedGrid
	source     int // its start in the Grid
	before     int // the samples in earlier runs
}

func newPaddedGrid(g *Grid) *paddedGrid {
	grid := &paddedGrid{width: g.width, height: g.height, stride: g.width + apron, spacing: g.spacing}
	size := grid.stride*(g.height+2*apron) + apron + kernel.Lanes
	grid.heights, grid.mask = make([]float32, size), make([]float32, size)
	for y := range g.height {
		row, origin := g.inside[y*g.width:][:g.width], (y+apron)*grid.stride+apron
		for x := 0; x < len(row); x++ {
			first := x
			for ; x < len(row) && row[x]; x++ {
				grid.heights[origin+x], grid.mask[origin+x] = g.heights[y*g.width+x], 1
			}
			if x > first {
				grid.runs = append(grid.runs, sampleRun{origin + first, origin + x, y*g.width + first, grid.samples})
				grid.samples += x - first
			}
		}
	}
	return grid
}
