package generator

import (
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// craters is impact craters of all ages. An octave's widest measure its wavelength from rim to rim.
type craters struct {
	*fractal
	sizes []craterSize // one for each octave
	shape *terrain.Shape
}

type craterSize struct {
	rough octave
	// A lattice holds one crater a cell, and these never touch, so several lie over each other.
	lattices [3]kernel.Lattice
	peak     float32
}

func newCraters(l *terrain.Layer, seed uint64, shape *terrain.Shape) *craters {
	c := &craters{fractal: newFractal(l, seed), shape: shape}
	seed = exact.Hash(seed, landformStream)
	for i, o := range c.octaves {
		own := exact.Hash(seed, uint64(i))
		size := craterSize{rough: octave{lattice: kernel.NewLattice(own, o.wavelength*0.22)}, peak: float32(max(0, 2-i)) / 2}
		for j, width := range [...]float64{2, 1.8, 1.55} {
			size.lattices[j] = kernel.NewLattice(exact.Hash(own, uint64(j)), o.wavelength*width)
		}
		c.sizes = append(c.sizes, size)
	}
	return c
}

func (c *craters) heights(dst []float64, p shapes.Points, finest float64, s *reliefScratch) {
	n := len(dst)
	x, y, z := whole(p)
	sum, octaves := cleared(&s.sum, n), c.visible(float64(1.5*finest))
	s.upward(c.shape, p)
	for i := range octaves {
		size := &c.sizes[i]
		rough := size.rough.alone(p, s)
		for j := range size.lattices {
			kernel.Crater(n, sum, rough, &s.up, x, y, z, &size.lattices[j], octaves[i].gain, size.peak)
		}
	}
	c.finish(dst, s, 2)
}
