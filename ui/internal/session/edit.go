package session

import (
	"cmp"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/propinfo"
)

// gesture is one press of the mouse, anywhere in the window. The edits made during it form one undo step.
type gesture struct {
	pressed   bool
	open      bool   // it has made an edit, so the document has an undo step open
	cancelled bool   // edits are ignored until the button is released
	postponed func() // its last edit, if that needs large files
}

// Edit changes the current planet as one undo step, and reports success. If change fails, the document is left as it
// was and the error is shown as a toast. Edits made during one gesture merge into one step. An edit that needs large files
// reports false, and is made once they have been read.
func (s *Session) Edit(label string, change func(*project.Planet) error) (ok bool) {
	if s.Doc != nil && !s.gesture.cancelled {
		s.WithFiles(func() error { return s.edit(label, change) }, func(err error) { ok = s.notices.Check(err) })
	}
	return ok
}

// WithFiles calls an action on the document, and gives its error to done. If it needs large images or models, they are
// read in the background and it is called again, so it must change nothing but the document. During a gesture that waits
// until the button is released, and a later action takes its place.
func (s *Session) WithFiles(action func() error, done func(error)) {
	var err error
	if s.gesture.postponed = nil; s.Preload == nil || s.Doc.InBulkEdit() {
		done(action())
	} else if preloader := s.Doc.Try(func() { err = action() }); preloader == nil {
		done(err)
	} else if s.gesture.pressed {
		s.gesture.postponed = func() { s.WithFiles(action, done) }
	} else {
		s.Preload(preloader, func() { done(action()) })
	}
}

func (s *Session) edit(label string, change func(*project.Planet) error) error {
	if s.gesture.pressed && !s.gesture.open {
		s.Doc.BeginDrag(label)
		s.gesture.open = true
	}
	s.Doc.Begin(label)
	err := change(s.Planet())
	if err != nil {
		s.Doc.Cancel()
	} else {
		err = s.Doc.End()
	}
	s.Refresh()
	return err
}

// EditItems replaces each brush and each prop with a changed copy, as one Edit.
func (s *Session) EditItems(label string, list project.Items, changeBrush func(*brushes.Brush), changeProp func(*terrain.Prop)) bool {
	changed := project.Items{Brushes: changedCopies(list.Brushes, changeBrush), Props: changedCopies(list.Props, changeProp)}
	return list.Len() > 0 && s.Edit(label, func(p *project.Planet) error {
		return cmp.Or(p.Replace(label, changed.Brushes...), p.ReplaceProps(label, changed.Props...))
	})
}

func changedCopies[T any](list []*T, change func(*T)) []*T {
	copies := make([]*T, len(list))
	for i, item := range list {
		copies[i] = setting.Clone(item)
		change(copies[i])
	}
	return copies
}

// EditBrushes is EditItems for brushes alone.
func (s *Session) EditBrushes(label string, list []*brushes.Brush, change func(*brushes.Brush)) bool {
	return s.EditItems(label, project.Items{Brushes: list}, change, nil)
}

// EditProps is EditItems for props alone.
func (s *Session) EditProps(label string, list []*terrain.Prop, change func(*terrain.Prop)) bool {
	return s.EditItems(label, project.Items{Props: list}, nil, change)
}

// EditSettings replaces the current planet's settings with a changed copy, as one Edit.
func (s *Session) EditSettings(label string, change func(*terrain.Planet)) bool {
	return s.Edit(label, func(p *project.Planet) error {
		settings := setting.Clone(p.Settings())
		change(settings)
		return p.SetSettings(label, settings)
	})
}

// ToggleHidden hides items, or shows them if all are hidden.
func (s *Session) ToggleHidden(list project.Items) {
	label, show := "Hide ", !slices.ContainsFunc(list.Brushes, func(b *brushes.Brush) bool { return b.Enabled }) &&
		!slices.ContainsFunc(list.Props, func(p *terrain.Prop) bool { return p.Enabled })
	if show {
		label = "Show "
	}
	s.EditItems(label+propinfo.CountItems(list), list, func(b *brushes.Brush) { b.Enabled = show }, func(p *terrain.Prop) { p.Enabled = show })
}

// ToggleLocked locks items, or unlocks them if all are locked.
func (s *Session) ToggleLocked(list project.Items) {
	label, lock := "Unlock ", slices.ContainsFunc(list.Brushes, func(b *brushes.Brush) bool { return !b.Locked }) ||
		slices.ContainsFunc(list.Props, func(p *terrain.Prop) bool { return !p.Locked })
	if lock {
		label = "Lock "
	}
	s.EditItems(label+propinfo.CountItems(list), list, func(b *brushes.Brush) { b.Locked = lock }, func(p *terrain.Prop) { p.Locked = lock })
}

// BeginGesture is called when the first mouse button is pressed.
func (s *Session) BeginGesture() { s.gesture.pressed = true }

// EndGesture is called when the last mouse button is released.
func (s *Session) EndGesture() {
	s.CommitGesture()
	postponed := s.gesture.postponed
	if s.gesture = (gesture{}); postponed != nil {
		postponed()
	}
}

// CommitGesture closes the gesture's undo step before the button is released. Later edits are steps of their own.
func (s *Session) CommitGesture() {
	if s.gesture.open {
		s.notices.Check(s.Doc.End())
	}
	s.gesture.open, s.gesture.pressed = false, false
}

// CancelGesture reverts the gesture's edits, and ignores further ones until EndGesture.
func (s *Session) CancelGesture() {
	if s.gesture.open {
		s.Doc.Cancel()
	}
	s.gesture = gesture{cancelled: true}
	s.Refresh()
}

// InGesture reports whether a drag, in the viewport or on a field, has an undo step open.
func (s *Session) InGesture() bool { return s.gesture.open }
