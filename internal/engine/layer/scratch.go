package layer

import (
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// Scratch is working memory for one goroutine. Its zero value is ready.
type Scratch struct {
	cells     kernel.Cells
	up, slope kernel.Vectors
	sum       [kernel.Batch]float32 // of the octaves so far
	noise     [kernel.Batch]float32 // of one octave
	weight    [kernel.Batch]float32 // how much of the next octave each point takes
	previous  [kernel.Batch]float32 // what the last octave added, before its gain

	heights, x, y, z [kernel.Batch]float64
	coverage         [kernel.Batch]float64   // the weights of a dem layer's heights
	inCell           [3][cellSamples]float64 // the points of cellMean, by axis
}

func (s *Scratch) points(n int) shapes.Points {
	return shapes.Points{X: s.x[:n], Y: s.y[:n], Z: s.z[:n]}
}

// findVerticals sets s.up to the unit vertical at each point, up to a sign.
func (s *Scratch) findVerticals(shape *terrain.Shape, p shapes.Points) {
	x, y, z := padded(p)
	scaleX, scaleY, offsetY := shapes.Vertical(shape)
	kernel.Vertical(len(p.X), &s.up, x, y, z, float32(scaleX), float32(scaleY), float32(offsetY))
}

// padded returns the coordinates extended to whole SIMD vectors, as the kernels take them.
func padded(p shapes.Points) (x, y, z []float64) {
	p = p.Slice(0, kernel.Padded(len(p.X)))
	return p.X, p.Y, p.Z
}

// zeros sets the part of a plane that n points use to 0, and returns it.
func zeros(plane *[kernel.Batch]float32, n int) []float32 {
	used := plane[:kernel.Padded(n)]
	clear(used)
	return used
}

// ones sets the part of a plane that n points use to 1, and returns it.
func ones(plane *[kernel.Batch]float32, n int) []float32 {
	return batch.Filled(plane[:], kernel.Padded(n), 1)
}
