package stream

import "example.com/planetview/ground"

// planet tracks one ground.Planet. When its shape changes, the active world is drawn while a pending one is built.
type planet struct {
	source  *ground.Planet
	newest  *ground.Snapshot
	active  *world
	pending *world // nil unless the shape is changing

	pendingRefined bool // pending has all its visible ground at the wanted LOD
}

func newPlanet(s *residency, source *ground.Planet) *planet {
	snapshot := source.Snapshot()
	return &planet{source: source, newest: snapshot, active: newWorld(s, snapshot)}
}

func (p *planet) close() {
	p.active.close()
	if p.pending != nil {
		p.pending.close()
	}
}

// behind reports whether there is a snapshot that the active world has not adopted.
func (p *planet) behind() bool { return p.newest != p.active.snapshot }

// update swaps in the pending world or meshes if they are ready, and then adopts the newest snapshot if it can. It
// reports whether that changed the ground.
func (p *planet) update(s *Streamer, seconds float64) (edited bool) {
	p.newest = p.source.Snapshot()
	if w := p.pending; w != nil {
		w.swapPendingMeshes(nil, seconds)
		covered := w.far != nil && w.rootsBuilt == len(w.view.roots)
		if !covered || !p.pendingRefined && w.waited < maxHoldSeconds {
			return false
		}
		p.active.close()
		p.active, p.pending = w, nil
	}
	p.active.swapPendingMeshes(s.active.leaves, seconds)
	switch {
	case !p.behind():
		return false
	case !p.newest.Shape().Equal(p.active.shape):
		p.pending, p.pendingRefined = newWorld(&s.residency, p.newest), false
		return true
	}
	return !p.active.waiting && p.active.adopt(p.newest)
}
