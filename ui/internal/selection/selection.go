// Package selection is the selected brushes of the current planet, the selected spline point and the active group.
package selection

import (
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/session"
)

// NoPoint is the Point of a brush that is selected as a whole.
const NoPoint = -1

// Selection identifies brushes by serial, so it survives edits and undo.
type Selection struct {
	// Group is the outliner group that receives new brushes.
	Group string

	session *session.Session
	serials map[uint64]bool
	point   int
	version uint64

	// cached holds the selected brushes as of a revision of the document, or is nil.
	cached   []*brushes.Brush
	revision uint64
}

// New returns an empty selection.
func New(s *session.Session) *Selection { return &Selection{session: s, point: NoPoint} }

// Set replaces the selection.
func (s *Selection) Set(serials ...uint64) {
	s.serials, s.point, s.cached = make(map[uint64]bool, len(serials)), NoPoint, nil
	s.version++
	for _, serial := range serials {
		s.serials[serial] = true
	}
}

// SetBrushes replaces the selection.
func (s *Selection) SetBrushes(list []*brushes.Brush) { s.Set(brushinfo.Serials(list)...) }

// Clear deselects everything.
func (s *Selection) Clear() { s.Set() }

// Reset clears the selection and the active group, for another planet.
func (s *Selection) Reset() {
	s.Group = ""
	s.Clear()
}

// Toggle adds a brush to the selection, or removes it.
func (s *Selection) Toggle(serial uint64) {
	serials := s.Serials()
	if i := slices.Index(serials, serial); i >= 0 {
		s.Set(slices.Delete(serials, i, i+1)...)
	} else {
		s.Set(append(serials, serial)...)
	}
}

// Create adds brushes in one Session.Edit and selects them. It returns nil if the edit fails.
func (s *Selection) Create(label string, add func(*project.Planet) ([]*brushes.Brush, error)) (added []*brushes.Brush) {
	if !s.session.Edit(label, func(p *project.Planet) (err error) {
		added, err = add(p)
		return err
	}) {
		return nil
	}
	s.SetBrushes(added)
	return added
}

// Has reports whether a brush is selected.
func (s *Selection) Has(serial uint64) bool { return s.serials[serial] }

// Version increases each time that the selection is set.
func (s *Selection) Version() uint64 { return s.version }

// Brushes returns the selected brushes in order of application; the caller must not change them. A brush that an undo
// has removed is left out, and is selected again if a redo restores it.
func (s *Selection) Brushes() []*brushes.Brush {
	doc := s.session.Doc
	if doc == nil || len(s.serials) == 0 {
		return nil
	}
	if s.cached == nil || s.revision != doc.Revision() {
		s.cached, s.revision = make([]*brushes.Brush, 0, len(s.serials)), doc.Revision()
		planet := s.session.Planet()
		for serial := range s.serials {
			if b := planet.Brush(serial); b != nil {
				s.cached = append(s.cached, b)
			}
		}
		slices.SortFunc(s.cached, brush.Compare)
	}
	return s.cached
}

// Serials returns the serials of Brushes.
func (s *Selection) Serials() []uint64 { return brushinfo.Serials(s.Brushes()) }

// Any reports whether a brush is selected.
func (s *Selection) Any() bool { return len(s.Brushes()) > 0 }

// Unlocked returns the selected brushes that may be moved and deleted.
func (s *Selection) Unlocked() []*brushes.Brush {
	return slices.DeleteFunc(slices.Clone(s.Brushes()), func(b *brushes.Brush) bool { return b.Locked })
}

// Single returns the selected brush if there is exactly one, and otherwise nil.
func (s *Selection) Single() *brushes.Brush {
	if list := s.Brushes(); len(list) == 1 {
		return list[0]
	}
	return nil
}

// SetPoint selects one point of the Single spline.
func (s *Selection) SetPoint(index int) { s.point = index }

// Point returns the index of the selected point of the Single spline, or NoPoint.
func (s *Selection) Point() int {
	if b := s.Single(); b != nil && s.point < len(b.Path) {
		return s.point
	}
	return NoPoint
}
