package gizmo

import (
	"fmt"
	"math"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/widget"
)

// mostPoints is how many of a spline's points get handles: those nearest the camera along the path.
const mostPoints = 400

func splineHandles(e *editor.Editor, b *brushes.Brush) (list []handle) {
	s, selected := e.Shape(), e.SelectedPoint()
	points := make([]terrain.Vec, len(b.Path))
	for i, p := range b.Path {
		points[i] = s.Point(p.At)
	}
	first := max(0, min(nearestPoint(points, e.Beneath())-mostPoints/2, len(points)-mostPoints))
	sights := e.Sights(points[first:min(first+mostPoints, len(points))])
	var last *editor.Sight
	for k, sight := range sights {
		i, next := first+k, sights[(k+1)%len(sights)]
		// Points that crowd each other get their handles as the camera comes nearer.
		if !sight.Seen || i != selected && last != nil && Apart(last.At, sight.At) < Reach {
			continue
		}
		last = &sights[k]
		list = append(list, pointHandle(e, b, i, sight))
		if (k+1 < len(sights) || b.Closed && len(sights) == len(points)) && next.Seen && Apart(sight.At, next.At) > 5*Reach {
			list = append(list, insertHandle(e, b, i+1, halfway(s, b, points, i)))
		}
	}
	return append(list, shapeHandles(e, b, points)...)
}

func nearestPoint(points []terrain.Vec, to terrain.Vec) (nearest int) {
	for i, p := range points {
		if p.Sub(to).Len() < points[nearest].Sub(to).Len() {
			nearest = i
		}
	}
	return nearest
}

// halfway returns about where the curve is between a point and the next.
func halfway(s *terrain.Shape, b *brushes.Brush, points []terrain.Vec, i int) terrain.Vec {
	at := func(i int) terrain.Vec {
		if b.Closed {
			return points[(i+len(points))%len(points)]
		}
		return points[max(0, min(i, len(points)-1))]
	}
	middle := s.Between(at(i), at(i+1), 0.5)
	if b.Curve == "straight" {
		return middle
	}
	f := s.FrameAt(middle)
	east, north := f.Offset(s.Between(at(i-1), at(i+2), 0.5))
	return f.At(-east/8, -north/8)
}

// shapeHandles size and raise the selected point, or else the whole spline.
func shapeHandles(e *editor.Editor, b *brushes.Brush, points []terrain.Vec) []handle {
	i, height := e.SelectedPoint(), heightOf
	name, scale := "radius", func(b *brushes.Brush, factor float64) string {
		b.Radius = widget.Tidy(b.Radius * factor)
		return "Radius " + widget.Quantity(b.Radius, "m")
	}
	if i == editor.NoPoint {
		i = len(points) / 2
	} else {
		height = func(b *brushes.Brush) *float64 { return b.Path[i].Height }
		name, scale = "width", func(b *brushes.Brush, factor float64) string {
			b.Path[i].Width = min(widget.Tidy(max(b.Path[i].Width, 0.01)*factor), 1000)
			return "Width × " + widget.Quantity(b.Path[i].Width, "")
		}
	}
	foot, f := e.Sight(points[i]), e.Shape().FrameAt(points[i])
	if !foot.Seen {
		return nil
	}
	east, north := f.Offset(points[min(i+1, len(points)-1)])
	behindEast, behindNorth := f.Offset(points[max(i-1, 0)])
	across := math.Atan2(east-behindEast, north-behindNorth)*180/math.Pi + 90
	// Of the two sides, the one nearer the camera is clear of the height handle.
	if math.Cos((across-e.Camera.Heading(e.Shape()))*math.Pi/180) > 0 {
		across += 180
	}
	list := []handle{radiusHandle(e, b, &f, across, b.Radius*b.Path[i].Width, name, scale)}
	list[0].stem = &foot.At
	if height(b) != nil {
		list = append(list, heightHandle(e, b, foot, height))
	}
	return list
}

func pointHandle(e *editor.Editor, b *brushes.Brush, i int, sight editor.Sight) handle {
	h := handle{
		name: fmt.Sprintf("point[%d]", i), caption: fmt.Sprint("Point ", i+1), at: sight.At, color: widget.Highlight,
		click: func() { e.SelectPoint(i) },
		grab:  func(editor.Pointer) *editor.Drag { return dragPoint(e, "Move point", b, i) },
	}
	if i == e.SelectedPoint() {
		h.icon = iconMove
	}
	return h
}

func dragPoint(e *editor.Editor, label string, b *brushes.Brush, i int) *editor.Drag {
	return onGround(adjust(e, label, b, func(b *brushes.Brush, p editor.Pointer) string {
		e.SelectPoint(i)
		b.Path[i].At = p.Place
		return ""
	}))
}

func insertHandle(e *editor.Editor, b *brushes.Brush, i int, point terrain.Vec) handle {
	return handle{
		name: fmt.Sprintf("insert[%d]", i), caption: "Insert a point", at: e.Sight(point).At, color: widget.Ink.Alpha(0.55),
		click: func() { insertPoint(e, b, i, point) },
		grab:  func(editor.Pointer) *editor.Drag { return dragPoint(e, "Insert point", withPoint(e, b, i, point), i) },
	}
}

// withPoint returns a copy of a spline with a new point i. It starts at the ground's height if its neighbour has a height.
func withPoint(e *editor.Editor, b *brushes.Brush, i int, point terrain.Vec) *brushes.Brush {
	b = setting.Clone(b)
	added := b.Path[max(i-1, 0)]
	added.At, added.Dwell = e.Place(point), 0
	if added.Height != nil {
		added.Height = new(widget.Centimetres(e.Height(point)))
	}
	b.Path = slices.Insert(b.Path, i, added)
	return b
}

func insertPoint(e *editor.Editor, b *brushes.Brush, i int, point terrain.Vec) {
	if e.EditBrushes("Add point", []*brushes.Brush{withPoint(e, b, i, point)}, func(*brushes.Brush) {}) {
		e.SelectPoint(i)
	}
}

// AddPoint gives the selected spline a point, where that lengthens it least. It reports whether a spline is selected.
func AddPoint(e *editor.Editor, point terrain.Vec) bool {
	b, s := e.Only(), e.Shape()
	if b == nil || b.Locked || b.At != nil {
		return false
	}
	n := len(b.Path)
	at := func(i int) terrain.Vec { return s.Point(b.Path[i%n].At) }
	best, least := n, math.Inf(1)
	for i := n; i >= 0; i-- {
		var longer float64
		if !b.Closed && (i == 0 || i == n) {
			longer = s.Distance(at(max(i-1, 0)), point)
		} else {
			longer = s.Distance(at(i+n-1), point) + s.Distance(point, at(i)) - s.Distance(at(i+n-1), at(i))
		}
		if longer < least {
			best, least = i, longer
		}
	}
	insertPoint(e, b, best, point)
	return true
}

// RemovePoint deletes a point of the selected spline, unless it is the only one. It reports whether it did.
func RemovePoint(e *editor.Editor, i int) bool {
	b := e.Only()
	if b == nil || b.Locked || i == editor.NoPoint || len(b.Path) < 2 {
		return false
	}
	e.EditBrushes("Delete point of "+brushinfo.Title(b), []*brushes.Brush{b}, func(b *brushes.Brush) {
		if b.Path = slices.Delete(b.Path, i, i+1); len(b.Path) < 3 {
			b.Closed, b.Filled = false, false
		}
	})
	e.SelectPoint(max(i-1, 0))
	return true
}
