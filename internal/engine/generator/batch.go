package generator

import (
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/shapes"
)

// Batch is a batch with the generator's scratch memory. The zero value is ready for Reset.
type Batch struct {
	// These come first so that, in a large allocation, their vectors lie on whole cache lines.
	reliefWorkspace reliefScratch
	nearest, sum    [kernel.Batch]float64

	batch.Batch

	warped          shapes.Points
	relief, hollows []float64
	ringShare       []float64
	nearby, inBlock []treeSite
	gaps            []float64
	planes          [][]float64
}
