package brush

import (
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/coverage"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
)

// operation is what one value of a brush's operation key means. Its file registers it in an init function.
type operation struct {
	// compile returns the effect of a brush that passes Check.
	compile func(b *brushes.Brush) effect
	// check lists what is wrong with the operation's settings beyond their tags, and warn what may surprise.
	// Either may be nil.
	check, warn func(b *brushes.Brush) []terrain.Problem
}

var operations = map[brushes.Operation]operation{}

// effect is a compiled operation. It is immutable. One operation may compile to several kinds, as flatten does.
type effect interface {
	kind() *effectKind
	// encode writes every parameter. The bytes also make the primitive's hash, so a parameter that is left out would
	// leave stale ground after an edit.
	encode(w *serialization.Writer)
	// apply changes one block of points by their coverage.
	apply(b *block)
}

// boundedEffect is an effect that knows how far it can move the ground at a weight of 1, in metres. The search for a
// planet's highest ground looks at the others first.
type boundedEffect interface{ maxChange() float64 }

// effectKind is what all effects of one type share.
type effectKind struct {
	// code stands for the kind in the cache file. A cache that uses it requires the feature "operation " + name.
	code uint8
	name string
	// writes is the channel that apply changes: batch.Height, batch.Land or batch.Holes, or 0 for none.
	writes batch.Channels
	// decode reads what encode wrote, from untrusted bytes.
	decode func(r *serialization.Reader) effect
}

// effectKinds is indexed by code.
var effectKinds [256]*effectKind

func registerEffect(k effectKind) *effectKind {
	if taken := effectKinds[k.code]; taken != nil {
		panic("brush: " + k.name + " has the code of " + taken.name)
	}
	effectKinds[k.code] = &k
	return &k
}

func (k *effectKind) feature() string { return "operation " + k.name }

// Features lists the cache features that this package can read: each kind of effect, and what else a primitive may have.
func Features() (names []string) {
	for _, k := range effectKinds {
		if k != nil {
			names = append(names, k.feature())
		}
	}
	return slices.Concat(names, []string{geographyFeature}, partFeatures[:])
}

// block is the part of a batch that an effect works on: up to batch.BlockSize points, with their coverage.
type block struct {
	coverage.Coverage
	batch     *batch.Batch
	from      int // the index of the first point in the batch
	primitive *Primitive
	shape     *terrain.Shape
	// low and high are the shape's height limits, within which every effect must leave the ground.
	low, high float64
	// east and north are scratch planes for the points' offsets from a frame, in metres.
	east, north [batch.BlockSize]float64
}

func (b *block) setShape(shape *terrain.Shape) {
	if b.shape != shape {
		b.shape = shape
		b.low, b.high = shape.HeightLimits()
	}
}

func (b *block) points() shapes.Points { return b.batch.Points.Slice(b.from, b.from+b.N) }

// heights returns the block's heights, to read and write.
func (b *block) heights() []float64 { return b.batch.Height[b.from:][:b.N] }

func (b *block) clamp(height float64) float64 { return exact.Clamp(height, b.low, b.high) }

// noEffect belongs to a brush that leaves the ground's shape alone.
type noEffect struct{}

var noEffectKind = registerEffect(effectKind{code: 0, name: "none", decode: func(r *serialization.Reader) effect {
	r.Finite()
	return noEffect{}
}})

func (noEffect) kind() *effectKind              { return noEffectKind }
func (noEffect) encode(w *serialization.Writer) { w.F64(0) }
func (noEffect) apply(*block)                   {}
