package brush

import (
	"math"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/erosion"
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
)

func init() {
	for _, f := range erosion.Filters {
		var kind *effectKind
		kind = registerEffect(effectKind{
			code: f.Code, name: string(f.Operation), writes: batch.Height,
			decode: func(r *serialization.Reader) effect { return filterEffect{kind, f, r.Finite()} },
		})
		operations[f.Operation] = operation{
			check: onFilterSettings(f.Check), warn: onFilterSettings(f.Warn),
			compile: func(b *brushes.Brush) effect {
				if b.Filter.Strength == 0 || b.Filter.Iterations != nil && *b.Filter.Iterations == 0 {
					return noEffect{}
				}
				return filterEffect{kind, f, b.Filter.Strength}
			},
		}
	}
}

func onFilterSettings(check func(*brushes.Filter) []terrain.Problem) func(*brushes.Brush) []terrain.Problem {
	if check == nil {
		return nil
	}
	return func(b *brushes.Brush) []terrain.Problem { return check(&b.Filter) }
}

// filterEffect applies the result that the primitive has baked, by strength × w. Until there is one, the height stays.
// In a batch that has a Deposit, what it lays down is added to that, and what it wears away is taken off.
type filterEffect struct {
	registered *effectKind
	filter     *erosion.Filter
	strength   float64
}

func (e filterEffect) kind() *effectKind              { return e.registered }
func (e filterEffect) encode(w *serialization.Writer) { w.F64(e.strength) }

// maxChange is 0 because a filter leaves the ground within the heights that it had.
func (filterEffect) maxChange() float64 { return 0 }

func (e filterEffect) apply(b *block) {
	if b.primitive.bake.result == nil {
		return
	}
	result := b.primitive.bake.result.filtered
	result.Frame.Offsets(b.points(), b.east[:], b.north[:])
	heights, deposits := b.heights(), b.batch.Scalar(batch.Deposit)
	for i, h := range heights {
		w := float64(e.strength * b.ClampedWeight(i))
		if w == 0 {
			continue
		}
		if change := result.Change(b.east[i], b.north[i], h); !math.IsNaN(change) {
			if heights[i] = b.clamp(h + float64(change*w)); len(deposits) > 0 {
				deposits[b.from+i] = max(deposits[b.from+i]+(heights[i]-h), 0)
			}
		}
	}
}
