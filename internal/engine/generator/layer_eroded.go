package generator

import (
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// eroded is mountains cut by branching gullies. The first octave is the mountains, and each later one adds gullies that
// run down the slope that the octaves before it leave. No water is simulated, so any place can be computed alone.
type eroded struct {
	*fractal
	spurs   octave // a second, finer noise in the mountains
	gullies []kernel.Lattice
	shape   *terrain.Shape
}

func newEroded(l *terrain.Layer, seed uint64, shape *terrain.Shape) *eroded {
	e := &eroded{fractal: newFractal(l, seed), shape: shape}
	seed = exact.Hash(seed, landformStream)
	e.spurs = e.octaves[0]
	e.spurs.wavelength *= 0.53
	e.spurs.lattice, e.spurs.gain = kernel.NewLattice(seed, e.spurs.wavelength), 0.7*float32(l.Gain)
	for i, o := range e.octaves {
		e.gullies = append(e.gullies, kernel.NewLattice(exact.Hash(seed, uint64(i)), o.wavelength*0.45))
	}
	return e
}

func (e *eroded) heights(dst []float64, p shapes.Points, finest float64, s *reliefScratch) {
	n := len(dst)
	x, y, z := whole(p)
	sum := cleared(&s.sum, n)
	for axis := range s.slope {
		cleared(&s.slope[axis], n)
	}
	e.octaves[0].addWithSlope(sum, &s.slope, p, 1)
	e.spurs.addWithSlope(sum, &s.slope, p, e.spurs.gain/0.53)
	s.upward(e.shape, p)
	kernel.Flow(n, &s.slope, s.weight[:], s.mood[:], sum, &s.up)
	for i := 1; i < len(e.visible(2*finest)); i++ {
		kernel.Gully(n, sum, &s.slope, s.weight[:], s.mood[:], &s.up, x, y, z, &e.gullies[i], 0.21*e.octaves[i].gain)
	}
	e.finish(dst, s, 1.35)
}

// addWithSlope adds the octave to sum, and steepness × its rise over one wavelength to slope.
func (o *octave) addWithSlope(sum []float32, slope *kernel.Vectors, p shapes.Points, steepness float32) {
	if !o.classic {
		x, y, z := whole(p)
		kernel.Slope(len(p.X), sum, slope, x, y, z, &o.lattice, o.gain, steepness)
		return
	}
	const share = 1. / 64
	step := float64(o.wavelength * share)
	for i := range p.X {
		x, y, z := p.X[i], p.Y[i], p.Z[i]
		here := float32(o.classicAt(x, y, z))
		sum[i] += float32(o.gain * here)
		for axis, there := range [3]float64{o.classicAt(x+step, y, z), o.classicAt(x, y+step, z), o.classicAt(x, y, z+step)} {
			slope[axis][i] += float32(steepness / share * (float32(there) - here))
		}
	}
}
