package layer

import (
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// dunes is transverse dunes, made with phasor noise: crests that meander and fork across a prevailing wind. Each finer
// octave has its own wind direction, and fades out on the crests and slip faces of the coarser ones.
type dunes struct {
	*fractal
	fields []duneField // one for each octave
	shape  *terrain.Shape
}

type duneField struct {
	lattice kernel.Lattice
	wind    [3]float32
}

func init() { kinds[terrain.Dunes] = kind{compile: newDunes} }

func newDunes(l *terrain.Layer, seed uint64, shape *terrain.Shape) heightFunction {
	d := &dunes{fractal: newFractal(l, seed), shape: shape}
	axes := kernel.Rotation(exact.Hash(seed, windStream))
	prevailing := shapes.Of(shape).PrevailingWind(terrain.Vec{X: axes[0][0], Y: axes[0][1], Z: axes[0][2]}).Unit()
	seed = exact.Hash(seed, landformStream)
	for i, o := range d.octaves {
		veer := kernel.Rotation(exact.Hash(^seed, uint64(i)))[0]
		wind := prevailing.Add(terrain.Vec{X: veer[0], Y: veer[1], Z: veer[2]}.Scale(min(float64(i), 1) * 0.8))
		d.fields = append(d.fields, duneField{
			kernel.NewLattice(exact.Hash(seed, uint64(i)), 1.6*o.wavelength),
			[3]float32{float32(wind.X), float32(wind.Y), float32(wind.Z)},
		})
	}
	return d
}

func (d *dunes) heights(dst []float64, p shapes.Points, finest float64, s *Scratch) {
	n := len(dst)
	x, y, z := padded(p)
	sum, weight, octaves := zeros(&s.sum, n), ones(&s.weight, n), d.resolved(finest)
	s.findVerticals(d.shape, p)
	for i := range octaves {
		f := &d.fields[i]
		kernel.Dune(n, sum, weight, octaves[i].values(p, s), &s.up, x, y, z, &f.lattice, octaves[i].gain, f.wind[0], f.wind[1], f.wind[2])
	}
	d.toMetres(dst, s, 1.5)
}
