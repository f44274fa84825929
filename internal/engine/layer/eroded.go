package layer

import (
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// eroded is mountains cut by branching gullies. The first octave is gradient noise. Each later one adds stripes of
// phasor noise that run down the slope of the octaves before it. No water is simulated, so each point is independent.
type eroded struct {
	*fractal
	spurs   octave // a second, finer noise in the mountains
	gullies []kernel.Lattice
	shape   *terrain.Shape
}

func init() { kinds[terrain.Eroded] = kind{compile: newEroded} }

func newEroded(l *terrain.Layer, seed uint64, shape *terrain.Shape) heightFunction {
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

func (e *eroded) heights(dst []float64, p shapes.Points, finest float64, s *Scratch) {
	n := len(dst)
	x, y, z := padded(p)
	sum := zeros(&s.sum, n)
	for axis := range s.slope {
		zeros(&s.slope[axis], n)
	}
	e.octaves[0].addWithSlope(sum, &s.slope, p, 1)
	e.spurs.addWithSlope(sum, &s.slope, p, e.spurs.gain/0.53)
	s.findVerticals(e.shape, p)
	kernel.BeginGullies(n, &s.slope, s.weight[:], s.previous[:], sum, &s.up)
	for i := 1; i < len(e.resolved(2*finest)); i++ {
		kernel.Gully(n, sum, &s.slope, s.weight[:], s.previous[:], &s.up, x, y, z, &e.gullies[i], 0.21*e.octaves[i].gain)
	}
	e.toMetres(dst, s, 1.35)
}

// addWithSlope adds the octave to sum, and steepness × its gradient, per wavelength, to slope.
func (o *octave) addWithSlope(sum []float32, slope *kernel.Vectors, p shapes.Points, steepness float32) {
	if !o.classic {
		x, y, z := padded(p)
		kernel.OctaveGradient(len(p.X), sum, slope, x, y, z, &o.lattice, o.gain, steepness)
		return
	}
	const fraction = 1. / 64 // of a wavelength: the step of the forward differences
	step := float64(o.wavelength * fraction)
	for i := range p.X {
		x, y, z := p.X[i], p.Y[i], p.Z[i]
		here := float32(o.classicAt(x, y, z))
		sum[i] += float32(o.gain * here)
		for axis, there := range [3]float64{o.classicAt(x+step, y, z), o.classicAt(x, y+step, z), o.classicAt(x, y, z+step)} {
			slope[axis][i] += float32(steepness / fraction * (float32(there) - here))
		}
	}
}
