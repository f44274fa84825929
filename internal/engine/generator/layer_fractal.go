package generator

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
	classic    bool
	wavelength float64
	gain       float32
}

// A fractal is what every kind of noise layer starts from: ever finer octaves, and a bound.
type fractal struct {
	octaves   []octave
	amplitude float32
	spread    float64 // the deviation of the octaves' sum, if each has a deviation of 1
}

// faintest is the gain below which an octave is dropped: at the largest amplitude it adds a tenth of a millimetre.
const faintest = 1e-10

func newFractal(l *terrain.Layer, seed uint64) *fractal {
	f := &fractal{amplitude: float32(l.Amplitude)}
	if float64(f.amplitude) > l.Amplitude {
		f.amplitude = math.Nextafter32(f.amplitude, 0)
	}
	wavelength, gain, power := l.Wavelength, 1.0, 0.0
	for i := 0; i < max(l.Octaves, 1) && gain >= faintest; i++ {
		lattice := kernel.NewLattice(exact.Hash(seed, uint64(i)), wavelength)
		f.octaves = append(f.octaves, octave{lattice, l.Basis == "classic" && l.Kind != terrain.Craters, wavelength, float32(gain)})
		power += float64(gain * gain)
		wavelength, gain = wavelength/l.Lacunarity, float64(gain*l.Gain)
	}
	f.spread = math.Sqrt(power)
	return f
}

// visible returns the octaves whose wavelength is at least twice finest. Each has a mean near 0, so leaving out the
// rest does not raise or lower the ground.
func (f *fractal) visible(finest float64) []octave {
	octaves := f.octaves
	for len(octaves) > 0 && octaves[len(octaves)-1].wavelength < 2*finest {
		octaves = octaves[:len(octaves)-1]
	}
	return octaves
}

// finish turns s.sum into metres. scale is for a single octave, and the result eases into ±amplitude.
func (f *fractal) finish(dst []float64, s *reliefScratch, scale float64) {
	kernel.Height(len(dst), dst[:kernel.Padded(len(dst))], s.sum[:], float32(scale/f.spread), f.amplitude)
}

// add adds gain × the octave's noise to sum.
func (o *octave) add(sum []float32, p shapes.Points, gain float32, s *reliefScratch) {
	if !o.classic {
		x, y, z := whole(p)
		s.cells.Octave(len(p.X), sum, x, y, z, &o.lattice, gain)
		return
	}
	for i := range p.X {
		sum[i] += float32(gain * float32(o.classicAt(p.X[i], p.Y[i], p.Z[i])))
	}
}

// alone returns the octave's noise, in s.noise.
func (o *octave) alone(p shapes.Points, s *reliefScratch) []float32 {
	values := cleared(&s.noise, len(p.X))
	o.add(values, p, 1, s)
	return values
}

// classicNoise is shared by all layers; their lattices tell them apart.
var classicNoise = sync.OnceValue(func() *perlin.Perlin { return perlin.NewPerlinRandSource(2, 2, 1, rand.NewSource(1)) })

// classicAt returns Perlin's noise, scaled to the deviation of the gradient basis. go-perlin turns flat for z < 0 and
// breaks far from the origin, but repeats every 256 cells, so it is only asked about the first 256.
func (o *octave) classicAt(x, y, z float64) float64 {
	u, v, w := o.lattice.Coordinates(x, y, z)
	return float64(1.42 * classicNoise().Noise3D(u, v, w))
}

// fbm is rolling ground: the plain sum of the octaves.
type fbm struct{ *fractal }

func (f fbm) heights(dst []float64, p shapes.Points, finest float64, s *reliefScratch) {
	sum, octaves := cleared(&s.sum, len(dst)), f.visible(finest)
	for i := range octaves {
		octaves[i].add(sum, p, octaves[i].gain, s)
	}
	f.finish(dst, s, 0.35/kernel.Deviation)
}

// billow is rounded hills with creases between them.
type billow struct{ *fractal }

func (b billow) heights(dst []float64, p shapes.Points, finest float64, s *reliefScratch) {
	sum, octaves := cleared(&s.sum, len(dst)), b.visible(finest)
	for i := range octaves {
		kernel.Billow(len(dst), sum, octaves[i].alone(p, s), octaves[i].gain)
	}
	b.finish(dst, s, 1.7)
}

// ridged is chains of sharp crests, rough on top and smooth in the valleys.
type ridged struct{ *fractal }

func (r ridged) heights(dst []float64, p shapes.Points, finest float64, s *reliefScratch) {
	sum, weight, octaves := cleared(&s.sum, len(dst)), filled(&s.weight, len(dst)), r.visible(finest)
	for i := range octaves {
		kernel.Ridge(len(dst), sum, weight, octaves[i].alone(p, s), octaves[i].gain)
	}
	r.finish(dst, s, 1.6)
}
