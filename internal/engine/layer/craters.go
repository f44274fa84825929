package layer

import (
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// craters is impact craters of all ages, scattered on jittered lattices. The widest craters of an octave are one
// wavelength across, from rim to rim.
type craters struct {
	*fractal
	sizes []craterSize // one for each octave
	shape *terrain.Shape
}

type craterSize struct {
	roughness octave // the noise that roughens rims and ejecta
	// A lattice has one crater in each cell, and those never overlap, so several lattices are summed.
	lattices [3]kernel.Lattice
	peak     float32 // the height of central peaks, 0..1: only the two largest sizes have them
}

func init() { kinds[terrain.Craters] = kind{compile: newCraters} }

func newCraters(l *terrain.Layer, seed uint64, shape *terrain.Shape) heightFunction {
	c := &craters{fractal: newFractal(l, seed), shape: shape}
	seed = exact.Hash(seed, landformStream)
	for i, o := range c.octaves {
		own := exact.Hash(seed, uint64(i))
		size := craterSize{roughness: octave{lattice: kernel.NewLattice(own, o.wavelength*0.22)}, peak: float32(max(0, 2-i)) / 2}
		for j, width := range [...]float64{2, 1.8, 1.55} {
			size.lattices[j] = kernel.NewLattice(exact.Hash(own, uint64(j)), o.wavelength*width)
		}
		c.sizes = append(c.sizes, size)
	}
	return c
}

func (c *craters) heights(dst []float64, p shapes.Points, finest float64, s *Scratch) {
	n := len(dst)
	x, y, z := padded(p)
	sum, octaves := zeros(&s.sum, n), c.resolved(float64(1.5*finest))
	s.findVerticals(c.shape, p)
	for i := range octaves {
		size := &c.sizes[i]
		roughness := size.roughness.values(p, s)
		for j := range size.lattices {
			kernel.Crater(n, sum, roughness, &s.up, x, y, z, &size.lattices[j], octaves[i].gain, size.peak)
		}
	}
	c.toMetres(dst, s, 2)
}
