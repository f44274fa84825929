package editor

import (
	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/base/setting"
)

// gesture is one press of the mouse, anywhere in the window. The edits made during it are one undo step.
type gesture struct {
	pressed   bool
	open      bool // the document has a drag open
	cancelled bool // edits are ignored until the button comes up
}

// Edit changes the current planet as one undo step, or not at all if change fails; the error is then shown. Edits
// made while a mouse button stays down join into one step. It reports success.
func (e *Editor) Edit(label string, change func(*project.Planet) error) bool {
	if e.Doc == nil || e.gesture.cancelled {
		return false
	}
	if e.gesture.pressed && !e.gesture.open {
		e.Doc.BeginDrag(label)
		e.gesture.open = true
	}
	e.Doc.Begin(label)
	err := change(e.Planet())
	if err != nil {
		e.Doc.Cancel()
	} else {
		err = e.Doc.End()
	}
	e.follow()
	return e.Check(err)
}

// EditBrushes changes a copy of each of some brushes, as one Edit.
func (e *Editor) EditBrushes(label string, list []*brushes.Brush, change func(*brushes.Brush)) bool {
	changed := make([]*brushes.Brush, len(list))
	for i, b := range list {
		changed[i] = setting.Clone(b)
		change(changed[i])
	}
	return len(list) > 0 && e.Edit(label, func(p *project.Planet) error { return p.Replace(label, changed...) })
}

// AddBrush adds a brush to the active group and selects it. It returns nil if the brush is refused.
func (e *Editor) AddBrush(label string, b *brushes.Brush) *brushes.Brush {
	b.Group = e.Group
	var added []*brushes.Brush
	if !e.Edit(label, func(p *project.Planet) (err error) {
		added, err = p.Add(label, b)
		return err
	}) {
		return nil
	}
	e.SelectBrushes(added)
	return added[0]
}

// BeginGesture is called when the first mouse button goes down.
func (e *Editor) BeginGesture() { e.gesture.pressed = true }

// EndGesture is called when the last one comes up.
func (e *Editor) EndGesture() {
	e.closeGesture()
	e.gesture = gesture{}
}

func (e *Editor) closeGesture() {
	if e.gesture.open {
		e.Check(e.Doc.End())
	}
	e.gesture.open, e.gesture.pressed = false, false
}

// FinishDrag keeps what a drag has done so far, and ends it.
func (e *Editor) FinishDrag() {
	if d := e.pointer.drag; d != nil {
		e.pointer.drag, e.pointer.spent = nil, true
		if d.Release != nil && e.pointer.moved {
			d.Release(e.Pointer())
		}
	}
	e.closeGesture()
}

// cancelDrag takes back what a drag has done, and reports whether there was one.
func (e *Editor) cancelDrag() bool {
	if e.pointer.drag == nil && !e.gesture.open {
		return false
	}
	if e.gesture.open {
		e.Doc.Cancel()
	}
	e.pointer.drag, e.pointer.spent = nil, true
	e.gesture = gesture{cancelled: true}
	e.follow()
	return true
}

// Editing reports whether a drag, in the viewport or on a field, is changing the document.
func (e *Editor) Editing() bool { return e.gesture.open }
