package editor

import (
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/brush"
)

// NoPoint is the SelectedPoint when a brush is selected as a whole.
const NoPoint = -1

type selection struct {
	serials map[uint64]bool
	point   int
	version uint64

	// list holds the brushes of serials as they were at a revision of the document.
	list     []*brushes.Brush
	revision uint64
	fresh    bool
}

// Select makes these brushes the selection.
func (e *Editor) Select(serials ...uint64) {
	e.selection = selection{serials: make(map[uint64]bool, len(serials)), point: NoPoint, version: e.selection.version + 1}
	for _, serial := range serials {
		e.selection.serials[serial] = true
	}
}

// SelectBrushes makes these brushes the selection.
func (e *Editor) SelectBrushes(list []*brushes.Brush) { e.Select(Serials(list)...) }

// ToggleSelected adds a brush to the selection, or takes it out.
func (e *Editor) ToggleSelected(serial uint64) {
	serials := Serials(e.Selected())
	if i := slices.Index(serials, serial); i >= 0 {
		e.Select(slices.Delete(serials, i, i+1)...)
	} else {
		e.Select(append(serials, serial)...)
	}
}

// IsSelected reports whether a brush is selected.
func (e *Editor) IsSelected(serial uint64) bool { return e.selection.serials[serial] }

// SelectionVersion grows each time that a selection is made.
func (e *Editor) SelectionVersion() uint64 { return e.selection.version }

// Selected returns the selected brushes in order of application, for reading only. One that an undo has taken away
// is left out, and is selected again if a redo brings it back.
func (e *Editor) Selected() []*brushes.Brush {
	s := &e.selection
	if e.Doc == nil || len(s.serials) == 0 {
		return nil
	}
	if !s.fresh || s.revision != e.Doc.Revision() {
		s.list, s.revision, s.fresh = make([]*brushes.Brush, 0, len(s.serials)), e.Doc.Revision(), true
		planet := e.Planet()
		for serial := range s.serials {
			if b := planet.Brush(serial); b != nil {
				s.list = append(s.list, b)
			}
		}
		slices.SortFunc(s.list, brush.Compare)
	}
	return s.list
}

// Unlocked returns the selected brushes that may be moved and deleted.
func (e *Editor) Unlocked() []*brushes.Brush {
	return slices.DeleteFunc(slices.Clone(e.Selected()), func(b *brushes.Brush) bool { return b.Locked })
}

// Only returns the selected brush if there is just one, or nil.
func (e *Editor) Only() *brushes.Brush {
	if list := e.Selected(); len(list) == 1 {
		return list[0]
	}
	return nil
}

// SelectPoint selects one point of the Only spline.
func (e *Editor) SelectPoint(index int) { e.selection.point = index }

// SelectedPoint returns the index of the selected point of the Only spline, or NoPoint.
func (e *Editor) SelectedPoint() int {
	if b := e.Only(); b != nil && e.selection.point < len(b.Path) {
		return e.selection.point
	}
	return NoPoint
}

// Serials lists the serial of each brush.
func Serials(list []*brushes.Brush) []uint64 {
	serials := make([]uint64, len(list))
	for i, b := range list {
		serials[i] = b.Serial
	}
	return serials
}
