package tectonics

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
)

// detail is the noise that is finer than the grid, down to the posts. Each octave is summed twice: plainly for plains
// and their coasts, and as a ridged multifractal for mountains.
type detail struct {
	// octaves are coarsest first. The first foldOctaves are stretched along the fabric.
	octaves []detailOctave
	// columns is the resolution of the grid that it continues.
	columns int
}

type detailOctave struct {
	octave // whose gain is for plains
	// ridged is its gain in mountains.
	ridged float32
}

const foldOctaves = 2

func newDetail(c *Config) *detail {
	const (
		step       = 2.3
		coastHurst = 0.62 // a coast's fractal dimension is 2 less this
		// Mountains keep most of their relief down to the spacing of their valleys, where their slope is greatest.
		// Finer octaves add ever less slope.
		mountainHurst, steepest = 0.25, 0.5
	)
	d, r := &detail{columns: c.grid.Columns}, c.random(detailStream)
	add := func(lattice, wavelength, plain, ridged float64) {
		d.octaves = append(d.octaves, detailOctave{octave{kernel.NewLattice(r.hash(), lattice), wavelength, float32(plain)}, float32(ridged)})
	}
	tallest := 0.3 * max(c.mountainHeight, c.lowlandHeight)
	limited := func(gain, wavelength float64) float64 {
		excess := gain * tallest / (steepest * wavelength)
		return gain / exact.Pow(1+float64(excess*excess), 0.66)
	}
	for k, km := range [foldOctaves]float64{230, 105} {
		across := c.metres(km / foldStretch)
		add(c.metres(km), across, 0.62+float64(0.2*float64(k)), limited(0.85-float64(0.1*float64(k)), across))
	}
	first, post := c.metres(48), c.shape.Spacing(c.shape.MaxLevel())
	for wavelength := first; wavelength >= 2*post && len(d.octaves) < 24; wavelength /= step {
		plain := min(0.68*exact.Pow(wavelength/first, coastHurst), 1.2*wavelength/tallest)
		add(wavelength, wavelength, plain, limited(0.7*exact.Pow(wavelength/first, mountainHurst), wavelength))
	}
	return d
}

// Scratch is the memory that Apply needs. The zero value is ready, and one goroutine may reuse it.
type Scratch struct {
	points, folded               cloud
	noise, plain, ridged, weight plane
	roughness, shaped            [kernel.Batch]float64
}

// Apply writes a batch's Height and Land. Octaves that its posts do not resolve are left out, and have a mean near 0.
func (c *Crust) Apply(b *batch.Batch, s *Scratch) {
	b.Land = batch.Resized(b.Land, b.Len())
	rugged, inland := 1/(0.09*c.shelfHeight), float64(0.012*c.lowlandHeight)
	for first := 0; first < b.Len(); first += kernel.Batch {
		n := min(kernel.Batch, b.Len()-first)
		heights, land := b.Height[first:][:n], b.Land[first:][:n]
		s.points.n, s.folded.n = n, n
		for i := range heights {
			p := b.Point(first + i)
			here := c.at(p)
			heights[i], s.roughness[i] = c.expand(here.level), c.expand(here.roughness)
			s.points.set(i, p)
			s.folded.set(i, p.Scale(c.foldScale(here.fabric)))
		}
		c.detail.sum(s, b.Finest)
		for i := range heights {
			s.plain[i] += float32((s.ridged[i] - s.plain[i]) * float32(exact.Smoothstep(float64(s.roughness[i]*rugged))))
		}
		kernel.SoftClamp(n, s.shaped[:], s.plain[:], 1, 1)
		for i, mean := range heights {
			height := mean + float64(s.roughness[i]*s.shaped[i])
			heights[i], land[i] = c.sea+height, exact.Smoothstep(height/(inland+float64(0.5*s.roughness[i])))
		}
	}
}

// sum sets s.plain and s.ridged.
func (d *detail) sum(s *Scratch, finest float64) {
	n := s.points.n
	plain, ridged := s.points.zero(&s.plain), s.points.zero(&s.ridged)
	weight := batch.Filled(s.weight[:], len(plain), 1)
	for k := range d.octaves {
		o, points := &d.octaves[k], &s.points
		if o.wavelength < 2*finest {
			continue
		}
		if k < foldOctaves {
			points = &s.folded
		}
		noise := points.zero(&s.noise)
		points.add(noise, &o.octave, 1)
		kernel.AddScaledClamped(n, plain, plain, noise, o.gain, -math.MaxFloat32, math.MaxFloat32)
		kernel.Ridge(n, ridged, weight, noise, o.ridged)
	}
}

// ApplyUnbaked stands in for Crust.Apply until the first bake: all is level sea floor.
func (c *Config) ApplyUnbaked(b *batch.Batch) {
	b.Height, b.Land = batch.Filled(b.Height, b.Len(), c.sea-c.oceanDepth), batch.Filled(b.Land, b.Len(), 0)
}
