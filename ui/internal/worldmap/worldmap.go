// Package worldmap is the Map panel: a map of the planet that zooms and pans, and shows the camera and the brushes. It is
// rendered in the background, and updated after edits while it is visible.
package worldmap

import (
	"context"
	"image"

	"example.com/planetview/ground"
	"example.com/planetview/internal/thematic"
	"example.com/planetview/ui/internal/dock"
	"example.com/planetview/ui/internal/navigation"
	"example.com/planetview/ui/internal/sceneview"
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
	View      *sceneview.Settings
	Tasks     *task.Runner
}

// Register adds the Map panel. The result returns the open file's map, for other panels that show it.
func Register(docks *dock.Manager, deps Deps) func() *Map {
	docks.Add(dock.Panel{Name: panelName, Side: dock.Bottom, Order: 5, MinSize: 260, ReadOnly: true, New: func() dock.Content {
		return &Map{Deps: deps, panes: map[string]*pane{}}
	}})
	return func() *Map { return docks.Content(panelName).(*Map) }
}

// Map is the open file's map. The Map panel and the Biomes panel each show it in a pane of their own.
type Map struct {
	Deps
	// Outlined names the biome whose land is outlined, or is "".
	Outlined string

	theme       thematic.Theme // of the Map panel; "" follows the view mode
	hideBrushes bool
	overview    task.Latest[overviewKey, overview]
	panes       map[string]*pane
}

// overview is the samples of the whole planet.
type overview struct {
	grid     *sampleGrid
	coverage Coverage
}

type overviewKey struct {
	planet   *ground.Planet
	snapshot *ground.Snapshot
	draft    bool
}

// Coverage returns the current planet's coverage as of its last map, and false if it has none yet.
func (m *Map) Coverage() (Coverage, bool) {
	mapped := m.update()
	return m.overview.Value.coverage, mapped
}

// update starts to sample the planet if the overview is out of date, and reports whether that is of the current planet.
func (m *Map) update() (mapped bool) {
	shown, next := m.overview.Key, overviewKey{planet: m.Session.Ground(), snapshot: m.Session.Snapshot()}
	var previous *sampleGrid
	if mapped = next.planet == shown.planet; mapped {
		previous = m.overview.Value.grid
		next.draft = m.Session.InGesture() && (shown.draft || next.snapshot.ChangesSince(shown.snapshot.Revision()).Everything)
	}
	m.overview.Want(m.Tasks, next, func() func(context.Context) overview {
		pixels := fullPixels
		if next.draft {
			pixels = draftPixels
		}
		return func(ctx context.Context) overview {
			grid := newSampleGrid(ctx, next.snapshot, wholeMap, gridSize(next.snapshot.Shape(), pixels), previous)
			return overview{grid, grid.coverage()}
		}
	})
	return mapped
}

// Close cancels the work in the background.
func (m *Map) Close() {
	m.overview.CancelIf(func(overviewKey) bool { return true })
	for _, p := range m.panes {
		p.detail.CancelIf(func(detailKey) bool { return true })
	}
}

// Thumbnail returns a map of a planet in the colours of its ground, with about so many pixels. It is incomplete if ctx ends.
func Thumbnail(ctx context.Context, snapshot *ground.Snapshot, pixels int) *image.NRGBA {
	var colors []thematic.Color
	for _, b := range snapshot.Settings().Biomes {
		colors = append(colors, b.Material.Color)
	}
	return newSampleGrid(ctx, snapshot, wholeMap, gridSize(snapshot.Shape(), pixels), nil).paintBiomes(colors, "")
}
