package generator

import (
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// dunes is crests that wind and fork across a prevailing wind. Each octave rides on the backs of those before it.
type dunes struct {
	*fractal
	fields []duneField // one for each octave
	shape  *terrain.Shape
}

type duneField struct {
	lattice kernel.Lattice
	wind    [3]float32
}

func newDunes(l *terrain.Layer, seed uint64, shape *terrain.Shape) *dunes {
	d := &dunes{fractal: newFractal(l, seed), shape: shape}
	axes := kernel.Rotation(exact.Hash(seed, windStream))
	prevailing := shapes.Of(shape).PrevailingWind(terrain.Vec{X: axes[0][0], Y: axes[0][1], Z: axes[0][2]}).Unit()
	seed = exact.Hash(seed, landformStream)
	for i, o := range d.octaves {
		gust := kernel.Rotation(exact.Hash(^seed, uint64(i)))[0]
		wind := prevailing.Add(terrain.Vec{X: gust[0], Y: gust[1], Z: gust[2]}.Scale(min(float64(i), 1) * 0.8))
		d.fields = append(d.fields, duneField{
			kernel.NewLattice(exact.Hash(seed, uint64(i)), 1.6*o.wavelength),
			[3]float32{float32(wind.X), float32(wind.Y), float32(wind.Z)},
		})
	}
	return d
}

func (d *dunes) heights(dst []float64, p shapes.Points, finest float64, s *reliefScratch) {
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
