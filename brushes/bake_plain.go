package brushes

import (
	"context"
	"errors"
)

// Delete this file when filter_run.go arrives.

type filterGrid struct {
	width, height int
	spacing       float64
	heights       []float32
	inside        []bool
}

func runFilter(context.Context, Operation, *Filter, *filterGrid, func(float64)) error {
	return errors.New("this build has no filters")
}

func (f *Filter) droplets() (count int, capped bool) { return 0, false }
