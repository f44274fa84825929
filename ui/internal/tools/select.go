package tools

import (
	"slices"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/drape"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/gizmo"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/widget"
)

func init() {
	editor.AddTool(editor.Tool{
		Name: "select", Label: "Select", Icon: widget.IconSelect, Shortcut: "V", Viewing: true,
		Hint: "Drag orbits  ·  Wheel zooms  ·  Right button and WASD fly  ·  Click selects  ·  Shift+drag boxes  ·  F1 for more",
		New:  func() editor.Handler { return &selector{} },
	})
}

type selector struct {
	editor.Passive
	finder finder
}

func (t *selector) Press(e *editor.Editor, p editor.Pointer) *editor.Drag {
	if e.Doc == nil {
		return nil
	}
	if p.Mods.Has(input.Shift) {
		return t.box(e, p)
	}
	if d := gizmo.Press(e, p); d != nil {
		return d
	}
	// A selected brush that fills the view must not take every drag from the camera.
	widest := e.PixelSize(p.Distance) * float64(e.Viewport.Size().Y) / 2
	if slices.ContainsFunc(t.finder.at(e, p), func(b *brushes.Brush) bool { return e.IsSelected(b.Serial) && t.finder.size(b) < widest }) {
		return gizmo.Move(e, p)
	}
	return nil
}

// box adds the brushes whose anchors lie in a rectangle to the selection.
func (t *selector) box(e *editor.Editor, from editor.Pointer) *editor.Drag {
	rect := func(to imgui.Vec2) widget.Rect {
		return widget.Rect{
			Min: imgui.Vec2{X: min(from.At.X, to.X), Y: min(from.At.Y, to.Y)},
			Max: imgui.Vec2{X: max(from.At.X, to.X), Y: max(from.At.Y, to.Y)},
		}
	}
	return &editor.Drag{
		Draw: func() {
			r := rect(e.Pointer().At)
			r.Fill(widget.Accent.Alpha(0.2))
			r.Outline(widget.White)
		},
		Release: func(p editor.Pointer) {
			chosen, r := slices.Clone(e.Selected()), rect(p.At)
			list, anchors := t.finder.anchors(e)
			for i, sight := range e.Sights(anchors) {
				if sight.Seen && r.Contains(sight.At) {
					chosen = append(chosen, list[i])
				}
			}
			e.SelectBrushes(chosen)
		},
	}
}

func (t *selector) Click(e *editor.Editor, p editor.Pointer) {
	if e.Doc != nil {
		if p.Mods.Has(input.Ctrl) && p.OnGround && gizmo.AddPoint(e, p.Point) || p.Mods == 0 && gizmo.Click(e, p) {
			return
		}
	}
	if other := e.PlanetAt(p); other != nil && !p.OnGround {
		if p.Double {
			e.Visit(other)
		} else {
			e.Say("Double click to fly to " + other.Snapshot().Settings().Name)
		}
		return
	}
	found := t.finder.at(e, p)
	switch {
	case p.Mods.Has(input.Shift|input.Ctrl) && len(found) > 0:
		e.ToggleSelected(found[0].Serial)
	case p.Mods != 0:
	case len(found) == 0:
		e.Select()
	default:
		// Another click goes on to the next brush beneath.
		e.Select(found[(slices.Index(found, e.Only())+1)%len(found)].Serial)
	}
}

func (t *selector) Key(e *editor.Editor, key input.Shortcut) bool {
	if key == "Esc" && e.SelectedPoint() != editor.NoPoint {
		e.SelectPoint(editor.NoPoint)
		return true
	}
	return deletePoint(e, key)
}

func deletePoint(e *editor.Editor, key input.Shortcut) bool {
	return (key == "Delete" || key == "Backspace") && gizmo.RemovePoint(e, e.SelectedPoint())
}

func (t *selector) Draw(e *editor.Editor) {
	if e.Doc == nil {
		return
	}
	if p := e.Pointer(); e.Hovering() && !gizmo.Hovered(e) {
		if found := t.finder.at(e, p); len(found) > 0 && !e.IsSelected(found[0].Serial) {
			drape.Outline(e, found[0], widget.White.Alpha(0.45))
		}
	}
	if list := e.Selected(); len(list) > 1 {
		const mostMarked = 2000
		var anchors []terrain.Vec
		for i := 0; i < len(list); i += 1 + len(list)/mostMarked {
			anchors = append(anchors, brushinfo.Anchor(e.Shape(), list[i]))
		}
		for _, sight := range e.Sights(anchors) {
			if sight.Seen {
				drape.Dot(sight.At, 2.5, widget.Highlight)
			}
		}
	}
	gizmo.Draw(e)
}
