package layer

import (
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// billow sums the absolute values of the octaves: rounded hills with creases between them.
type billow struct{ *fractal }

func init() {
	kinds[terrain.Billow] = kind{compile: func(l *terrain.Layer, seed uint64, _ *terrain.Shape) heightFunction {
		return billow{newFractal(l, seed)}
	}}
}

func (b billow) heights(dst []float64, p shapes.Points, finest float64, s *Scratch) {
	sum, octaves := zeros(&s.sum, len(dst)), b.resolved(finest)
	for i := range octaves {
		kernel.Billow(len(dst), sum, octaves[i].values(p, s), octaves[i].gain)
	}
	b.toMetres(dst, s, 1.7)
}
