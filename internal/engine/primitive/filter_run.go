package primitive

import (
	"context"
	"fmt"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/kernel"
)

// Settings that are left out take these.
const (
	smoothIterations, smoothRadius       = 6, 3
	thermalIterations                    = 4
	hydraulicIterations, hydraulicRadius = 14, 3
)

func valueOr(setting *int, fallback int) int {
	if setting == nil {
		return fallback
	}
	return *setting
}

// runFilter replaces the heights inside with the filter's outcome at full strength. It tells progress, which may be
// nil, the share that is done. If ctx ends first, the heights are as they were.
func runFilter(ctx context.Context, op brushes.Operation, f *brushes.Filter, g *filterGrid, progress func(done float64)) error {
	step := func(done, of int) error {
		if progress != nil {
			progress(float64(done) / float64(of))
		}
		return ctx.Err()
	}
	var run func(*workGrid, *brushes.Filter, stepFunc) error
	switch op {
	case brushes.Smooth:
		run = smoothGrid
	case brushes.Thermal:
		run = slideGrid
	case brushes.Hydraulic:
		run = rainOnGrid
	default:
		return fmt.Errorf("%q is not a filter", op)
	}
	w := newWorkGrid(g)
	if err := run(w, f, step); err != nil {
		return err
	}
	if err := step(1, 1); err != nil {
		return err
	}
	for _, r := range w.runs {
		copy(g.heights[r.source:], w.heights[r.start:r.end])
	}
	return nil
}

// A stepFunc reports progress, and returns an error if the filter should stop.
type stepFunc func(done, of int) error

// workMargin is the farthest that any filter reads past a sample.
const workMargin = maxSmoothRadius + 1

// workGrid is a filterGrid with a margin, so that no filter checks for edges, and with the inside listed, so that
// work follows the mask and not the rectangle round it.
type workGrid struct {
	width, height, stride int
	spacing               float64
	heights               []float32 // 0 outside
	mask                  []float32 // 1 inside and 0 outside
	runs                  []sampleRun
	samples               int // inside
}

// A sampleRun is part of a row, all inside.
type sampleRun struct {
	start, end int // in the workGrid
	source     int // its start in the filterGrid
	before     int // the samples in earlier runs
}

func newWorkGrid(g *filterGrid) *workGrid {
	w := &workGrid{width: g.width, height: g.height, stride: g.width + workMargin, spacing: g.spacing}
	size := w.stride*(g.height+2*workMargin) + workMargin + kernel.Lanes
	w.heights, w.mask = make([]float32, size), make([]float32, size)
	for y := range g.height {
		row, origin := g.inside[y*g.width:][:g.width], (y+workMargin)*w.stride+workMargin
		for x := 0; x < len(row); x++ {
			first := x
			for ; x < len(row) && row[x]; x++ {
				w.heights[origin+x], w.mask[origin+x] = g.heights[y*g.width+x], 1
			}
			if x > first {
				w.runs = append(w.runs, sampleRun{origin + first, origin + x, y*g.width + first, w.samples})
				w.samples += x - first
			}
		}
	}
	return w
}
