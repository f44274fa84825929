package brush

import (
	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
)

func init() {
	operations[brushes.Land] = operation{compile: func(*brushes.Brush) effect { return landOrSea{1} }}
	operations[brushes.Sea] = operation{compile: func(*brushes.Brush) effect { return landOrSea{0} }}
}

// landOrSea gives mix(land, target, w), before the heights are worked out. The target is 1 for land and 0 for sea.
type landOrSea struct{ target float64 }

var (
	landKind = registerLandOrSea(8, "land", 1)
	seaKind  = registerLandOrSea(9, "sea", 0)
)

func registerLandOrSea(code uint8, name string, target float64) *effectKind {
	return registerEffect(effectKind{code: code, name: name, writes: batch.Land, decode: func(r *serialization.Reader) effect {
		r.Finite()
		return landOrSea{target}
	}})
}

func (e landOrSea) kind() *effectKind {
	if e.target == 1 {
		return landKind
	}
	return seaKind
}

// encode writes the unused number that cache format 1 has in this place.
func (landOrSea) encode(w *serialization.Writer) { w.F64(0) }

func (e landOrSea) apply(b *block) {
	land := b.batch.Land[b.from:][:b.N]
	for i := range land {
		land[i] = exact.Mix(land[i], e.target, b.ClampedWeight(i))
	}
}

// DrawsLand reports whether it is a land brush.
func (p *Primitive) DrawsLand() bool { return p.effect == landOrSea{1} }

// HalfWidth returns about the metres from the middle of what it covers to halfway down its falloff.
func (p *Primitive) HalfWidth() float64 {
	reach := p.falloff.Reach(1)
	half := (float64(p.falloff.InnerRatio*p.falloff.Radius) + reach) / 2
	if p.curve == nil || reach == 0 {
		return half
	}
	return p.curve.InsideHalfWidth() + p.curve.MaxReach()*half/reach
}

// Influence writes its weight, at most 1, to those blocks of dst in which it has any. It reports whether there are such.
func (p *Primitive) Influence(dst []float64, b *batch.Batch, shape *terrain.Shape, s *Scratch) (found bool) {
	p.eachBlock(b, shape, s, func(b *block) {
		for i := range b.N {
			dst[b.from+i] = b.ClampedWeight(i)
		}
		found = true
	})
	return found
}
