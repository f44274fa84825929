package gizmo

import (
	"math"
	"strings"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/format"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/screen"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/tool"
	"example.com/planetview/ui/internal/viewport"
)

// This file has the radius and height handles, which stamps and splines share.

const (
	iconMove   style.Icon = "L 12 2 12 22; L 2 12 22 12; L 9 5 12 2 15 5; L 9 19 12 22 15 19; L 5 9 2 12 5 15; L 19 9 22 12 19 15"
	iconRadius style.Icon = "L 3 12 21 12; L 8 7 3 12 8 17; L 16 7 21 12 16 17"
	iconHeight style.Icon = "L 12 3 12 21; L 7 8 12 3 17 8; L 7 16 12 21 17 16"

	heightColor   style.Color = 0x7fc0ffff
	rotationColor style.Color = 0x9be08aff
)

// projectPolar projects the ground at a bearing (degrees clockwise from north) and a distance (metres) from a frame's
// origin.
func (g Gizmo) projectPolar(f *terrain.Frame, bearing, distance float64) viewport.Projection {
	sin, cos := math.Sincos(bearing * math.Pi / 180)
	return g.view.Project(f.At(distance*sin, distance*cos))
}

// pixelOnRing places a handle at a bearing and a distance from a frame's origin, but at least minDp from it on screen,
// and moved inward until it is within the viewport. If no distance will do, the result is off screen.
func (g Gizmo) pixelOnRing(f *terrain.Frame, bearing, distance, minDp float64) screen.Point {
	v := g.view
	least := v.PixelSize(v.Project(f.Origin).Position.Sub(v.Camera.Eye).Len()) * minDp * float64(v.Scale)
	bounds := v.Rect.Inset(v.Scale.Px(GrabRadius), v.Scale.Px(GrabRadius))
	for distance = max(distance, least); distance >= least && distance > 0; distance *= 0.9 {
		if at := g.projectPolar(f, bearing, distance); at.Visible && bounds.Contains(at.Pixel) {
			return at.Pixel
		}
	}
	return screen.Point{X: -1, Y: -1}
}

// scaleFunc multiplies a size of a brush by a factor, and returns a caption.
type scaleFunc func(b *brushes.Brush, factor float64) string

func scaleRadius(b *brushes.Brush, factor float64) string {
	b.Radius = format.RoundSignificant(b.Radius * factor)
	return "Radius " + format.Quantity(b.Radius, "m")
}

// scaleHandle scales a size by the pointer's distance from a frame's origin, over that distance at the press.
func (g Gizmo) scaleHandle(b *brushes.Brush, f *terrain.Frame, bearing, radius float64, name string, scale scaleFunc) handle {
	return handle{
		name: name, caption: "Size", pixel: g.pixelOnRing(f, bearing, radius, 26), icon: iconRadius, color: style.Highlight,
		press: func(from tool.Pointer) *tool.Drag {
			s, start := g.session.Shape(), radius
			if from.OnGround {
				start = s.Distance(f.Origin, from.Point)
			}
			return onGround(g.editDrag("Change "+name, b, func(b *brushes.Brush, p tool.Pointer) string {
				return scale(b, max(s.Distance(f.Origin, p.Point)/max(start, 1e-6), 0.01))
			}))
		},
	}
}

// heightSetting returns the setting that a brush's height handle changes, or nil if it has no such handle.
func heightSetting(b *brushes.Brush) *float64 {
	switch {
	case b.WaterLevel != nil:
		return b.WaterLevel
	case brushinfo.HasOperation(b, brushes.Add, brushes.Subtract):
		return &b.HeightDelta
	case brushinfo.HasOperation(b, brushes.Flatten):
		return &b.FlattenHeight
	}
	return nil
}

// heightHandles returns the handle for the height of a whole brush, or for the depth of a river or a lake, if it has one.
func (g Gizmo) heightHandles(b *brushes.Brush, base viewport.Projection) []handle {
	switch {
	case brushinfo.HasOperation(b, brushes.River, brushes.Lake) && b.WaterLevel == nil:
		return []handle{g.verticalHandle(b, base, "Depth", func(b *brushes.Brush, rise, step float64) float64 {
			b.Depth = new(min(max(format.RoundToStep(b.WaterDepth()-rise, step), 0), 1e4))
			return *b.Depth
		})}
	case heightSetting(b) == nil:
		return nil
	}
	return []handle{g.verticalHandle(b, base, "Height", func(b *brushes.Brush, rise, step float64) float64 {
		h := heightSetting(b)
		if h == &b.HeightDelta && b.Operation == brushes.Subtract {
			*h = max(0, format.RoundToStep(math.Abs(*h)-rise, step))
		} else {
			*h = format.RoundToStep(*h+rise, step)
		}
		return *h
	})}
}

// pointHeightHandles returns the handle for the height of a spline's point, if it has one. On a road it pins the point.
func (g Gizmo) pointHeightHandles(b *brushes.Brush, i int, base viewport.Projection) []handle {
	var start float64
	switch p := b.Path[i]; {
	case p.Height != nil:
		start = *p.Height
	case !brushinfo.HasOperation(b, brushes.Road):
		return nil
	case b.HeightReference != brushes.FromGround:
		start = g.session.Height(g.session.Shape().Point(p.At))
	}
	return []handle{g.verticalHandle(b, base, "Height", func(b *brushes.Brush, rise, step float64) float64 {
		b.Path[i].Height = new(format.RoundToStep(start+rise, step))
		return *b.Path[i].Height
	})}
}

// verticalHandle is a riseHandle for a brush. raise applies the rise, and returns the metres to show.
func (g Gizmo) verticalHandle(b *brushes.Brush, base viewport.Projection, noun string, raise func(b *brushes.Brush, rise, step float64) float64) handle {
	return g.riseHandle(base, noun, func(label string, follow func(tool.Pointer) (rise, step float64)) *tool.Drag {
		return g.editDrag(label, b, func(b *brushes.Brush, p tool.Pointer) string {
			rise, step := follow(p)
			return noun + " " + format.Quantity(raise(b, rise, step), "m")
		})
	})
}

// riseHandle stands above a position. Each pixel that it is dragged up is a step of the metres that a pixel spans there,
// or a tenth of that with Shift. The drag that start makes calls follow once a move, for the rise since the press.
func (g Gizmo) riseHandle(base viewport.Projection, noun string, start func(label string, follow func(tool.Pointer) (rise, step float64)) *tool.Drag) handle {
	name := strings.ToLower(noun)
	return handle{
		name: name, caption: noun + "; Shift is finer", icon: iconHeight, color: heightColor,
		pixel: base.Pixel.Minus(g.view.Scale.Offset(0, 52)), stem: &base.Pixel,
		press: func(from tool.Pointer) *tool.Drag {
			pixelSize, lastY, rise := g.view.PixelSize(base.Position.Sub(g.view.Camera.Eye).Len()), from.Pixel.Y, 0.0
			return start("Change "+name, func(p tool.Pointer) (float64, float64) {
				step := pixelSize
				if p.Mods.Has(input.Shift) {
					step /= 10
				}
				rise, lastY = rise+float64(lastY-p.Pixel.Y)*step, p.Pixel.Y
				return rise, step
			})
		},
	}
}
