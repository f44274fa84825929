package layer

import (
	"math"
	"math/rand"
	"sync"

	"github.com/aquilax/go-perlin"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// An octave is one term of a fractal.
type octave struct {
	lattice    kernel.Lattice
	classic    bool // Perlin's noise from go-perlin, in place of the kernels' gradient noise
	wavelength float64
	gain       float32
}

// A fractal is the octaves of a noise layer, coarsest first, and the scaling of their sum to metres. A kind embeds it,
// and so has all of heightFunction but heights.
type fractal struct {
	octaves   []octave
	limit     float64 // the layer's amplitude
	amplitude float32 // limit, rounded down
	deviation float64 // the standard deviation of the octaves' sum, if each has one of 1
}

// minGain is the gain below which an octave is dropped: at the largest amplitude it adds a tenth of a millimetre.
const minGain = 1e-10

func newFractal(l *terrain.Layer, seed uint64) *fractal {
	f := &fractal{limit: l.Amplitude, amplitude: float32(l.Amplitude)}
	if float64(f.amplitude) > l.Amplitude {
		f.amplitude = math.Nextafter32(f.amplitude, 0)
	}
	wavelength, gain, power := l.Wavelength, 1.0, 0.0
	for i := 0; i < max(l.Octaves, 1) && gain >= minGain; i++ {
		lattice := kernel.NewLattice(exact.Hash(seed, uint64(i)), wavelength)
		f.octaves = append(f.octaves, octave{lattice, l.Basis == "classic", wavelength, float32(gain)})
		power += float64(gain * gain)
		wavelength, gain = wavelength/l.Lacunarity, float64(gain*l.Gain)
	}
	f.deviation = math.Sqrt(power)
	return f
}

func (f *fractal) bound() float64          { return f.limit }
func (f *fractal) warpWavelength() float64 { return f.octaves[0].wavelength }
func (f *fractal) approximate() bool       { return false }

// resolved returns the octaves whose wavelength is at least twice finest (the Nyquist limit). Each has a mean near 0,
// so leaving out the rest does not raise or lower the ground.
func (f *fractal) resolved(finest float64) []octave {
	octaves := f.octaves
	for len(octaves) > 0 && octaves[len(octaves)-1].wavelength < 2*finest {
		octaves = octaves[:len(octaves)-1]
	}
	return octaves
}

// toMetres sets dst to amplitude × softclamp(s.sum × scale / deviation), which stays within ±amplitude.
func (f *fractal) toMetres(dst []float64, s *Scratch, scale float64) {
	kernel.SoftClamp(len(dst), dst[:kernel.Padded(len(dst))], s.sum[:], float32(scale/f.deviation), f.amplitude)
}

// add adds gain × the octave's noise to sum.
func (o *octave) add(sum []float32, p shapes.Points, gain float32, s *Scratch) {
	if !o.classic {
		x, y, z := padded(p)
		s.cells.Octave(len(p.X), sum, x, y, z, &o.lattice, gain)
		return
	}
	for i := range p.X {
		sum[i] += float32(gain * float32(o.classicAt(p.X[i], p.Y[i], p.Z[i])))
	}
}

// values returns the octave's noise, in s.noise.
func (o *octave) values(p shapes.Points, s *Scratch) []float32 {
	values := zeros(&s.noise, len(p.X))
	o.add(values, p, 1, s)
	return values
}

// classicNoise is shared by all layers; each samples it through its own lattices.
var classicNoise = sync.OnceValue(func() *perlin.Perlin { return perlin.NewPerlinRandSource(2, 2, 1, rand.NewSource(1)) })

// classicAt returns Perlin's noise, scaled to the deviation of the gradient basis. go-perlin gives 2D noise for
// z < 0 and breaks far from the origin, but repeats every 256 cells, so the coordinates are wrapped into 0..256.
func (o *octave) classicAt(x, y, z float64) float64 {
	u, v, w := o.lattice.Coordinates(x, y, z)
	return float64(1.42 * classicNoise().Noise3D(u, v, w))
}
