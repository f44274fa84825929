// Package worldmap is a map of the whole planet, with the camera and the brushes on it. It is made in the background,
// and follows edits for as long as it is in sight.
package worldmap

import (
	"image"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/ui/internal/dock"
	"example.com/planetview/ui/internal/navigation"
	"example.com/planetview/ui/internal/selection"
	"example.com/planetview/ui/internal/session"
	"example.com/planetview/ui/internal/task"
	"example.com/planetview/ui/internal/viewport"
)

const panelName = "Map"

// Deps is what the panel uses.
type Deps struct {
	Session   *session.Session
	Selection *selection.Selection
	Viewport  *viewport.Viewport
	Navigator *navigation.Navigator
	Tasks     *task.Runner
}

// Register adds the Map panel. The result returns the open file's map, for other panels that show it.
func Register(docks *dock.Manager, deps Deps) func() *Map {
	docks.Add(dock.Panel{Name: panelName, Side: dock.Bottom, Order: 5, ReadOnly: true, New: func() dock.Content { return &Map{Deps: deps} }})
	return func() *Map { return docks.Content(panelName).(*Map) }
}

// Map is the one map of an open file, wherever it is shown.
type Map struct {
	Deps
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

// Shares returns how the current planet was divided when it was last mapped, and false if it has not been yet.
func (m *Map) Shares() (Shares, bool) {
	m.follow()
	return m.shares, m.shown.planet == m.Session.Ground()
}

// follow starts on a new map if the last is out of date. One is made at a time, so a drag skips what it outruns.
func (m *Map) follow() {
	if m.busy {
		return
	}
	next := request{planet: m.Session.Ground(), snapshot: m.Session.Snapshot(), outlined: m.Outlined}
	var earlier *survey
	if next.planet == m.shown.planet {
		earlier = m.survey
		next.rough = m.Session.InGesture() && (m.shown.rough || next.snapshot.ChangesSince(m.shown.snapshot.Revision()).Everything)
	}
	if next == m.shown {
		return
	}
	var list []*brushes.Brush
	if p := m.Session.Planet(); p != nil {
		list = slices.Clone(p.Brushes())
	}
	pixels := finePixels
	if next.rough {
		pixels = roughPixels
	}
	m.busy = true
	m.Tasks.Go(func() func() {
		s := newSurvey(next.snapshot, pixels, earlier)
		img, shares, marks := s.paint(next.outlined), s.shares(), s.marks(list)
		return func() { m.busy, m.shown, m.survey, m.shares, m.marks, m.picture = false, next, s, shares, marks, img }
	})
}
