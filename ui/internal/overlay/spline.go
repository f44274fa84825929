package overlay

import (
	"math"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/style"
)

func (o *Painter) spline(b *brushes.Brush, c style.Color) {
	s := o.session.Shape()
	curve := resample(s, brush.Outline(b, s))
	var middle, left, right, start, end []terrain.Vec
	for i, p := range curve {
		f := s.FrameAt(p.Point)
		behindEast, behindNorth := f.Offset(curve[max(i-1, 0)].Point)
		aheadEast, aheadNorth := f.Offset(curve[min(i+1, len(curve)-1)].Point)
		bearing := math.Atan2(aheadEast-behindEast, aheadNorth-behindNorth)
		sin, cos := math.Sincos(bearing)
		middle = append(middle, p.Point)
		left, right = append(left, f.At(-p.Radius*cos, p.Radius*sin)), append(right, f.At(p.Radius*cos, -p.Radius*sin))
		if i == 0 {
			start = arc(&f, p.Radius, bearing+math.Pi/2, bearing+3*math.Pi/2, 16)
		}
		if i == len(curve)-1 {
			end = arc(&f, p.Radius, bearing-math.Pi/2, bearing+math.Pi/2, 16)
		}
	}
	edges := [][]terrain.Vec{left, right, start, end}
	switch {
	case b.Filled && length(s, left) > length(s, right):
		edges = edges[:1]
	case b.Filled:
		edges = edges[1:2]
	case b.Closed:
		edges = edges[:2]
	}
	for _, edge := range edges {
		o.polylines(trimSelfIntersections(curve, edge), c.Alpha(0.6), 1)
	}
	o.Polyline(middle, c, 1.5)
	if brushinfo.HasOperation(b, brushes.River) {
		o.flowArrows(middle, c)
	}
}

// flowArrows draws arrowheads along a line of evenly spaced points, toward its end.
func (o *Painter) flowArrows(line []terrain.Vec, c style.Color) {
	const every, sizeDp = 20, 7
	s := o.session.Shape()
	var arrows [][]terrain.Vec
	for i := every / 2; i < len(line); i += every {
		f := s.FrameAt(line[i])
		size := sizeDp * float64(o.view.Scale) * o.view.PixelSize(o.view.Project(line[i]).Position.Sub(o.view.Camera.Eye).Len())
		east, north := f.Offset(line[i-1])
		if step := math.Hypot(east, north); every*step > 3*size { // otherwise they would run together
			east, north = east*size/step, north*size/step
			arrows = append(arrows, []terrain.Vec{f.At(east+0.7*north, north-0.7*east), line[i], f.At(east-0.7*north, north+0.7*east)})
		}
	}
	o.polylines(arrows, c, 1.5)
}

// trimSelfIntersections splits an offset curve into runs, dropping the points that lie within the spline's own width:
// inside a tight bend, and where the spline crosses itself.
func trimSelfIntersections(curve []brush.CurvePoint, edge []terrain.Vec) (runs [][]terrain.Vec) {
	from := 0
	for i, point := range edge {
		if slices.ContainsFunc(curve, func(p brush.CurvePoint) bool {
			offset := p.Point.Sub(point)
			return offset.Dot(offset) < 0.8*p.Radius*p.Radius
		}) {
			runs, from = append(runs, edge[from:i]), i+1
		}
	}
	return append(runs, edge[from:])
}

func length(s *terrain.Shape, points []terrain.Vec) (sum float64) {
	for i := 1; i < len(points); i++ {
		sum += s.Distance(points[i-1], points[i])
	}
	return sum
}

// resample returns a fixed number of points at equal arc lengths along a curve.
func resample(s *terrain.Shape, curve []brush.CurvePoint) []brush.CurvePoint {
	const steps = 160
	along := make([]float64, len(curve))
	for i := 1; i < len(curve); i++ {
		along[i] = along[i-1] + s.Distance(curve[i-1].Point, curve[i].Point)
	}
	whole := along[len(along)-1]
	if whole == 0 {
		return curve[:1]
	}
	even := make([]brush.CurvePoint, steps+1)
	for k := range even {
		here := whole * float64(k) / steps
		i, _ := slices.BinarySearch(along, here)
		i = max(1, min(i, len(curve)-1))
		a, b, t := curve[i-1], curve[i], (here-along[i-1])/max(along[i]-along[i-1], 1e-12)
		even[k] = brush.CurvePoint{Point: s.Between(a.Point, b.Point, t), Radius: a.Radius + (b.Radius-a.Radius)*t}
	}
	return even
}
