package primitive

import (
	"math"
	"math/bits"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// curve is a flattened spline, with a tree of balls over its segments.
type curve struct {
	curveStyle
	vertices []vertex
	segments []segment // segment i runs from vertex i to vertex i + 1

	// balls is a binary heap: ball 1 holds the whole curve with its reach, and ball n's halves are 2n and 2n + 1.
	balls  []terrain.Ball
	bounds terrain.Ball // also holds the inside, when that is filled
	widest float64      // the longest reach

	// oddOutside is set when the end of the meridians lies in the filled side.
	oddOutside bool
	// even is set when every vertex has the same strength and height, so that the inside needs no nearest point.
	even bool
	// sloping is set when the vertices differ in height.
	sloping bool
}

type curveStyle struct {
	closed, filled, accumulate bool
	endFalloff                 float64
}

func styleOf(b *brushes.Brush, points int) curveStyle {
	s := curveStyle{closed: b.Closed && points > 2, endFalloff: b.EndFalloff}
	s.filled = s.closed && b.Filled
	s.accumulate = b.Accumulate && !s.filled
	if s.closed {
		s.endFalloff = 0
	}
	return s
}

type vertex struct {
	point                          terrain.Vec
	along                          float64 // from the start of the curve
	width, strength, height, dwell float64
}

// segment is the shortest way between two points.
type segment struct {
	frame       shapes.Frame // at its middle, so that on a round world the far side divides evenly between its ends
	east, north float64      // its unit direction there
	length      float64
	phase       float64 // how many widths of curve come before it: a mask's coordinate along the curve
}

func newSegment(from, to terrain.Vec, shape *terrain.Shape) segment {
	s := segment{frame: shapes.NewFrameAt(shape, shape.Between(from, to, 0.5)), north: 1}
	east, north := s.frame.Offset(to)
	if half := exact.Hypot(east, north); half > 0 {
		s.east, s.north, s.length = east/half, north/half, half+half
	}
	return s
}

// track returns how far along from the segment's start a point lies, and how far to its right.
func (s *segment) track(point terrain.Vec) (along, across float64) {
	along, across = s.frame.Track(point, s.east, s.north)
	return along + float64(s.length*0.5), across
}

// tracks is track for a block of points, to within rounding.
func (s *segment) tracks(points shapes.Points, along, across *[batch.BlockSize]float64) {
	s.frame.Tracks(points, s.east, s.north, along[:], across[:])
	for i := range along[:len(points.X)] {
		along[i] += float64(s.length * 0.5)
	}
}

// trackBall tracks a ball's centre, and gives how far the track of any point in it may differ. Far round a curved world
// the map stretches and wraps, and that has no bound.
func (s *segment) trackBall(b terrain.Ball, shape *terrain.Shape) (along, across, spread float64) {
	along, across = s.track(b.Center)
	if b.Center.Sub(s.frame.Origin).Len()+b.Radius > shape.Radius()/2 && shapes.Of(shape).Wraps() {
		return along, across, math.Inf(1)
	}
	return along, across, withSlack(float64(1.5 * b.Radius))
}

// mayCross reports false only when the segment, and its chord, stay out of a ball.
func (s *segment) mayCross(b terrain.Ball, shape *terrain.Shape) bool {
	sag := float64(s.length * s.length / shape.Radius())
	if !s.ball(sag).Touches(b) {
		return false
	}
	_, across, spread := s.trackBall(b, shape)
	return math.Abs(across) <= spread+sag
}

// ball holds every point within a reach of the segment.
func (s *segment) ball(reach float64) terrain.Ball {
	return terrain.Ball{Center: s.frame.Origin, Radius: withSlack(float64(s.length*0.5) + reach)}
}

// narrowest keeps a mask's phase finite where a path's width falls to 0.
const narrowest = 0.01

func newCurve(vertices []vertex, style curveStyle, e *effect, shape *terrain.Shape) *curve {
	n := len(vertices) - 1
	c := &curve{curveStyle: style, vertices: vertices, segments: make([]segment, n)}
	phase := 0.0
	for i := range c.segments {
		c.segments[i] = newSegment(vertices[i].point, vertices[i+1].point, shape)
		c.segments[i].phase = phase
		phase += c.segments[i].length / c.meanWidth(i)
	}
	c.balls = make([]terrain.Ball, 2<<bits.Len(uint(n-1)))
	c.bound(c.root(), e)
	c.bounds = c.balls[1]
	c.sloping = slices.ContainsFunc(vertices, func(v vertex) bool { return v.height != vertices[0].height })
	c.even = !slices.ContainsFunc(vertices, func(v vertex) bool {
		return v.strength != vertices[0].strength || v.height != vertices[0].height
	})
	if c.filled && c.isLarge(shape) {
		c.bounds = terrain.Ball{Radius: withSlack(shape.Radius() + shape.Length())}
	}
	return c
}

func (c *curve) meanWidth(segment int) float64 {
	return max((c.vertices[segment].width+c.vertices[segment+1].width)*0.5, narrowest)
}

// branch is a node of the tree: its ball, and the segments under it.
type branch struct{ ball, from, to int }

func (c *curve) root() branch { return branch{1, 0, len(c.segments)} }
func (b branch) isLeaf() bool { return b.to-b.from == 1 }

func (b branch) halves() (first, second branch) {
	middle := (b.from + b.to) / 2
	return branch{2 * b.ball, b.from, middle}, branch{2*b.ball + 1, middle, b.to}
}

func (c *curve) bound(b branch, e *effect) terrain.Ball {
	if b.isLeaf() {
		reach := e.reach(max(c.vertices[b.from].width, c.vertices[b.to].width))
		c.widest = max(c.widest, reach)
		c.balls[b.ball] = c.segments[b.from].ball(reach)
	} else {
		first, second := b.halves()
		c.balls[b.ball] = c.bound(first, e).Union(c.bound(second, e))
	}
	return c.balls[b.ball]
}

// appendNear appends, in rising order, the segments under a branch that can reach a ball.
func (c *curve) appendNear(dst []int32, b branch, ball terrain.Ball) []int32 {
	if !c.balls[b.ball].Touches(ball) {
		return dst
	}
	if b.isLeaf() {
		return append(dst, int32(b.from))
	}
	first, second := b.halves()
	return c.appendNear(c.appendNear(dst, first, ball), second, ball)
}

func (c *curve) touches(ball terrain.Ball) bool { return c.filled || c.branchTouches(c.root(), ball) }

func (c *curve) branchTouches(b branch, ball terrain.Ball) bool {
	if !c.balls[b.ball].Touches(ball) {
		return false
	}
	first, second := b.halves()
	return b.isLeaf() || c.branchTouches(first, ball) || c.branchTouches(second, ball)
}

// appendParts appends runs of segments, each about as long as the curve is wide, for the spatial index.
func (c *curve) appendParts(dst []terrain.Ball) []terrain.Ball {
	const mostParts = 1 << 12
	var visit func(b branch)
	visit = func(b branch) {
		if ball := c.balls[b.ball]; b.isLeaf() || ball.Radius <= 2*c.widest || b.ball >= mostParts {
			dst = append(dst, ball)
			return
		}
		first, second := b.halves()
		visit(first)
		visit(second)
	}
	visit(c.root())
	return dst
}
