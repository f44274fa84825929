package terrain

import (
	"example.com/planetview/internal/exact"
	"example.com/planetview/internal/kernel"
	"example.com/planetview/terrain/noise"
)

// dunes is crests that wind and fork across a prevailing wind. Each octave rides on the backs of those before it.
type dunes struct {
	*fractal
	fields []duneField // one for each octave
	shape  *Shape
}

type duneField struct {
	lattice kernel.Lattice
	wind    [3]float32
}

func newDunes(l *Layer, seed uint64, shape *Shape) *dunes {
	d := &dunes{fractal: newFractal(l, seed), shape: shape}
	axes := kernel.Rotation(exact.Hash(seed, windStream))
	prevailing := Vec{axes[0][0], 0, axes[0][2]}
	if shape.Kind() != Flat {
		// Blowing nearly along the axis keeps the calms near a sphere's poles, and off a ring.
		prevailing = Vec{0.3 * axes[0][0], 1, 0.3 * axes[0][2]}
	}
	prevailing = prevailing.Unit()
	seed = exact.Hash(seed, landformStream)
	for i, o := range d.octaves {
		gust := kernel.Rotation(exact.Hash(^seed, uint64(i)))[0]
		wind := prevailing.Add(Vec{gust[0], gust[1], gust[2]}.Scale(min(float64(i), 1) * 0.8))
		d.fields = append(d.fields, duneField{
			kernel.NewLattice(exact.Hash(seed, uint64(i)), 1.6*o.wavelength),
			[3]float32{float32(wind.X), float32(wind.Y), float32(wind.Z)},
		})
	}
	return d
}

func (d *dunes) heights(dst []float64, p noise.Points, finest float64, s *reliefScratch) {
	n := len(dst)
	x, y, z := whole(p)
	sum, room, octaves := cleared(&s.sum, n), filled(&s.weight, n), d.visible(finest)
	s.upward(d.shape, p)
	for i := range octaves {
		f := &d.fields[i]
		kernel.Dune(n, sum, room, octaves[i].alone(p, s), &s.up, x, y, z, &f.lattice, octaves[i].gain, f.wind[0], f.wind[1], f.wind[2])
	}
	d.finish(dst, s, 1.5)
}
