// Package gizmo is the handles of the selected brush: to move, size, turn and raise it, and to edit a spline's points.
package gizmo

import (
	"math"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/brushes"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/drape"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/widget"
)

// handle is a knob over the viewport.
type handle struct {
	name    string // it is placed as "gizmo." + name
	caption string
	at      imgui.Vec2
	stem    *imgui.Vec2 // where a line to it starts
	icon    widget.Icon // without one it is a small dot
	color   widget.Color
	grab    func(editor.Pointer) *editor.Drag
	click   func() // may be nil
}

func handles(e *editor.Editor) (list []handle) {
	b := e.Only()
	if b == nil || b.Locked {
		return nil
	}
	all := stampHandles
	if b.At == nil {
		all = splineHandles
	}
	for _, h := range all(e, b) {
		if e.Viewport.Contains(h.at) {
			list = append(list, h)
		}
	}
	return list
}

// Apart returns the distance between two pixels, in designed pixels.
func Apart(a, b imgui.Vec2) float64 {
	return math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)) / float64(widget.Scale())
}

// Reach is how near, in designed pixels, the pointer must be to take a handle.
const Reach = 11

func nearest(list []handle, at imgui.Vec2) (found *handle) {
	least := float64(Reach)
	for i := range list {
		if d := Apart(list[i].at, at); d < least {
			found, least = &list[i], d
		}
	}
	return found
}

// Hovered reports whether the pointer is on a handle.
func Hovered(e *editor.Editor) bool { return nearest(handles(e), e.Pointer().At) != nil }

// Press returns the drag of the handle at the pointer, or nil.
func Press(e *editor.Editor, p editor.Pointer) *editor.Drag {
	if h := nearest(handles(e), p.At); h != nil {
		return h.grab(p)
	}
	return nil
}

// Click reports whether a handle at the pointer has used a click.
func Click(e *editor.Editor, p editor.Pointer) bool {
	h := nearest(handles(e), p.At)
	if h == nil || h.click == nil {
		return false
	}
	h.click()
	return true
}

// Draw shows the selected brushes on the ground, and the handles if there is only one.
func Draw(e *editor.Editor) {
	const mostOutlined = 40
	if b := e.Only(); b != nil {
		drape.Brush(e, b, widget.Highlight)
	} else {
		for _, b := range e.Selected()[:min(len(e.Selected()), mostOutlined)] {
			drape.Outline(e, b, widget.Highlight)
		}
	}
	list := handles(e)
	var hovered *handle
	if e.Hovering() {
		hovered = nearest(list, e.Pointer().At)
	}
	for _, h := range list {
		if h.stem != nil {
			imgui.WindowDrawList().AddLineV(*h.stem, h.at, h.color.Alpha(0.8).Packed(), widget.Px(1))
		}
	}
	for i := range list {
		list[i].draw(hovered == &list[i])
	}
	if hovered != nil {
		imgui.SetMouseCursor(imgui.MouseCursorHand)
		drape.Caption(hovered.at, hovered.caption)
	}
}

func (h *handle) draw(hovered bool) {
	r := widget.Rect{Min: h.at, Max: h.at}.Inset(-widget.Px(8), -widget.Px(8))
	widget.Place("gizmo."+h.name, r)
	radius, color := float32(4.5), h.color
	if h.icon != "" {
		radius = 8
	}
	if hovered {
		radius, color = radius+1, widget.White
	}
	drape.Dot(h.at, radius, color)
	if h.icon != "" {
		r.Icon(h.icon, 13, widget.Black)
	}
}

// adjust returns a drag that changes a brush, each time from what it was at the press. Change returns a caption.
func adjust(e *editor.Editor, label string, b *brushes.Brush, change func(*brushes.Brush, editor.Pointer) string) *editor.Drag {
	var caption string
	return &editor.Drag{
		Move: func(p editor.Pointer) {
			e.EditBrushes(label, []*brushes.Brush{b}, func(b *brushes.Brush) { caption = change(b, p) })
		},
		Draw: func() {
			if caption != "" {
				drape.Caption(e.Pointer().At, caption)
			}
		},
	}
}

// onGround has a drag wait while the pointer is in the sky.
func onGround(d *editor.Drag) *editor.Drag {
	move := d.Move
	d.Move = func(p editor.Pointer) {
		if p.OnGround {
			move(p)
		}
	}
	return d
}

// Move returns a drag that carries the selected brushes over the ground, or nil if it cannot.
func Move(e *editor.Editor, from editor.Pointer) *editor.Drag {
	list, s := e.Unlocked(), e.Shape()
	if len(list) == 0 || !from.OnGround {
		return nil
	}
	start, label := s.FrameAt(from.Point), "Move "+brushinfo.Count(len(list), "brush")
	return onGround(&editor.Drag{Move: func(p editor.Pointer) {
		end := s.FrameAt(p.Point)
		e.EditBrushes(label, list, func(b *brushes.Brush) {
			if b.At != nil {
				*b.At = e.Place(end.At(start.Offset(s.Point(*b.At))))
			}
			for i := range b.Path {
				b.Path[i].At = e.Place(end.At(start.Offset(s.Point(b.Path[i].At))))
			}
		})
	}})
}
