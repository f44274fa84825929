package project

import (
	"errors"
	"slices"
)

// ErrEditedMeanwhile is Merge's answer when the document has changed since the fork was made.
var ErrEditedMeanwhile = errors.New("the project was edited meanwhile")

// Fork returns a copy of the document that another goroutine may edit, for Merge to take up. It costs next to nothing:
// a fork compiles a planet only when Compile asks for it, watches no files and keeps no recovery file.
func (d *Document) Fork() *Document {
	f := &Document{
		options: Options{Wake: func() {}}, folder: d.folder, library: d.library.Fork(), store: d.store,
		revision: d.revision, lastID: d.lastID, forkedAt: d.current,
	}
	f.current = d.current.withHandles(func(p *Planet) *Planet {
		return &Planet{doc: f, id: p.id, lastSerial: p.lastSerial}
	})
	f.history.open = []openEdit{{before: f.current}}
	f.changed()
	return f
}

// Merge takes up the edits of a fork as one undo step. The fork is of no use afterwards.
func (d *Document) Merge(label string, f *Document) error {
	if f.current == f.history.open[0].before {
		return nil
	} else if d.current != f.forkedAt {
		return ErrEditedMeanwhile
	}
	d.library.Merge(f.library)
	d.lastID = max(d.lastID, f.lastID)
	own := d.Planets()
	return d.edit(label, f.current.withHandles(func(p *Planet) *Planet {
		i := slices.IndexFunc(own, func(o *Planet) bool { return o.id == p.id })
		if i < 0 {
			return &Planet{doc: d, id: d.nextID(), lastSerial: p.lastSerial}
		}
		own[i].lastSerial = max(own[i].lastSerial, p.lastSerial)
		return own[i]
	}))
}

// withHandles returns a copy of the state for another document.
func (s *state) withHandles(counterpart func(*Planet) *Planet) *state {
	planets := make([]*planetState, len(s.planets))
	for i, ps := range s.planets {
		c := *ps
		c.handle, planets[i] = counterpart(ps.handle), &c
	}
	return s.withPlanets(planets)
}
