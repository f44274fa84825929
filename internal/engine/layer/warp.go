package layer

import (
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// domainWarp displaces points horizontally by two octaves of vector noise, before a layer is evaluated at them.
type domainWarp struct {
	lattices  [3][2]kernel.Lattice // for x, y and z
	amplitude float32              // metres
	shape     *terrain.Shape
}

// newDomainWarp returns nil for an amplitude of 0.
func newDomainWarp(amplitude, wavelength float64, seed uint64, shape *terrain.Shape) *domainWarp {
	if amplitude == 0 {
		return nil
	}
	w := &domainWarp{amplitude: float32(amplitude), shape: shape}
	seed = exact.Hash(seed, warpStream)
	for axis := range w.lattices {
		w.lattices[axis][0] = kernel.NewLattice(exact.Hash(seed, uint64(2*axis)), wavelength)
		w.lattices[axis][1] = kernel.NewLattice(exact.Hash(seed, uint64(2*axis+1)), wavelength*0.43)
	}
	return w
}

// apply returns the displaced points, which are stored in s.
func (w *domainWarp) apply(p shapes.Points, s *Scratch) shapes.Points {
	n := len(p.X)
	x, y, z := padded(p)
	for axis := range w.lattices {
		displacement := zeros(&s.slope[axis], n)
		s.cells.Octave(n, displacement, x, y, z, &w.lattices[axis][0], w.amplitude)
		s.cells.Octave(n, displacement, x, y, z, &w.lattices[axis][1], w.amplitude*0.3)
	}
	s.findVerticals(w.shape, p)
	kernel.DomainWarp(n, s.x[:], s.y[:], s.z[:], x, y, z, &s.slope, &s.up)
	return s.points(n)
}
