package gizmo

import (
	"math"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/screen"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/tool"
)

func (g Gizmo) stampHandles(b *brushes.Brush) []handle {
	f := g.session.Shape().Frame(*b.At)
	center, right := g.view.Project(f.Origin), g.view.Heading()+90
	if !center.Visible {
		return nil
	}
	list := []handle{
		{name: "move", caption: "Move", pixel: center.Pixel, icon: iconMove, color: style.Highlight, press: g.Move},
		g.scaleHandle(b, &f, right, b.Radius, "radius", scaleRadius),
	}
	inner := g.projectPolar(&f, right+180, b.Radius*b.InnerRatio)
	if inner.Visible && g.view.Scale.Distance(inner.Pixel, center.Pixel) > 2*GrabRadius {
		list = append(list, g.innerRatioHandle(b, f.Origin, inner.Pixel))
	}
	if b.Texture != "" {
		list = append(list, g.rotationHandle(b, &f))
	}
	return append(list, g.heightHandles(b, center)...)
}

func (g Gizmo) innerRatioHandle(b *brushes.Brush, center terrain.Vec, pixel screen.Point) handle {
	return handle{
		name: "inner", caption: "Inner ring", pixel: pixel, color: style.Highlight,
		press: func(tool.Pointer) *tool.Drag {
			return onGround(g.editDrag("Change inner ratio", b, func(b *brushes.Brush, p tool.Pointer) string {
				b.InnerRatio = math.Round(100*min(g.session.Shape().Distance(center, p.Point)/b.Radius, 1)) / 100
				return "Inner ratio " + format.Quantity(b.InnerRatio, "")
			}))
		},
	}
}

func (g Gizmo) rotationHandle(b *brushes.Brush, f *terrain.Frame) handle {
	const corner = 225 // the bearing of the image's lower left corner, which is clear of the other handles when north is up
	bearing := func(p tool.Pointer) float64 { return math.Atan2(f.Offset(p.Point)) * 180 / math.Pi }
	return handle{
		name: "rotation", caption: "Turn; Ctrl snaps", icon: style.IconReset, color: rotationColor,
		pixel: g.pixelOnRing(f, b.TextureRotation+corner, 1.12*b.Radius, 48),
		press: func(from tool.Pointer) *tool.Drag {
			start := b.TextureRotation + corner
			if from.OnGround {
				start = bearing(from)
			}
			return onGround(g.editDrag("Turn brush", b, func(b *brushes.Brush, p tool.Pointer) string {
				step := 1.0
				if p.Mods.Has(input.Ctrl) {
					step = 15
				}
				b.TextureRotation = WrapDegrees(step * math.Round((b.TextureRotation+bearing(p)-start)/step))
				return "Rotation " + format.Quantity(b.TextureRotation, "°")
			}))
		},
	}
}

// WrapDegrees returns the equivalent angle in 0..360.
func WrapDegrees(degrees float64) float64 { return degrees - 360*math.Floor(degrees/360) }
