package layer

import (
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// ridged is a ridged multifractal: each octave is (1 − |noise|)², weighted by the one before it. That gives chains of
// sharp crests, rough on top and smooth in the valleys.
type ridged struct{ *fractal }

func init() {
	kinds[terrain.Ridged] = kind{compile: func(l *terrain.Layer, seed uint64, _ *terrain.Shape) heightFunction {
		return ridged{newFractal(l, seed)}
	}}
}

func (r ridged) heights(dst []float64, p shapes.Points, finest float64, s *Scratch) {
	sum, weight, octaves := zeros(&s.sum, len(dst)), ones(&s.weight, len(dst)), r.resolved(finest)
	for i := range octaves {
		kernel.Ridge(len(dst), sum, weight, octaves[i].values(p, s), octaves[i].gain)
	}
	r.toMetres(dst, s, 1.6)
}
