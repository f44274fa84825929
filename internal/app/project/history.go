package project

import (
	"errors"
	"slices"

	"example.com/planetview/internal/app/project/internal/itemtable"
	"example.com/planetview/internal/app/project/internal/library"
)

// history is the steps that can be undone, then those that can be redone.
type history struct {
	steps []step
	done  int
	open  []openEdit

	budget        int           // bytes; see trimHistory
	dropped       int           // how many steps it has cost
	shown, hidden contentCounts // of the current state, and of its hidden variant
}

type step struct {
	label         string
	before, after *state
	cost          stepCost
}

// openEdit is a bulk edit or a drag that has begun and not ended.
type openEdit struct {
	label  string
	before *state
	live   bool
}

// pastStates returns those that undoing would pass through, oldest first. A fork has those of the document that it came from.
func (d *Document) pastStates() []*state {
	states := slices.Clone(d.beforeFork)
	for _, s := range d.history.steps[:d.history.done] {
		states = append(states, s.before)
	}
	return states
}

// edit makes next the current state, as one step or as part of the open one.
func (d *Document) edit(label string, next *state) error {
	next.textVersion = d.revision + 1
	return d.step(label, next)
}

func (d *Document) step(label string, next *state) error {
	if d.library.HasDeferred() {
		return library.ErrDeferred
	}
	d.Begin(label)
	d.current = next
	d.changed()
	return d.End()
}

// Begin opens a bulk edit: all edits until the matching End are one undo step, and are compiled together. Bulk edits
// nest, and the outermost gives the label.
func (d *Document) Begin(label string) {
	d.history.open = append(d.history.open, openEdit{label, d.current, false})
}

// BeginDrag is Begin, except that each edit shows at once. Until it ends, the drainage is only previewed.
func (d *Document) BeginDrag(label string) {
	d.history.open = append(d.history.open, openEdit{label, d.current, true})
	d.updateDragging()
}

// updateDragging tells the planets' bakers whether a drag is open.
func (d *Document) updateDragging() {
	dragging := slices.ContainsFunc(d.history.open, func(e openEdit) bool { return e.live })
	for _, ps := range d.current.planets {
		if g := ps.handle.ground; g != nil {
			g.SetDragging(dragging)
		}
	}
}

// Editing reports whether a bulk edit or a drag is open.
func (d *Document) Editing() bool { return len(d.history.open) > 0 }

// InBulkEdit reports whether a bulk edit is open, inside a drag or not.
func (d *Document) InBulkEdit() bool { return !d.history.isLive() }

// isLive reports whether edits are compiled at once: they are unless a bulk edit is open.
func (h *history) isLive() bool {
	for _, e := range h.open {
		if !e.live {
			return false
		}
	}
	return true
}

func (h *history) pop() (openEdit, bool) {
	if len(h.open) == 0 {
		return openEdit{}, false
	}
	e := h.open[len(h.open)-1]
	h.open = h.open[:len(h.open)-1]
	return e, true
}

// End closes the innermost bulk edit or drag. If the outcome cannot be compiled, its edits are taken back.
func (d *Document) End() error {
	h := &d.history
	e, ok := h.pop()
	if !ok {
		return errors.New("no bulk edit has begun")
	}
	if h.isLive() {
		if err := d.compileChanges(); err != nil {
			d.restore(e.before)
			return err
		}
	}
	if !d.Editing() && d.current != e.before {
		clear(h.steps[h.done:])
		h.steps = append(h.steps[:h.done], step{e.label, e.before, d.current, costOf(e.before, d.current)})
		h.done++
		d.trimHistory()
	}
	return nil
}

// Cancel closes the innermost bulk edit or drag, and takes its edits back.
func (d *Document) Cancel() {
	if e, ok := d.history.pop(); ok {
		d.restore(e.before)
	}
}

// restore goes back to a state that has been current before.
func (d *Document) restore(s *state) {
	d.current = s
	d.changed()
	if d.history.isLive() {
		_ = d.compileChanges() // it compiled before, so it cannot fail
	}
}

// Undo takes back the last step, and reports whether there was one. During a bulk edit or a drag it does nothing.
func (d *Document) Undo() bool { return d.jump(d.history.done - 1) }

// Redo is the inverse of Undo.
func (d *Document) Redo() bool { return d.jump(d.history.done + 1) }

// JumpTo undoes or redoes until that many steps are done.
func (d *Document) JumpTo(done int) { d.jump(done) }

func (d *Document) jump(done int) bool {
	h := &d.history
	if done < 0 || done > len(h.steps) || done == h.done || d.Editing() {
		return false
	}
	if h.done = done; done == 0 {
		d.restore(h.steps[0].before)
	} else {
		d.restore(h.steps[done-1].after)
	}
	return true
}

// History returns the labels of all steps, oldest first, and how many of them are done.
func (d *Document) History() (labels []string, done int) {
	labels = make([]string, len(d.history.steps))
	for i, s := range d.history.steps {
		labels[i] = s.label
	}
	return labels, d.history.done
}

// MergeSteps makes one step of those that added a brush and have changed it since. It stops at a step that changed
// anything else, so that undoing the result takes back no other work.
func (p *Planet) MergeSteps(label string, serial uint64) {
	h := &p.doc.history
	first := h.done
	for first > 0 && h.steps[first-1].changesOnly(p, serial) {
		first--
	}
	if first < h.done {
		before, after := h.steps[first].before, h.steps[h.done-1].after
		h.steps = slices.Replace(h.steps, first, h.done, step{label, before, after, costOf(before, after)})
		h.done = first + 1
	}
}

// changesOnly reports whether a step added or changed a brush of a planet, and left the rest of that planet alone.
func (s step) changesOnly(p *Planet, serial uint64) bool {
	i, k := s.before.indexOf(p), s.after.indexOf(p)
	if i < 0 || k < 0 || s.before.variants != s.after.variants || s.before.loaded != s.after.loaded {
		return false
	}
	was, now := s.before.planets[i], s.after.planets[k]
	removed, added := itemtable.Changes(was.brushes, now.brushes)
	return was.settings == now.settings && was.props == now.props && len(added) == 1 && added[0].Serial == serial &&
		(len(removed) == 0 || len(removed) == 1 && removed[0].Serial == serial)
}
