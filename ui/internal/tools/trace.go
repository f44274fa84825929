package tools

import (
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/gizmo"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/overlay"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/tool"
)

// trace returns the drag that draws a line or a closed outline freehand. It edits nothing itself: on release it gives done
// the points, which are evenly spaced on the screen.
func trace(c *tool.Context, from tool.Pointer, closed bool, done func(points []terrain.Vec, mods input.Mods)) *tool.Drag {
	const spacing = 24 // dp
	points, last, tip := []terrain.Vec{from.Point}, from.Pixel, from
	return &tool.Drag{
		EveryMove: true,
		Move: func(p tool.Pointer) {
			if !p.OnGround {
				return
			}
			if tip = p; c.Viewport.Scale.Distance(p.Pixel, last) >= spacing {
				points, last = append(points, p.Point), p.Pixel
			}
		},
		Draw: func(o *overlay.Painter, _ tool.Pointer) {
			o.Polyline(append(slices.Clip(points), tip.Point), style.White, 2)
			if closed {
				o.Polyline(overlay.Geodesic(c.Session.Shape(), tip.Point, from.Point, 24), style.White.Alpha(0.4), 1)
			}
		},
		Release: func(p tool.Pointer) {
			switch {
			case closed && c.Viewport.Scale.Distance(last, from.Pixel) < gizmo.GrabRadius: // the last point repeats the first
				points = points[:len(points)-1]
			case closed:
			case len(points) > 1 && c.Viewport.Scale.Distance(last, tip.Pixel) < spacing/2:
				points[len(points)-1] = tip.Point
			default:
				points = append(points, tip.Point)
			}
			done(points, p.Mods)
		},
	}
}

// pathThrough returns a path of full width and strength.
func pathThrough(c *tool.Context, points []terrain.Vec) (path []brushes.PathPoint) {
	for _, point := range points {
		path = append(path, brushes.NewPathPoint(c.Session.RoundedPlace(point)))
	}
	return path
}
