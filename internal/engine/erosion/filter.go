// Package erosion holds the brush filters, which read the ground round a point and so are baked on a grid of their own:
// hydraulic erosion, thermal erosion and smoothing. Each is a file that registers a Filter.
package erosion

import (
	"context"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
)

// Filter describes one filter operation.
type Filter struct {
	Operation brushes.Operation
	// Code stands for the filter in the cache file. It must differ from every other effect's code in package brush.
	Code uint8
	// StoresHeights is set when a Result holds the filtered heights. Otherwise it holds the change in height.
	StoresHeights bool
	// Check lists the settings that the filter cannot work with, and Warn those that may surprise. Either may be nil.
	Check, Warn func(*brushes.Filter) []terrain.Problem
	// Seconds estimates one core's time for a grid with so many samples inside the mask, to a factor of about two.
	Seconds func(settings *brushes.Filter, samples float64) float64

	// run changes the grid's heights, at full strength. It stops with step's error, if that gives one.
	run func(grid *paddedGrid, settings *brushes.Filter, step stepFunc) error
}

// A stepFunc reports progress, and returns an error if the filter should stop.
type stepFunc func(done, of int) error

// Filters lists every filter. Only register changes it.
var Filters []*Filter

func register(f *Filter) *Filter {
	Filters = append(Filters, f)
	return f
}

// Run replaces the heights inside the mask with the filter's result at full strength. It tells progress the fraction
// that is done. If ctx ends first, the heights are as they were.
func (f *Filter) Run(ctx context.Context, settings *brushes.Filter, g *Grid, progress func(done float64)) error {
	step := func(done, of int) error {
		progress(float64(done) / float64(of))
		return ctx.Err()
	}
	padded := newPaddedGrid(g)
	defer spareGrids.Put(padded)
	if err := f.run(padded, settings, step); err != nil {
		return err
	}
	if err := step(1, 1); err != nil {
		return err
	}
	for _, r := range padded.runs {
		copy(g.heights[r.source:], padded.heights[r.start:r.end])
	}
	return nil
}

func valueOr(setting *int, fallback int) int {
	if setting == nil {
		return fallback
	}
	return *setting
}
