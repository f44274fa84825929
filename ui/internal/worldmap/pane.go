package worldmap

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/thematic"
	"example.com/planetview/ui/internal/task"
)

// pane is one place where the map is shown, with its own zoom. It has two layers: the overview, which is always there to
// pan over, and on top of it the detail of the window.
type pane struct {
	planet *ground.Planet
	center uv
	zoom   float64 // 1 fits the whole map

	panned  bool       // the pointer has moved the map since it was pressed
	pointer imgui.Vec2 // where it was then, or when it last did

	base    task.Latest[baseKey, *picture]
	detail  task.Latest[detailKey, *picture]
	markers task.Latest[markersKey, []marker]
}

// look is how samples are painted.
type look struct {
	theme    thematic.Theme
	outlined string
}

type baseKey struct {
	look
	planet *ground.Planet
	grid   *sampleGrid
}

type detailKey struct {
	look
	planet   *ground.Planet
	snapshot *ground.Snapshot
	window   window
	size     image.Point
}

type markersKey struct {
	planet   *ground.Planet
	snapshot *ground.Snapshot
	window   window
}

func (p *pane) showWhole() { p.center, p.zoom = wholeMap.center, 1 }

func (p *pane) showsWhole() bool { return p.center == wholeMap.center && p.zoom == 1 }

// layout returns the window that shows in a room of pixels, and its size there. The map grows with the zoom until it fills
// the room.
func (p *pane) layout(proj projection, room uv) (window, uv) {
	height := p.zoom * min(room.y, room.x/proj.aspect())
	width := height * proj.aspect()
	size := uv{min(width, room.x), min(height, room.y)}
	return proj.fit(window{p.center, uv{size.x / width, size.y / height}}), size
}

// pan moves the map by some pixels.
func (p *pane) pan(proj projection, room, by uv) {
	w, size := p.layout(proj, room)
	w.center = w.at(uv{0.5 - by.x/size.x, 0.5 - by.y/size.y})
	p.center = proj.fit(w).center
}

// zoomAbout multiplies the zoom, and keeps in place the ground at some pixels from the middle of the room. It stops
// where a pixel is about a post of the finest level.
func (p *pane) zoomAbout(proj projection, room, offset uv, factor float64) {
	w, size := p.layout(proj, room)
	mapWidth, _ := shapes.Of(proj.shape).MapSize()
	deepest := p.zoom * mapWidth * w.size.x / size.x / proj.shape.Spacing(proj.shape.MaxLevel())
	p.center = w.at(uv{0.5 + offset.x/size.x, 0.5 + offset.y/size.y})
	p.zoom = max(1, min(p.zoom*factor, deepest))
	w, size = p.layout(proj, room)
	w.center = p.center
	w.center = w.at(uv{0.5 - offset.x/size.x, 0.5 - offset.y/size.y})
	if p.center = proj.fit(w).center; p.zoom == 1 {
		p.showWhole()
	}
}

// maxDetailPixels bounds the work of one picture.
const maxDetailPixels = 400_000

// update starts the jobs that bring a pane up to date, and returns the pictures to draw, the lowest first.
func (p *pane) update(m *Map, l look, w window, size uv) (layers []*picture) {
	planet, snapshot, grid := m.Session.Ground(), m.Session.Snapshot(), m.overview.Value.grid
	p.base.Want(m.Tasks, baseKey{l, planet, grid}, func() func(context.Context) *picture {
		return func(context.Context) *picture { return grid.paint(l.theme, l.outlined) }
	})
	p.markers.Want(m.Tasks, markersKey{planet, snapshot, w}, func() func(context.Context) []marker {
		var list []*brushes.Brush
		if edited := m.Session.Planet(); edited != nil {
			list = slices.Clone(edited.Brushes())
		}
		return func(context.Context) []marker { return newProjection(snapshot.Shape()).markers(list, w) }
	})
	if p.base.Key.planet != planet {
		return nil
	}
	layers = append(layers, p.base.Value)
	if m.overview.Key.draft || size.x/w.size.x < 1.2*float64(grid.width) {
		return layers
	}

	shrink := min(1, math.Sqrt(maxDetailPixels/(size.x*size.y)))
	key := detailKey{l, planet, snapshot, w, image.Pt(max(int(size.x*shrink), 2), max(int(size.y*shrink), 2))}
	// A job runs on through a pan or an edit, or nothing would show during a drag.
	p.detail.CancelIf(func(running detailKey) bool { return running.look != l || running.window.size != w.size })
	p.detail.Want(m.Tasks, key, func() func(context.Context) *picture {
		var previous *sampleGrid
		if p.detail.Key.planet == planet {
			previous = p.detail.Value.grid
		}
		return func(ctx context.Context) *picture {
			if sharper := newSampleGrid(ctx, snapshot, w, key.size, previous); ctx.Err() == nil {
				return sharper.paint(l.theme, l.outlined)
			}
			return nil
		}
	})
	if shown := p.detail.Key; shown.planet == planet && shown.theme == p.base.Key.theme && shown.snapshot.Shape().Equal(grid.shape) {
		layers = append(layers, p.detail.Value)
	}
	return layers
}
