package kernel

import (
	"math"
	"slices"
)

// Cells is working memory: where a batch of points lies in a lattice. The kernels depend on its layout.
type Cells struct{ x, y, z [Batch]uint32 }

// Octave gives the same bits as the function Octave, and is quicker for a long batch. It locates the points in one
// loop and interpolates in another, and the two shorter loops pipeline better. If all the points share a cell, as they
// mostly do on fine levels, the corners are hashed only once.
func (c *Cells) Octave(n int, sum []float32, x, y, z []float64, lattice *Lattice, gain float32) {
	if n < 8*Lanes {
		Octave(n, sum, x, y, z, lattice, gain)
		return
	}
	var lowest, highest [Lanes]uint32
	for lane := range lowest {
		lowest[lane] = math.MaxUint32
	}
	locate(n, c, &lowest, &highest, x, y, z, lattice)
	if lowest[0] != highest[0] || slices.Min(lowest[:]) != slices.Max(highest[:]) {
		acrossCells(n, sum, c, gain)
		return
	}
	var gradients [8][3]float32
	cornersScalar(0, 1, &gradients, c)
	withinCell(n, sum, c, &gradients, gain)
}
