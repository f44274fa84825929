package project

import (
	"errors"
	"slices"
)

// ErrEditedMeanwhile is returned by Merge if the document has changed since the fork was made.
var ErrEditedMeanwhile = errors.New("the project was edited meanwhile")

// Fork returns a copy of the document that another goroutine may edit, and Merge can apply. It shares the immutable
// state, so it is cheap. A fork compiles a planet only on Compile, watches no files and writes no recovery file.
func (d *Document) Fork() *Document {
	f := &Document{
		options: Options{Wake: func() {}}, folder: d.folder, library: d.library.Fork(), storage: d.storage,
		revision: d.revision, lastID: d.lastID, forkedAt: d.current, beforeFork: d.pastStates(),
	}
	f.current = d.current.withHandles(func(p *Planet) *Planet {
		return &Planet{doc: f, id: p.id, lastSerial: p.lastSerial}
	})
	f.history.open = []openEdit{{before: f.current}}
	f.changed()
	return f
}

// Merge applies the edits of a fork as one undo step. The fork must not be used afterwards.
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
