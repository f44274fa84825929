package tectonics

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/layer"
	"example.com/planetview/terrain"
)

// detail is the noise that is finer than the grid, down to the posts, within ±1. On plains it is fractional Brownian
// motion, which makes their coasts. In mountains its coarsest octaves turn to ridges, and eroded peaks stand on those.
type detail struct {
	// octaves are coarsest first. The first foldOctaves are stretched along the fabric.
	octaves []octave
	peaks   *layer.Layer
	// peakSpacing is the wavelength of peaks, in metres.
	peakSpacing float64
	// columns is the resolution of the grid that it continues.
	columns int
}

const foldOctaves = 2

// ridgeGains are the gains of the first octaves in mountains.
var ridgeGains = [...]float32{1.05, 0.75, 0.7}

func newDetail(c *Config) *detail {
	const (
		step  = 2.4
		hurst = 0.62 // a coast's fractal dimension is 2 less this
	)
	d, r := &detail{columns: c.grid.Columns}, c.random(detailStream)
	for k, km := range [foldOctaves]float64{260, 115} {
		d.octaves = append(d.octaves, octave{kernel.NewLattice(r.hash(), c.metres(km)), c.metres(km / foldStretch), [...]float32{0.62, 0.8}[k]})
	}
	// An octave is held to a slope, which the roughest ground would otherwise pass on a small world and at the finest scales.
	roughest := 1800 * max(c.scale.Lowland, c.scale.Highland)
	first, post := c.metres(48), c.shape.Spacing(c.shape.MaxLevel())
	for wavelength := first; wavelength >= 2*post; wavelength /= step {
		gain := min(0.68*exact.Pow(wavelength/first, hurst), 0.4*wavelength/roughest)
		d.octaves = append(d.octaves, octave{kernel.NewLattice(r.hash(), wavelength), wavelength, float32(gain)})
	}
	l := terrain.NewLayer()
	d.peakSpacing = max(c.metres(8), 4*roughest)
	l.Kind, l.Amplitude, l.Wavelength, l.Octaves, l.Gain = terrain.Eroded, 0.64, d.peakSpacing, 5, 0.58
	d.peaks = layer.New(&l, r.hash(), c.shape)
	return d
}

// Scratch is the memory that Apply needs. The zero value is ready, and one goroutine may reuse it.
type Scratch struct {
	layers                     layer.Scratch
	points, folded             cloud
	crust                      samples
	noise, sum, ridged, weight plane
	// rugged is 0 on a plain and 1 in mountains. peaked is the same, but 0 under the sea.
	rugged, peaked plane
	peaks, shaped  [kernel.Batch]float64
}

// shoreHeight is the model's metres over which Land rises from 0 to 1 on a plain.
const shoreHeight = 70

// Apply writes a batch's Height and Land. Octaves that its posts do not resolve are left out, and have a mean near 0.
func (c *Crust) Apply(b *batch.Batch, s *Scratch) {
	b.Land = batch.Resized(b.Land, b.Len())
	for first := 0; first < b.Len(); first += kernel.Batch {
		n := s.points.load(b, first)
		c.atAll(&s.crust, &s.points)
		level, roughness := s.crust.level[:], s.crust.roughness[:]
		s.folded.n = n
		for i, fabric := range s.crust.fabric[:n] {
			s.folded.set(i, s.points.at(i).Scale(c.foldScale(fabric)))
		}
		kernel.Ramp(n, batch.Filled(s.rugged[:], kernel.Padded(n), 1), roughness, 0.05, 5)
		copy(s.peaked[:], s.rugged[:n])
		kernel.Ramp(n, s.peaked[:], level, -0.25, 4)
		c.detail.evaluate(s, b.Finest)
		kernel.Expand(n, level, 2*knee, earthMountainHeight)
		kernel.Expand(n, roughness, 2*knee, earthMountainHeight)
		kernel.AddDetail(n, b.Height[first:], b.Land[first:], level, roughness, s.shaped[:], &c.scale, shoreHeight)
	}
}

// evaluate sets s.shaped.
func (d *detail) evaluate(s *Scratch, finest float64) {
	n := s.points.n
	sum, ridged := s.points.zero(&s.sum), s.points.zero(&s.ridged)
	weight := batch.Filled(s.weight[:], len(sum), 1)
	coarse := min(len(ridgeGains), len(d.octaves))
	for k := range coarse {
		o, points := &d.octaves[k], &s.points
		if o.wavelength < 2*finest {
			continue
		}
		if k < foldOctaves {
			points = &s.folded
		}
		noise := points.zero(&s.noise)
		points.add(noise, o, 1)
		kernel.AddScaledClamped(n, sum, sum, noise, o.gain, -math.MaxFloat32, math.MaxFloat32)
		kernel.Ridge(n, ridged, weight, noise, ridgeGains[k])
	}
	fine := s.points.zero(&s.noise)
	for k := coarse; k < len(d.octaves) && d.octaves[k].wavelength >= 2*finest; k++ {
		s.points.add(fine, &d.octaves[k], d.octaves[k].gain)
	}
	for i, rugged := range s.rugged[:n] {
		sum[i] += fine[i] + float32((ridged[i]-sum[i]-float32(0.45*fine[i]))*rugged)
	}
	if slices.ContainsFunc(s.peaked[:n], func(share float32) bool { return share > 0 }) {
		clear(s.peaks[:n])
		var filter *layer.LowPass
		if d.peakSpacing < 2*finest { // only their mean is left
			filter = new(layer.LowPass)
		}
		d.peaks.AddLowPassed(s.peaks[:n], s.points.list(), finest, filter, &s.layers)
		for i := range n {
			sum[i] += float32(float32(s.peaks[i]) * s.peaked[i] * (0.4 + float32(0.75*weight[i]))) // highest along the ridges
		}
	}
	kernel.SoftClamp(n, s.shaped[:], sum, 1, 1)
}

// ApplyUnbaked stands in for Crust.Apply until the first bake: all is level sea floor.
func (c *Config) ApplyUnbaked(b *batch.Batch) {
	b.Height, b.Land = batch.Filled(b.Height, b.Len(), c.scale.Datum-float64(earthOceanDepth*c.scale.Deeps)), batch.Filled(b.Land, b.Len(), 0)
}
