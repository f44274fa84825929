package ground

import (
	"slices"
	"sync"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/exact"
	"example.com/planetview/terrain"
)

// evaluator works out the ground at a batch of points. Samples, posts and filters all go through it.
type evaluator struct {
	terrain.Batch
	snapshot *Snapshot
	near     []*brushes.Primitive // those that apply to the batch, in order
	scratch  brushes.Scratch
	grid     terrain.ChunkPoints
	rounded  rounded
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
func (e *evaluator) gather(wanted func(*brushes.Primitive) bool) {
	e.Bound()
	e.near = slices.DeleteFunc(e.snapshot.brushes.Near(e.near, e.Bounds), func(p *brushes.Primitive) bool { return !wanted(p) })
}

// shownAt picks the primitives that apply so many levels above the finest.
func shownAt(levelsAboveFinest int) func(*brushes.Primitive) bool {
	return func(p *brushes.Primitive) bool { return p.ShowsAt(levelsAboveFinest) }
}

func (e *evaluator) run() {
	e.generate()
	e.apply(e.near)
}

// generate gives the ground beneath the brushes.
func (e *evaluator) generate() {
	g := e.snapshot.generator
	g.Begin(&e.Batch)
	for _, p := range e.near {
		p.ApplyLand(&e.Batch, g.Shape(), &e.scratch)
	}
	g.Finish(&e.Batch)
}

func (e *evaluator) apply(primitives []*brushes.Primitive) {
	for _, p := range primitives {
		p.Apply(&e.Batch, e.snapshot.Shape(), &e.scratch)
	}
}

// checkpoint is a chunk's unrounded ground after its first primitives. It is immutable.
type checkpoint struct {
	applied int
	key     uint64
	ground  terrain.Ground
}

// manyPrimitives is how many make a chunk worth a checkpoint even before anyone edits it.
const manyPrimitives = 48

// runChunk is run, resumed from the chunk's checkpoint where that still holds. It leaves a new one just beneath the
// brush that is being edited, so the next step of a drag or the next stroke costs that brush alone, however many lie
// under it.
func (e *evaluator) runChunk(c terrain.ChunkID) {
	s, done := e.snapshot, 0
	saved, _ := s.memo.checkpoints.get(c)
	resumed := saved != nil && saved.applied <= len(e.near) && saved.key == e.keyAfter(saved.applied)
	if resumed {
		e.CopyFrom(&saved.ground)
		done = saved.applied
	} else {
		e.generate()
	}
	if at, wanted := e.checkpointAt(); wanted && (at > done || !resumed) {
		e.apply(e.near[done:at])
		done, saved = at, &checkpoint{applied: at, key: e.keyAfter(at)}
		s.memo.checkpoints.put(c, saved, saved.ground.CopyFrom(&e.Ground))
	}
	e.apply(e.near[done:])
}

func (e *evaluator) checkpointAt() (applied int, wanted bool) {
	edited := e.snapshot.firstEdited
	if edited == nil || edited.ShapesLand() || !e.snapshot.journal.changes.Touches(e.Bounds) {
		return len(e.near), len(e.near) >= manyPrimitives
	}
	for applied < len(e.near) && e.near[applied].Before(edited) {
		applied++
	}
	return applied, true
}

// keyAfter hashes all that the ground depends on once so many primitives have been applied.
func (e *evaluator) keyAfter(applied int) uint64 {
	key := e.snapshot.baseKey
	for i, p := range e.near {
		if i < applied || p.ShapesLand() {
			key = exact.Hash(key, p.Key())
		}
	}
	return key
}
