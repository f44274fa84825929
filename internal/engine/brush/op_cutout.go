package brush

import (
	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/format/serialization"
)

func init() {
	operations[brushes.Cutout] = operation{compile: compileCutout, check: checkCutout, warn: warnCutout}
	operations[brushes.Fill] = operation{compile: func(b *brushes.Brush) effect { return cutout{false, b.CutoutThreshold} }}
}

func compileCutout(b *brushes.Brush) effect {
	if b.CutoutShape == brushes.CutRound {
		return roundCutout{}
	}
	return cutout{true, b.CutoutThreshold}
}

// CutsOrFills reports whether the primitive is a cutout of either shape, or a fill.
func (p *Primitive) CutsOrFills() bool { return p.writes&batch.Holes != 0 || p.isRoundCutout() }

// HasCutouts reports whether any primitive CutsOrFills.
func (s *Set) HasCutouts() bool { return s.cutsAndFills > 0 }

// cutout makes a hole, or ground again, where w is above 0 and at least the threshold.
type cutout struct {
	hole      bool
	threshold float64
}

var (
	cutoutKind = registerEffect(effectKind{
		code: 6, name: "cutout", writes: batch.Holes,
		decode: func(r *serialization.Reader) effect { return cutout{true, r.Finite()} },
	})
	fillKind = registerEffect(effectKind{
		code: 7, name: "fill", writes: batch.Holes,
		decode: func(r *serialization.Reader) effect { return cutout{false, r.Finite()} },
	})
)

func (e cutout) kind() *effectKind {
	if e.hole {
		return cutoutKind
	}
	return fillKind
}

func (e cutout) encode(w *serialization.Writer) { w.F64(e.threshold) }

func (e cutout) takes(w float64) bool { return w > 0 && w >= e.threshold }

func (e cutout) apply(b *block) {
	holes := b.batch.HolePlane()[b.from:]
	for i := range b.N {
		if e.takes(b.Weight(i)) {
			holes[i] = e.hole
		}
	}
}
