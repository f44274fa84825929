package coverage

import (
	"math"
	"sync"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// EdgeNoise roughens a brush's outline by domain warping: a point takes the coverage of another point, less than
// Amplitude away over the surface. The displacement is fractional Brownian motion.
//
// The noise is fixed to the world and depends on these three settings alone, so brushes that share them share their
// bays and headlands. Its octaves' wavelengths are the powers of two, and Wavelength only weighs them: changing either
// length reshapes an outline gradually.
type EdgeNoise struct {
	Amplitude, Wavelength float64 // metres
	Seed                  uint64

	top int // the exponent of the coarsest octave's wavelength
	// topGain is that octave's gain, and nextGain the following one's. Each later one has octaveGain times the last.
	topGain, nextGain float64
}

const (
	// defaultWavelength is in amplitudes. It gives bays about as deep as they are wide.
	defaultWavelength = 2
	// hurst is the exponent by which an octave's gain follows its wavelength. An outline's fractal dimension is
	// 2 − hurst.
	hurst      = 0.9
	octaveGain = 0.5358867312681466 // 2^−hurst
	// deviation is the standard deviation of each component of the displacement, in amplitudes, before it is bounded.
	deviation = 0.65

	// The octaves have wavelengths from 2^finestOctave to 2^coarsestOctave metres.
	finestOctave, coarsestOctave = -12, 30
)

// edgeLattices holds, from the finest octave up, a lattice for each component of the displacement.
var edgeLattices = sync.OnceValue(func() *[coarsestOctave - finestOctave + 1][3]kernel.Lattice {
	var lattices [coarsestOctave - finestOctave + 1][3]kernel.Lattice
	for k := range lattices {
		for axis := range lattices[k] {
			lattices[k][axis] = kernel.NewLattice(exact.Hash(uint64(k), uint64(axis)), math.Ldexp(1, finestOctave+k))
		}
	}
	return &lattices
})

// NewEdgeNoise returns nil for an amplitude of 0. A wavelength of 0 stands for the default.
func NewEdgeNoise(amplitude, wavelength float64, seed uint64) *EdgeNoise {
	if amplitude == 0 {
		return nil
	}
	if wavelength == 0 {
		wavelength = defaultWavelength * amplitude
	}
	e := &EdgeNoise{Amplitude: amplitude, Wavelength: exact.Clamp(wavelength, math.Ldexp(1, finestOctave), math.Ldexp(1, coarsestOctave)-1), Seed: seed}
	// The octave above the wavelength fades in as the wavelength grows toward it.
	fraction, exponent := math.Frexp(e.Wavelength)
	top, next := 2-1/fraction, exact.Pow(0.5/fraction, hurst)
	scale := deviation / kernel.Deviation / math.Sqrt(float64(top*top)+float64(next*next/(1-octaveGain*octaveGain)))
	e.top, e.topGain, e.nextGain = exponent, top*scale, next*scale
	return e
}

// Reach returns the metres by which the noise can move an outline, which is 0 for nil.
func (e *EdgeNoise) Reach() float64 {
	if e == nil {
		return 0
	}
	return e.Amplitude
}

// EdgeScratch is the memory that Displace needs. The zero value is ready.
type EdgeScratch struct {
	x, y, z      [batch.BlockSize]float64
	displacement [3][batch.BlockSize]float32
}

// Displace returns, in s, the points whose plain coverage at most a block of points take. finest is as in batch.Batch.
func (e *EdgeNoise) Displace(points shapes.Points, shape *terrain.Shape, finest float64, s *EdgeScratch) shapes.Points {
	n := copy(s.x[:], points.X)
	copy(s.y[:], points.Y)
	copy(s.z[:], points.Z)
	s.displacement = [3][batch.BlockSize]float32{}
	// Every level has the two coarsest octaves or neither, and the finest level has them whatever its posts.
	shortest := max(finest, min(shape.Spacing(shape.MaxLevel()), math.Ldexp(1, e.top-1)))
	lattices, gain := edgeLattices(), e.topGain
	for k := e.top; k >= finestOctave && math.Ldexp(1, min(k, e.top-1)) >= shortest; k-- {
		for axis := range s.displacement {
			lattice := lattices[k-finestOctave][axis].Translated(exact.Hash(e.Seed, uint64(3*(k-finestOctave)+axis)))
			kernel.Octave(n, s.displacement[axis][:], s.x[:], s.y[:], s.z[:], &lattice, float32(gain))
		}
		if gain *= octaveGain; k == e.top {
			gain = e.nextGain
		}
	}
	for i := range n {
		point := terrain.Vec{X: s.x[i], Y: s.y[i], Z: s.z[i]}
		d := terrain.Vec{X: float64(s.displacement[0][i]), Y: float64(s.displacement[1][i]), Z: float64(s.displacement[2][i])}
		up := shape.Up(point)
		d = d.Sub(up.Scale(d.Dot(up)))
		// The length l becomes l / √(1 + l²), and the way back down to a curved surface only shortens it.
		point, _ = shape.Drop(point.Add(d.Scale(e.Amplitude / math.Sqrt(1+d.Dot(d)))))
		s.x[i], s.y[i], s.z[i] = point.X, point.Y, point.Z
	}
	return shapes.Points{X: s.x[:n], Y: s.y[:n], Z: s.z[:n]}
}
