package erosion

import (
	"sync"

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
	spare                 []float32 // memory for a filter's second plane
	runs                  []sampleRun
	samples               int // inside
}

// A sampleRun is part of a row, all inside.
type sampleRun struct {
	start, end int // in the paddedGrid
	source     int // its start in the Grid
	before     int // the samples in earlier runs
}

// spareGrids holds grids whose memory can be used again.
var spareGrids = sync.Pool{New: func() any { return new(paddedGrid) }}

// zeroed returns so many zeros, in the memory of a plane if that has room.
func zeroed(plane []float32, size int) []float32 { return append(plane[:0], make([]float32, size)...) }

func newPaddedGrid(g *Grid) *paddedGrid {
	grid := spareGrids.Get().(*paddedGrid)
	grid.width, grid.height, grid.stride, grid.spacing = g.width, g.height, g.width+apron, g.spacing
	size := grid.stride*(g.height+2*apron) + apron + kernel.Lanes
	grid.heights, grid.mask, grid.runs, grid.samples = zeroed(grid.heights, size), zeroed(grid.mask, size), grid.runs[:0], 0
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
