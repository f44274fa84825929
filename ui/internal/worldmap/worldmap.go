// Package worldmap is the Map panel: a map of the whole planet that shows the camera and the brushes. It is rendered in
// the background, and updated after edits while it is visible.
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

// Map is the open file's map. The Map panel and the Biomes panel share it.
type Map struct {
	Deps
	// Outlined names the biome whose land is outlined, or is "".
	Outlined string

	shown    mapKey
	grid     *sampleGrid
	coverage Coverage
	markers  []marker
	picture  *image.NRGBA
	busy     bool
}

// mapKey is everything that a rendered map depends on.
type mapKey struct {
	planet   *ground.Planet
	snapshot *ground.Snapshot
	outlined string
	draft    bool
}

// Coverage returns the current planet's coverage as of its last map, and false if it has none yet.
func (m *Map) Coverage() (Coverage, bool) {
	m.update()
	return m.coverage, m.shown.planet == m.Session.Ground()
}

// update starts to render a new map if the last is out of date. Only one is rendered at a time, so a fast drag skips
// snapshots.
func (m *Map) update() {
	if m.busy {
		return
	}
	next := mapKey{planet: m.Session.Ground(), snapshot: m.Session.Snapshot(), outlined: m.Outlined}
	var previous *sampleGrid
	if next.planet == m.shown.planet {
		previous = m.grid
		next.draft = m.Session.InGesture() && (m.shown.draft || next.snapshot.ChangesSince(m.shown.snapshot.Revision()).Everything)
	}
	if next == m.shown {
		return
	}
	var list []*brushes.Brush
	if p := m.Session.Planet(); p != nil {
		list = slices.Clone(p.Brushes())
	}
	pixels := fullPixels
	if next.draft {
		pixels = draftPixels
	}
	m.busy = true
	m.Tasks.Go(func() func() {
		s := newSampleGrid(next.snapshot, pixels, previous)
		img, coverage, markers := s.paint(next.outlined), s.coverage(), s.markers(list)
		return func() {
			m.busy, m.shown, m.grid, m.coverage, m.markers, m.picture = false, next, s, coverage, markers, img
		}
	})
}
