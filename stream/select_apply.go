package stream

import (
	"math"
	"slices"
)

const (
	morphSeconds = 0.35 // the duration of a geomorph
	// selectedMemoryFraction of the memory budget goes to the selected tiles. The rest holds their replacements and
	// recently used tiles.
	selectedMemoryFraction = 0.8
)

// selectTiles runs LOD selection on the world that pick returns for each planet (none if nil), records the result in
// the tiles, and queues the meshes that are missing.
func (s *Streamer) selectTiles(sel *selection, step stepOptions, pick func(*planet) *world) {
	b := budget{postPixels: s.view.Quality.PostPixels, triangles: s.view.Quality.Triangles, hysteresis: hysteresis}
	if step.noHysteresis {
		b.hysteresis = 1
	}
	var far int64
	s.views = s.views[:0]
	for _, p := range s.planets {
		if w := pick(p); w != nil {
			w.updateView(&s.view, p.newest.Settings().Position)
			s.views = append(s.views, &w.view)
			b.triangles -= w.farTriangles()
			far += w.farBytes() + w.foliage.bytes + w.props.bytes
		}
	}
	b.bytes = int64(selectedMemoryFraction * float64(s.tileBudget(far)))
	sel.choose(s.views, b, s.residency.frame-1)
	clear(s.views)

	pending := sel == &s.pending
	for _, p := range s.planets {
		if w := pick(p); w != nil {
			s.advanceWorld(w, sel, step.seconds, pending)
		}
	}
	s.recordSelection(sel, step.seconds, pending)
	for _, p := range s.planets {
		if pending && p.pending != nil {
			p.pendingRefined = !slices.ContainsFunc(sel.requests,
				func(r request) bool { return r.tile.world == p.pending && r.priority >= priorityRefine })
		}
	}
	for _, r := range sel.requests {
		if !r.tile.world.awaitsBake {
			s.jobs.add(r.tile.meshJob(), r.priority, r.screenError)
		}
	}
}

// advanceWorld steps a world's far-planet transition, queues its far-planet jobs, and widens its range of heights to
// hold the selected meshes.
func (s *Streamer) advanceWorld(w *world, sel *selection, seconds float64, pending bool) {
	if pending {
		seconds = sinkSeconds
	}
	if w.updateStandIn(&s.view, sel.leaves); !w.standIn {
		w.transition.advance(w.rootsBuilt, len(w.view.roots), seconds)
	}
	w.requestFar(&s.jobs, &s.view)
	for _, root := range w.view.roots {
		root.usedIn = s.residency.frame
	}

	low, high := w.low, w.high
	w.nearest = math.Inf(1)
	for k := range sel.leaves {
		if leaf := &sel.leaves[k]; leaf.tile.world == w {
			w.nearest = min(w.nearest, leaf.distance)
			if m := &leaf.tile.mesh; !leaf.tile.stale() && (float64(m.low) < w.low || float64(m.high) > w.high) {
				w.low, w.high = min(w.low, float64(m.low)), max(w.high, float64(m.high))
			}
		}
	}
	chunksRemain := !w.transition.near && len(w.view.roots) > 0
	s.frame.Animating = s.frame.Animating || w.transition.moving() || chunksRemain || low != w.low || high != w.high
}

// recordSelection stamps the selected tiles with the frame's number, and advances their geomorphs by seconds.
func (s *Streamer) recordSelection(sel *selection, seconds float64, pending bool) {
	now, last := s.residency.frame, s.residency.frame-1
	use := func(t *tile) {
		for k := range t.children {
			t.children[k].usedIn = now
		}
	}
	if sel.retained != nil {
		use(sel.retained)
	}
	for _, t := range sel.refined {
		t.refinedIn = now
		use(t)
	}
	for _, candidate := range sel.split {
		t := candidate.tile
		if t.splitIn != last {
			for k := range t.children {
				t.children[k].morph = 0
				if t.drawnIn == last && !pending {
					t.children[k].morph = 1
				}
			}
		}
		t.splitIn, t.morph = now, 0
		use(t)
	}
	step := float32(seconds / morphSeconds)
	for _, leaf := range sel.leaves {
		t := leaf.tile
		before := t.morph
		switch {
		case leaf.merging:
			t.morph = min(t.morph+step, 1)
		case leaf.visible:
			t.morph = max(t.morph-step, 0)
		default:
			t.morph = 0
		}
		s.frame.Animating = s.frame.Animating || leaf.merging || before > 0
	}
}
