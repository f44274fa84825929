package stream

import "slices"

// standInHeight is the least height of the camera at which the far planet stands in, in radii. Lower down its texels
// would be too coarse, and fewer chunks are in view.
const standInHeight = 0.25

// startStandIn follows a change to the whole of a world. If that is large and has plates or a climate, its visible chunks
// take many seconds to build again, and the far planet a fraction of one.
func (w *world) startStandIn() {
	settings := w.snapshot.Settings()
	w.standIn = w.far != nil && isLarge(w.shape) && (settings.Tectonics != nil || settings.Climate != nil)
}

// updateStandIn keeps the far planet up until the planet-wide bakes and the visible chunks are done.
func (w *world) updateStandIn(v *View, leaves []lodCandidate) {
	stale := func(leaf lodCandidate) bool { return leaf.tile.world == w && leaf.visible && leaf.tile.stale() }
	w.standIn = w.standIn && v.StandIn && w.far != nil && w.cameraHeight > standInHeight*w.shape.Radius()
	w.awaitsBake = w.standIn && len(w.snapshot.PendingStages()) > 0
	w.standIn = w.awaitsBake || w.standIn && slices.ContainsFunc(leaves, stale)
	if w.standIn {
		w.transition.down, w.transition.progress = false, 0
	}
}
