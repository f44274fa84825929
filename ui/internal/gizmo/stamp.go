package gizmo

import (
	"math"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/widget"
)

// The faces of handles.
const (
	iconMove   widget.Icon = "L 12 2 12 22; L 2 12 22 12; L 9 5 12 2 15 5; L 9 19 12 22 15 19; L 5 9 2 12 5 15; L 19 9 22 12 19 15"
	iconRadius widget.Icon = "L 3 12 21 12; L 8 7 3 12 8 17; L 16 7 21 12 16 17"
	iconHeight widget.Icon = "L 12 3 12 21; L 7 8 12 3 17 8; L 7 16 12 21 17 16"

	heightColor widget.Color = 0x7fc0ffff
	turnColor   widget.Color = 0x9be08aff
)

func stampHandles(e *editor.Editor, b *brushes.Brush) []handle {
	f := e.Shape().Frame(*b.At)
	centre := e.Sight(f.Origin)
	if !centre.Seen {
		return nil
	}
	list := []handle{{
		name: "move", caption: "Move", at: centre.At, icon: iconMove, color: widget.Highlight,
		grab: func(p editor.Pointer) *editor.Drag { return Move(e, p) },
	}}
	right := e.Camera.Heading(e.Shape()) + 90
	list = append(list, radiusHandle(e, b, &f, right, b.Radius, "radius", func(b *brushes.Brush, factor float64) string {
		b.Radius = widget.Tidy(b.Radius * factor)
		return "Radius " + widget.Quantity(b.Radius, "m")
	}))
	if inner := rim(e, &f, right+180, b.Radius*b.InnerRatio); inner.Seen && Apart(inner.At, centre.At) > 2*Reach {
		list = append(list, handle{
			name: "inner", caption: "Inner ring", at: inner.At, color: widget.Highlight,
			grab: func(editor.Pointer) *editor.Drag {
				return onGround(adjust(e, "Change inner ratio", b, func(b *brushes.Brush, p editor.Pointer) string {
					b.InnerRatio = math.Round(100*min(e.Shape().Distance(f.Origin, p.Point)/b.Radius, 1)) / 100
					return "Inner ratio " + widget.Quantity(b.InnerRatio, "")
				}))
			},
		})
	}
	if b.Texture != "" {
		list = append(list, turnHandle(e, b, &f))
	}
	if height := heightOf(b); height != nil {
		list = append(list, heightHandle(e, b, centre, heightOf))
	}
	return list
}

// rim is where the ground is seen at a bearing and a distance from a frame's origin.
func rim(e *editor.Editor, f *terrain.Frame, bearing, distance float64) editor.Sight {
	sin, cos := math.Sincos(bearing * math.Pi / 180)
	return e.Sight(f.At(distance*sin, distance*cos))
}

// onRing returns where a handle goes: on its ring, but so many pixels clear of the centre, and within the viewport.
func onRing(e *editor.Editor, f *terrain.Frame, bearing, distance, pixels float64) imgui.Vec2 {
	least := e.PixelSize(e.Sight(f.Origin).Position.Sub(e.Camera.Eye).Len()) * pixels * float64(widget.Scale())
	room := e.Viewport.Inset(widget.Px(Reach), widget.Px(Reach))
	for distance = max(distance, least); distance >= least && distance > 0; distance *= 0.9 {
		if sight := rim(e, f, bearing, distance); sight.Seen && room.Contains(sight.At) {
			return sight.At
		}
	}
	return imgui.Vec2{X: -1, Y: -1}
}

// radiusHandle scales something by how much farther from a frame's origin the pointer has gone.
func radiusHandle(e *editor.Editor, b *brushes.Brush, f *terrain.Frame, bearing, radius float64, name string, scale func(*brushes.Brush, float64) string) handle {
	return handle{
		name: name, caption: "Size", at: onRing(e, f, bearing, radius, 26), icon: iconRadius, color: widget.Highlight,
		grab: func(from editor.Pointer) *editor.Drag {
			start := radius
			if from.OnGround {
				start = e.Shape().Distance(f.Origin, from.Point)
			}
			return onGround(adjust(e, "Change "+name, b, func(b *brushes.Brush, p editor.Pointer) string {
				return scale(b, max(e.Shape().Distance(f.Origin, p.Point)/max(start, 1e-6), 0.01))
			}))
		},
	}
}

func turnHandle(e *editor.Editor, b *brushes.Brush, f *terrain.Frame) handle {
	// It stands off the image's lower left corner, clear of the other handles when north is up.
	const corner = 225
	bearing := func(p editor.Pointer) float64 { return math.Atan2(f.Offset(p.Point)) * 180 / math.Pi }
	return handle{
		name: "rotation", caption: "Turn; Ctrl snaps", icon: widget.IconReset, color: turnColor,
		at: onRing(e, f, b.TextureRotation+corner, 1.12*b.Radius, 48),
		grab: func(from editor.Pointer) *editor.Drag {
			start := b.TextureRotation + corner
			if from.OnGround {
				start = bearing(from)
			}
			return onGround(adjust(e, "Turn brush", b, func(b *brushes.Brush, p editor.Pointer) string {
				step := 1.0
				if p.Mods.Has(input.Ctrl) {
					step = 15
				}
				b.TextureRotation = Wrap(step * math.Round((b.TextureRotation+bearing(p)-start)/step))
				return "Rotation " + widget.Quantity(b.TextureRotation, "°")
			}))
		},
	}
}

// Wrap brings an angle within 0..360°.
func Wrap(degrees float64) float64 { return degrees - 360*math.Floor(degrees/360) }

// heightOf returns the setting that a brush's height handle changes, or nil.
func heightOf(b *brushes.Brush) *float64 {
	switch {
	case b.WaterLevel != nil:
		return b.WaterLevel
	case brushinfo.Does(b, brushes.Add, brushes.Subtract):
		return &b.HeightDelta
	case brushinfo.Does(b, brushes.Flatten):
		return &b.FlattenHeight
	}
	return nil
}

// heightHandle stands over the ground, and changes a height by as much as the pointer rises on the screen.
func heightHandle(e *editor.Editor, b *brushes.Brush, foot editor.Sight, height func(*brushes.Brush) *float64) handle {
	return handle{
		name: "height", caption: "Height; Shift is finer", at: foot.At.Minus(widget.Size(0, 52)), stem: &foot.At, icon: iconHeight, color: heightColor,
		grab: func(from editor.Pointer) *editor.Drag {
			pixel, last, rise := e.PixelSize(foot.Position.Sub(e.Camera.Eye).Len()), from.At.Y, 0.0
			return adjust(e, "Change height", b, func(b *brushes.Brush, p editor.Pointer) string {
				step := pixel
				if p.Mods.Has(input.Shift) {
					step /= 10
				}
				rise, last = rise+float64(last-p.At.Y)*step, p.At.Y
				h := height(b)
				if h == &b.HeightDelta && b.Operation == brushes.Subtract {
					*h = max(0, widget.RoundTo(math.Abs(*h)-rise, step))
				} else {
					*h = widget.RoundTo(*h+rise, step)
				}
				return "Height " + widget.Quantity(*h, "m")
			})
		},
	}
}
