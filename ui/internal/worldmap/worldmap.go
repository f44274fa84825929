// Package worldmap is a map of the whole planet, with the camera and the brushes on it. It is made in the background,
// and follows edits for as long as it is in sight.
package worldmap

import (
	"image"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/ui/internal/editor"
)

const panelName = "Map"

func init() {
	editor.AddPanel(editor.Panel{
		Name: panelName, Dock: editor.Bottom, Order: 5, Viewing: true, New: func() editor.Content { return &Map{} },
	})
}

// Map is the one map of an open file, wherever it is shown.
type Map struct {
	// Outlined names the biome whose land is outlined, or is "".
	Outlined string

	shown   request
	survey  *survey
	shares  Shares
	marks   []mark
	picture *image.NRGBA
	busy    bool
}

// request is all that a map depends on.
type request struct {
	planet   *ground.Planet
	snapshot *ground.Snapshot
	outlined string
	rough    bool
}

// Of returns the editor's map.
func Of(e *editor.Editor) *Map { return e.Content(panelName).(*Map) }

// Shares returns how the current planet was divided when it was last mapped, and false if it has not been yet.
func (m *Map) Shares(e *editor.Editor) (Shares, bool) {
	m.follow(e)
	return m.shares, m.shown.planet == e.Ground()
}

// follow starts on a new map if the last is out of date. One is made at a time, so a drag skips what it outruns.
func (m *Map) follow(e *editor.Editor) {
	if m.busy {
		return
	}
	next := request{planet: e.Ground(), snapshot: e.Snapshot(), outlined: m.Outlined}
	var earlier *survey
	if next.planet == m.shown.planet {
		earlier = m.survey
		next.rough = e.Editing() && (m.shown.rough || next.snapshot.ChangesSince(m.shown.snapshot.Revision()).Everything)
	}
	if next == m.shown {
		return
	}
	var list []*brushes.Brush
	if p := e.Planet(); p != nil {
		list = slices.Clone(p.Brushes())
	}
	pixels := finePixels
	if next.rough {
		pixels = roughPixels
	}
	m.busy = true
	e.Go(func() {
		s := newSurvey(next.snapshot, pixels, earlier)
		img, shares, marks := s.paint(next.outlined), s.shares(), s.marks(list)
		e.Post(func() { m.busy, m.shown, m.survey, m.shares, m.marks, m.picture = false, next, s, shares, marks, img })
	})
}
