package brush

import (
	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/format/serialization"
)

func init() {
	operations[brushes.Multiply] = operation{compile: func(b *brushes.Brush) effect { return multiply{b.HeightMultiplier} }}
}

// multiply gives mix(h, h·factor, w).
type multiply struct{ factor float64 }

var multiplyKind = registerEffect(effectKind{
	code: 2, name: "multiply", writes: batch.Height,
	decode: func(r *serialization.Reader) effect { return multiply{r.Finite()} },
})

func (multiply) kind() *effectKind                { return multiplyKind }
func (e multiply) encode(w *serialization.Writer) { w.F64(e.factor) }

func (e multiply) apply(b *block) {
	heights := b.heights()
	for i, h := range heights {
		if w := b.ClampedWeight(i); w != 0 {
			heights[i] = b.clamp(exact.Mix(h, float64(h*e.factor), w))
		}
	}
}
