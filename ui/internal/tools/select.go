package tools

import (
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/gizmo"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/overlay"
	"example.com/planetview/ui/internal/screen"
	"example.com/planetview/ui/internal/selection"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/tool"
)

// Select selects brushes and drags them or their gizmo's handles.
var Select = &tool.Tool{
	Name: "select", Label: "Select", Icon: style.IconSelect, Shortcut: "V", Group: selectGroup, ReadOnly: true,
	Hint: "Drag orbits  ·  Wheel zooms  ·  Right button and WASD fly  ·  Click selects  ·  Shift+drag boxes  ·  F1 for more",
	New: func(c *tool.Context) tool.Handler {
		return &selector{Context: c, gizmo: gizmo.New(c), picker: brushPicker{session: c.Session, view: c.Viewport}}
	},
}

type selector struct {
	tool.Base
	*tool.Context
	gizmo  gizmo.Gizmo
	picker brushPicker
}

func (t *selector) Press(p tool.Pointer) *tool.Drag {
	if t.Session.Doc == nil {
		return nil
	}
	if p.Mods.Has(input.Shift) {
		return t.boxSelect(p.Pixel)
	}
	if d := t.gizmo.Press(p); d != nil {
		return d
	}
	// A selected brush that fills the view must not take every drag from the camera.
	maxSize := t.Viewport.PixelSize(p.Distance) * float64(t.Viewport.Rect.Size().Y) / 2
	if slices.ContainsFunc(t.picker.pick(p.Hit), func(b *brushes.Brush) bool { return t.Selection.Has(b.Serial) && t.picker.size(b) < maxSize }) {
		return t.gizmo.Move(p)
	}
	return nil
}

// boxSelect returns the drag that adds the brushes within a rectangle to the selection.
func (t *selector) boxSelect(corner screen.Point) *tool.Drag {
	return &tool.Drag{
		Draw: func(o *overlay.Painter, p tool.Pointer) {
			o.Box(screen.Span(corner, p.Pixel), style.Accent.Alpha(0.2), style.White)
		},
		Release: func(p tool.Pointer) {
			t.Selection.SetBrushes(slices.Concat(t.Selection.Brushes(), t.picker.pickRect(screen.Span(corner, p.Pixel))))
		},
	}
}

func (t *selector) Click(p tool.Pointer) {
	if p.Mods.Has(input.Ctrl) && p.OnGround && t.gizmo.AddPoint(p.Point) || p.Mods == 0 && t.gizmo.Click(p) {
		return
	}
	if other := t.Viewport.PickPlanet(p.Pixel); other != nil && !p.OnGround {
		if p.Double {
			t.FlyToPlanet(other)
		} else {
			t.Notices.ShowToast("Double click to fly to " + other.Snapshot().Settings().Name)
		}
		return
	}
	hits := t.picker.pick(p.Hit)
	switch {
	case p.Mods.Has(input.Shift|input.Ctrl) && len(hits) > 0:
		t.Selection.Toggle(hits[0].Serial)
	case p.Mods != 0:
	case len(hits) == 0:
		t.Selection.Clear()
	default: // repeated clicks cycle through overlapping brushes
		t.Selection.Set(hits[(slices.Index(hits, t.Selection.Single())+1)%len(hits)].Serial)
	}
}

func (t *selector) Key(key input.Shortcut) bool {
	if key == "Esc" && t.Selection.Point() != selection.NoPoint {
		t.Selection.SetPoint(selection.NoPoint)
		return true
	}
	return t.gizmo.Key(key)
}

func (t *selector) Draw(o *overlay.Painter, p tool.Pointer) {
	if p.Hovering && !t.gizmo.Hovered(p) {
		if hits := t.picker.pick(p.Hit); len(hits) > 0 && !t.Selection.Has(hits[0].Serial) {
			o.Outline(hits[0], style.White.Alpha(0.45))
		}
	}
	if list := t.Selection.Brushes(); len(list) > 1 {
		const maxDots = 2000
		var anchors []terrain.Vec
		for i := 0; i < len(list); i += 1 + len(list)/maxDots {
			anchors = append(anchors, brushinfo.Anchor(t.Session.Shape(), list[i]))
		}
		o.Dots(anchors, 2.5, style.Highlight)
	}
	t.gizmo.Draw(o, p)
}
