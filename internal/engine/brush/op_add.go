package brush

import (
	"math"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/format/serialization"
)

func init() {
	operations[brushes.Add] = operation{compile: func(b *brushes.Brush) effect { return add{b.HeightDelta} }}
	operations[brushes.Subtract] = operation{compile: func(b *brushes.Brush) effect { return add{-math.Abs(b.HeightDelta)} }}
}

// add gives h + delta·w, in metres. w has no ceiling, so scrubbing with a freehand stroke builds height.
type add struct{ delta float64 }

var addKind = registerEffect(effectKind{
	code: 1, name: "add", writes: batch.Height,
	decode: func(r *serialization.Reader) effect { return add{r.Finite()} },
})

func (add) kind() *effectKind                { return addKind }
func (e add) encode(w *serialization.Writer) { w.F64(e.delta) }
func (e add) maxChange() float64             { return math.Abs(e.delta) }

func (e add) apply(b *block) {
	heights := b.heights()
	for i, h := range heights {
		if w := b.Weight(i); w != 0 {
			heights[i] = b.clamp(h + float64(e.delta*w))
		}
	}
}
