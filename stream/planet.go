package stream

import "example.com/planetview/ground"

// planet follows one ground.Planet. When its shape changes, the old world stays on the screen while the new one is built.
type planet struct {
	source *ground.Planet
	newest *ground.Snapshot
	shown  *world
	coming *world // nil unless the shape is changing

	sharp bool // coming has all the ground that is in sight at the detail wanted
}

func newPlanet(s *store, source *ground.Planet) *planet {
	snapshot := source.Snapshot()
	return &planet{source: source, newest: snapshot, shown: newWorld(s, snapshot)}
}

func (p *planet) close() {
	p.shown.close()
	if p.coming != nil {
		p.coming.close()
	}
}

// behind reports whether there is a snapshot that the shown world has not adopted.
func (p *planet) behind() bool { return p.newest != p.shown.snapshot }

// catchUp shows the edit in hand if it is ready, then starts on the newest, and reports whether that changed the ground.
func (p *planet) catchUp(s *Streamer, seconds float64) (edited bool) {
	p.newest = p.source.Snapshot()
	if w := p.coming; w != nil {
		w.showEdit(nil, seconds)
		covered := w.far != nil && w.rootsBuilt == len(w.outlook.roots)
		if !covered || !p.sharp && w.waited < longestHold {
			return false
		}
		p.shown.close()
		p.shown, p.coming = w, nil
	}
	p.shown.showEdit(s.onstage.leaves, seconds)
	switch {
	case !p.behind():
		return false
	case !p.newest.Shape().Equal(p.shown.shape):
		p.coming, p.sharp = newWorld(&s.store, p.newest), false
		return true
	}
	return !p.shown.waiting && p.shown.adopt(p.newest)
}
