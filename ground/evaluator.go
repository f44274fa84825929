package ground

import (
	"slices"
	"sync"

	"example.com/planetview/internal/engine/primitive"
	"example.com/planetview/internal/engine/procedural"
	"example.com/planetview/internal/engine/shapes"
)

// evaluator works out the ground at a batch of points. Samples, posts and filters all go through it.
type evaluator struct {
	procedural.Batch
	snapshot *Snapshot
	near     []*primitive.Primitive // those that apply to the batch, in order
	scratch  primitive.Scratch
	rounded  rounded
	grid     shapes.ChunkPoints
}

var evaluators = sync.Pool{New: func() any { return new(evaluator) }}

// evaluator returns one for n points at a level. The caller fills in the points, and releases it.
func (s *Snapshot) evaluator(n, level int) *evaluator {
	e := evaluators.Get().(*evaluator)
	e.snapshot = s
	finest := 0.0
	if level < s.Shape().MaxLevel() {
		finest = s.Shape().Spacing(level)
	}
	e.Reset(n, finest)
	return e
}

func (e *evaluator) release() {
	clear(e.near)
	e.snapshot = nil
	evaluators.Put(e)
}

// gather bounds the points and finds the wanted primitives that can reach them.
func (e *evaluator) gather(wanted func(*primitive.Primitive) bool) {
	e.Bound()
	e.near = slices.DeleteFunc(e.snapshot.brushes().Near(e.near, e.Bounds), func(p *primitive.Primitive) bool { return !wanted(p) })
}

// shownAt picks the primitives that apply so many levels above the finest.
func shownAt(levelsAboveFinest int) func(*primitive.Primitive) bool {
	return func(p *primitive.Primitive) bool { return p.ShowsAt(levelsAboveFinest) }
}

// generate gives the ground beneath the brushes.
func (e *evaluator) generate() {
	g := e.snapshot.generator()
	e.Batch.Clear(e.Batch.Len())
	g.BiomeWeights(&e.Batch)
	g.Continents(&e.Batch)
	for _, p := range e.near {
		p.ApplyLand(&e.Batch, g.Shape(), &e.scratch)
	}
	g.Heights(&e.Batch)
	g.Colors(&e.Batch)
}

func (e *evaluator) apply(primitives []*primitive.Primitive) {
	for _, p := range primitives {
		p.Apply(&e.Batch, e.snapshot.Shape(), &e.scratch)
	}
}
