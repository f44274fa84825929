package ground

import (
	"math"
	"sort"
	"unsafe"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/terrain"
)

// checkpoint is a batch's unrounded ground after its first primitives. It is immutable.
type checkpoint struct {
	applied int
	key     uint64
	ground  batch.Ground
}

// manyPrimitives is how many make a batch worth a checkpoint even before anyone edits it.
const manyPrimitives = 48

// run works out the ground at the gathered points. Foliage, filters and distant views ask for the same points again
// after each edit, so under many brushes it keeps a checkpoint for them.
func (e *evaluator) run() {
	if len(e.near) < manyPrimitives {
		e.generate()
		e.apply(e.near)
		return
	}
	name := math.Float64bits(e.Finest)
	for i := range e.Len() {
		p := e.Point(i)
		name = exact.Hash(exact.Hash(exact.Hash(name, math.Float64bits(p.X)), math.Float64bits(p.Y)), math.Float64bits(p.Z))
	}
	e.resume(name)
}

func (e *evaluator) runChunk(c terrain.ChunkID) {
	e.resume(exact.Hash(exact.Hash(uint64(c.Face)<<8|uint64(c.Level), uint64(c.X)), uint64(c.Y)))
}

// resume starts from the checkpoint of the points that have a name, where that still holds. It leaves a new one just
// beneath the brush that is being edited, so the next step of a drag or the next stroke costs that brush alone, however
// many lie under it.
func (e *evaluator) resume(name uint64) {
	s, done := e.snapshot, 0
	saved, _ := s.memo.checkpoints.get(name)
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
		s.memo.checkpoints.put(name, saved, saved.ground.CopyFrom(&e.Ground)+2*int(unsafe.Sizeof(*saved)))
	}
	e.apply(e.near[done:])
}

func (e *evaluator) checkpointAt() (applied int, wanted bool) {
	edited, many := e.snapshot.firstEdited, len(e.near) >= manyPrimitives
	if edited == nil || edited.ShapesLand() {
		return len(e.near), many
	}
	beneath := sort.Search(len(e.near), func(i int) bool { return !e.near[i].Before(edited) })
	if e.snapshot.journal.changes.Touches(e.Bounds) {
		return beneath, true
	}
	// A growing stroke reports only its tip, but its key changes along its whole length.
	if beneath < len(e.near) && !edited.Before(e.near[beneath]) {
		return beneath, many
	}
	return len(e.near), many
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
