package stream

import (
	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// boundedChanges is changes with a ball round all their regions. An edit of a spline has hundreds, and most of what is
// tested lies far from them all.
type boundedChanges struct {
	ground.Changes
	bounds terrain.Ball
}

func bounded(changes ground.Changes) boundedChanges {
	b := boundedChanges{Changes: changes}
	for k, region := range changes.Regions {
		if k == 0 {
			b.bounds = region
		}
		b.bounds = b.bounds.Union(region)
	}
	b.bounds.Radius++ // for rounding
	return b
}

// Touches is that of the changes, but quicker.
func (b *boundedChanges) Touches(ball terrain.Ball) bool {
	return b.Everything || b.bounds.Touches(ball) && b.Changes.Touches(ball)
}

// touchesChunk is Touches for the footprint of something that reads a chunk and so many metres round it, but follows the
// chunk's outline.
func (b *boundedChanges) touchesChunk(shape *terrain.Shape, c terrain.ChunkID, footprint terrain.Ball, margin float64) bool {
	return b.Everything || b.Touches(footprint) && shapes.ChunkTouches(shape, c, margin, b.Regions)
}

// adopt switches to a newer snapshot of the same shape, invalidates its dirty regions, and reports whether its ground
// differs.
func (w *world) adopt(snapshot *ground.Snapshot) (edited bool) {
	changes := bounded(snapshot.ChangesSince(w.snapshot.Revision()))
	seaMoved := seaLevel(snapshot) != seaLevel(w.snapshot)
	w.snapshot, w.waited = snapshot, 0
	w.epoch++
	if changes.Everything { // nothing less changes a snapshot's indices
		w.palette.renumber(snapshot)
	} else {
		w.palette.takeLooks(snapshot)
	}
	w.coarse.invalidate(&changes, seaMoved, w.epoch)
	if w.fine != nil {
		w.fine.invalidate(&changes, seaMoved, w.epoch)
	}
	w.foliage.invalidate(w.shape, &changes, seaMoved, w.epoch)
	if (changes.Foliage || changes.Everything) && w.followCanopy() && !changes.Everything {
		for k := range w.roots {
			w.roots[k].invalidate(new(bounded(ground.Changes{Everything: true})))
		}
	}
	if !changes.Everything && len(changes.Regions) == 0 {
		return false
	}
	for k := range w.roots {
		w.roots[k].invalidate(&changes)
	}
	if changes.Everything {
		w.renewedEpoch = w.epoch
		w.startStandIn()
	}
	w.heightRange.dirtyEpoch = w.epoch
	cancelJob(&w.heightRange.job)
	return true
}

// maxHoldSeconds is how long the finished meshes of an edit stay pending while they wait for the rest.
const maxHoldSeconds = 0.4

// swapPendingMeshes activates the pending meshes together, once every visible tile has one or maxHoldSeconds have
// passed. It sets w.waiting if anything visible is still stale. No newer snapshot is adopted meanwhile; otherwise a
// drag would make each mesh stale before it was drawn.
func (w *world) swapPendingMeshes(leaves []lodCandidate, seconds float64) {
	w.waited += seconds
	w.waiting = false
	for _, leaf := range leaves {
		if leaf.tile.world == w && leaf.tile.drawnIn == w.residency.frame && leaf.tile.needsMesh() {
			w.waiting = true
			break
		}
	}
	if !w.waiting || w.waited > maxHoldSeconds {
		for _, t := range w.pendingSwaps {
			t.swap()
		}
		clear(w.pendingSwaps)
		w.pendingSwaps = w.pendingSwaps[:0]
	}
	w.chooseFar()
	if w.transition.progress < 1 && !w.priorityAtlas().current() {
		w.waiting = true
	}
}
