package pipeline

import (
	"slices"
	"sort"
	"unsafe"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/brush"
)

// checkpoint is a batch's unrounded ground after its first surface brushes. It is left just beneath the brush that is
// being edited, so the next step of a drag, or the next stroke, costs that brush alone however many lie under it.
// It is immutable.
type checkpoint struct {
	applied int    // primitives
	hash    uint64 // of all that the ground depends on
	ground  batch.Ground
}

// manyPrimitives is how many make a batch worth a checkpoint even before anyone edits it.
const manyPrimitives = 48

func (e *Evaluator) checkpointKey() uint64 {
	return exact.Hash(exact.Hash(e.pointsHash, uint64(e.wanted&batch.OnDemand)), uint64(kernel.Flag(e.skipsPaint))<<40|uint64(e.stages)<<8|uint64(e.estimate))
}

// restoreCheckpoint reports whether there was one that is still valid.
func (e *Evaluator) restoreCheckpoint() bool {
	saved, _ := e.world.checkpoints.Get(e.checkpointKey())
	if saved == nil || saved.applied > len(e.near) || saved.hash != e.hashAfter(saved.applied) {
		return false
	}
	e.CopyFrom(&saved.ground)
	e.applied = saved.applied
	return true
}

func (e *Evaluator) saveCheckpoint() {
	saved := &checkpoint{applied: e.applied, hash: e.hashAfter(e.applied)}
	e.world.checkpoints.Put(e.checkpointKey(), saved, saved.ground.CopyFrom(&e.Ground)+2*int(unsafe.Sizeof(*saved)))
}

// checkpointPosition returns after how many primitives a new checkpoint should be saved, if one should.
func (e *Evaluator) checkpointPosition() (applied int, wanted bool) {
	if !e.checkpointed {
		return 0, false
	}
	applied, wanted = len(e.near), e.resumed || len(e.near) >= manyPrimitives
	if edited := e.world.firstEdited; !e.resumed && edited != nil && !edited.BeforeSurface() && !edited.ChangesClimate() {
		beneath := sort.Search(len(e.near), func(i int) bool { return !e.near[i].Before(edited) })
		if e.world.Dirty.touches(e.Bounds) {
			applied, wanted = beneath, true
		} else if beneath < len(e.near) && !edited.Before(e.near[beneath]) {
			applied = beneath // a growing stroke dirties only its tip, but its hash changes along its whole length
		}
	}
	if e.world.Brushes.ConditionInputs().Surface != 0 {
		// From a brush that reads neighbours on, the stencils need factors that a checkpoint does not hold.
		if at := slices.IndexFunc(e.near[:applied], readsNeighboursOnSurface); at >= 0 {
			applied = at
		}
	}
	return applied, wanted && (applied > e.applied || !e.restored)
}

func readsNeighboursOnSurface(p *brush.Primitive) bool {
	list := p.GroundConditions()
	return list != nil && list.ReadsNeighbours() && !p.IsGeography()
}

// hashAfter covers all that the ground depends on once so many primitives have been applied.
func (e *Evaluator) hashAfter(applied int) uint64 {
	hash := e.world.hashOf(e.stages)
	for _, p := range e.nearClimate {
		hash = exact.Hash(hash, p.Hash())
	}
	for i, p := range e.near {
		if i < applied || p.BeforeSurface() {
			hash = exact.Hash(hash, p.Hash())
		}
	}
	return hash
}
