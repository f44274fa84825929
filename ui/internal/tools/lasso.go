package tools

import (
	"math"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/drape"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/gizmo"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/widget"
)

func init() {
	editor.AddTool(editor.Tool{
		Name: "land", Label: "Land", Icon: widget.IconLand, Shortcut: "L", Order: 101,
		Hint: "Drag round a coast, or click for a round island  ·  Ctrl makes sea  ·  Middle or Alt+drag moves the view",
		New: func() editor.Handler {
			return &lasso{kit: newKit(0.2, 0), effect: "land", effects: []string{"land", "sea"}}
		},
	})
	editor.AddTool(editor.Tool{
		Name: "lake", Label: "Lake", Icon: widget.IconLake, Shortcut: "U", Order: 106,
		Hint: "Drag round a shore, or click for a round lake  ·  Middle or Alt+drag moves the view",
		New:  func() editor.Handler { return &lasso{kit: newKit(0.07, 0.1), effect: "lake"} },
	})
}

// lasso makes a filled spline of an outline that is drawn in one drag, or a stamp of a click.
type lasso struct {
	editor.Passive
	kit
	effect  string
	effects []string
}

func (t *lasso) add(e *editor.Editor, p editor.Pointer, b *brushes.Brush) {
	f := findEffect(t.effect).inverted(p.Mods.Has(input.Ctrl))
	f.set(e, &t.kit, b)
	e.AddBrush("Draw "+f.name, b)
}

func (t *lasso) Click(e *editor.Editor, p editor.Pointer) {
	if p.OnGround && !gizmo.Click(e, p) {
		b := t.brush(e)
		b.At = &p.Place
		t.add(e, p, b)
	}
}

func (t *lasso) Press(e *editor.Editor, from editor.Pointer) *editor.Drag {
	if d := gizmo.Press(e, from); d != nil || !from.OnGround {
		return d
	}
	const step = 24 // designed pixels between the points
	points, last, tip := []terrain.Vec{from.Point}, from.At, from.Point
	return &editor.Drag{
		EveryMove: true,
		Move: func(p editor.Pointer) {
			if !p.OnGround {
				return
			}
			if tip = p.Point; gizmo.Apart(p.At, last) >= step {
				points, last = append(points, p.Point), p.At
			}
		},
		Draw: func() {
			drape.Line(e, append(points[:len(points):len(points)], tip), widget.White, 2)
			drape.Line(e, drape.Way(e.Shape(), tip, from.Point, 24), widget.White.Alpha(0.4), 1)
		},
		Release: func(p editor.Pointer) { t.close(e, p, points, last, from.At) },
	}
}

func (t *lasso) close(e *editor.Editor, p editor.Pointer, points []terrain.Vec, last, first imgui.Vec2) {
	if gizmo.Apart(last, first) < gizmo.Reach {
		points = points[:len(points)-1]
	}
	if len(points) < 3 {
		e.Say("Drag all the way round it, or click for a round one")
		return
	}
	b, f := t.brush(e), e.Shape().FrameAt(points[0])
	var area float64
	for i, point := range points {
		b.Path = append(b.Path, brushes.NewPathPoint(e.Place(point)))
		east, north := f.Offset(point)
		nextEast, nextNorth := f.Offset(points[(i+1)%len(points)])
		area += (east*nextNorth - nextEast*north) / 2
	}
	b.Closed, b.Filled, b.InnerRatio = true, true, 0
	const margin = 0.45 // how far the slope runs past the outline, as a share of the radius of a disc as large
	b.Radius = widget.Tidy(max(margin*math.Sqrt(math.Abs(area)/math.Pi), 1))
	t.add(e, p, b)
}

func (t *lasso) Key(e *editor.Editor, key input.Shortcut) bool {
	return deletePoint(e, key) || t.resize(key)
}

func (t *lasso) Draw(e *editor.Editor) {
	if p := e.Pointer(); p.OnGround && e.Hovering() && !gizmo.Hovered(e) {
		b := t.brush(e)
		b.At = &p.Place
		drape.Brush(e, b, widget.White.Alpha(0.8))
	}
	gizmo.Draw(e)
}

func (t *lasso) Options(e *editor.Editor) { t.effectOptions(e, &t.effect, t.effects) }
