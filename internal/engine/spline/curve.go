// Package spline turns a brush's path into a polyline on the surface, and evaluates the brush's influence along it.
//
// tessellate.go makes the vertices and profile.go their widths, strengths and heights. evaluate.go covers points with
// an ordinary spline, stroke.go with a freehand stroke, and fill.go with the inside of a closed one.
package spline

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/coverage"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// Curve is a tessellated spline with its brush's falloff and mask. It is immutable.
type Curve struct {
	style
	shape    *terrain.Shape
	falloff  coverage.Falloff
	mask     *coverage.Mask // nil without a texture
	vertices []Vertex
	segments []segment // segment i runs from vertex i to vertex i + 1

	// bvh is a bounding volume hierarchy over the segments and their reach, laid out as a binary heap: sphere 1 holds
	// the whole curve, and the children of sphere n are 2n and 2n + 1.
	bvh             []terrain.Ball
	runs            []run        // of the upper nodes, on a long curve only
	bounds          terrain.Ball // also holds the inside, when that is filled
	maxReach        float64      // metres
	insideHalfWidth float64
	// coreRadius is how far from the curve the influence is the same as on a uniform inside, in metres. It may be 0.
	coreRadius float64

	// oddOutside inverts the even-odd rule. It is set when the far end of the test rays lies in the filled side.
	oddOutside bool
	// uniform is set when every vertex has the same strength and height, so that the inside needs no nearest point.
	uniform bool
	// nearestWins is set when the influence depends only on the distance from the curve.
	nearestWins bool
	sloping     bool
}

// New tessellates a brush's path, which is two or more points from MergeRepeats.
func New(b *brushes.Brush, path []brushes.PathPoint, falloff coverage.Falloff, mask *coverage.Mask, shape *terrain.Shape) *Curve {
	c := newCurve(Tessellate(b, path, shape), styleOf(b, len(path)), falloff, mask, shape)
	c.chooseInside()
	return c
}

// Vertices returns the polyline, for reading only. A closed curve ends with its first vertex again.
func (c *Curve) Vertices() []Vertex { return c.vertices }

// Bounds returns a sphere outside which the curve has no influence.
func (c *Curve) Bounds() terrain.Ball { return c.bounds }

// MaxReach returns the farthest that influence runs from the polyline, in metres.
func (c *Curve) MaxReach() float64 { return c.maxReach }

// Middle returns the point under the centre of the polyline's bounding sphere.
func (c *Curve) Middle() terrain.Vec {
	middle, _ := c.shape.Drop(c.bvh[1].Center)
	return middle
}

// InsideHalfWidth returns about the metres from the middle of a filled curve's inside to the curve, or 0 if it is not filled.
func (c *Curve) InsideHalfWidth() float64 { return c.insideHalfWidth }

// Sloping reports whether the vertices differ in height.
func (c *Curve) Sloping() bool { return c.sloping }

// Accumulates reports whether it is a freehand stroke.
func (c *Curve) Accumulates() bool { return c.accumulate }

type style struct {
	closed, filled, accumulate bool
	endFalloff                 float64
}

func styleOf(b *brushes.Brush, points int) style {
	s := style{closed: b.Closed && points > 2, endFalloff: b.EndFalloff}
	s.filled = s.closed && b.Filled
	s.accumulate = b.Accumulate && !s.filled
	if s.closed {
		s.endFalloff = 0
	}
	return s
}

// Vertex is a point of the polyline, with the path's values there.
type Vertex struct {
	Point                          terrain.Vec
	Along                          float64 // metres from the start of the curve
	Width, Strength, Height, Dwell float64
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

// project returns how far along from the segment's start a point lies, and how far to its right.
func (s *segment) project(point terrain.Vec) (along, across float64) {
	along, across = s.frame.Track(point, s.east, s.north)
	return along + float64(s.length*0.5), across
}

// projectAll is project for a block of points, to within rounding.
func (s *segment) projectAll(points shapes.Points, along, across *[batch.BlockSize]float64) {
	s.frame.Tracks(points, s.east, s.north, along[:], across[:])
	for i := range along[:len(points.X)] {
		along[i] += float64(s.length * 0.5)
	}
}

// projectBall projects a ball's centre, and gives how far the projection of any point in it may differ. Far round a
// curved world the map stretches and wraps, and that has no bound.
func (s *segment) projectBall(b terrain.Ball, shape *terrain.Shape) (along, across, tolerance float64) {
	along, across = s.project(b.Center)
	if b.Center.Sub(s.frame.Origin).Len()+b.Radius > shape.Radius()/2 && shapes.Of(shape).Wraps() {
		return along, across, math.Inf(1)
	}
	return along, across, coverage.Padded(float64(1.5 * b.Radius))
}

// mayCross reports false only when the segment, and its chord, stay out of a ball.
func (s *segment) mayCross(b terrain.Ball, shape *terrain.Shape) bool {
	sag := float64(s.length * s.length / shape.Radius())
	if !s.ball(sag).Touches(b) {
		return false
	}
	_, across, tolerance := s.projectBall(b, shape)
	return math.Abs(across) <= tolerance+sag
}

// ball holds every point within a reach of the segment.
func (s *segment) ball(reach float64) terrain.Ball {
	return terrain.Ball{Center: s.frame.Origin, Radius: coverage.Padded(float64(s.length*0.5) + reach)}
}

// minWidth keeps a mask's phase finite where a path's width falls to 0.
const minWidth = 0.01

// shortCurve is the most segments for which runs would save nothing.
const shortCurve = 256

func newCurve(vertices []Vertex, style style, falloff coverage.Falloff, mask *coverage.Mask, shape *terrain.Shape) *Curve {
	n := len(vertices) - 1
	c := &Curve{style: style, shape: shape, falloff: falloff, mask: mask, vertices: vertices, segments: make([]segment, n)}
	phase := 0.0
	for i := range c.segments {
		c.segments[i] = newSegment(vertices[i].Point, vertices[i+1].Point, shape)
		c.segments[i].phase = phase
		phase += c.segments[i].length / c.meanWidth(i)
	}
	c.bvh = make([]terrain.Ball, 2<<bits.Len(uint(n-1)))
	c.bound(c.root())
	if n > shortCurve && !c.accumulate {
		c.runs = make([]run, len(c.bvh)/segmentsPerRun)
		c.boundRun(c.root())
	}
	c.bounds = c.bvh[1]
	c.sloping = slices.ContainsFunc(vertices, func(v Vertex) bool { return v.Height != vertices[0].Height })
	c.uniform = !slices.ContainsFunc(vertices, func(v Vertex) bool {
		return v.Strength != vertices[0].Strength || v.Height != vertices[0].Height
	})
	if c.uniform && mask == nil && c.endFalloff == 0 {
		narrowest := slices.MinFunc(vertices, func(a, b Vertex) int { return cmp.Compare(a.Width, b.Width) })
		c.coreRadius = falloff.InnerRatio * falloff.Radius * narrowest.Width
		c.nearestWins = hasOneWidth(vertices)
	}
	if c.filled {
		c.insideHalfWidth = c.measureInside()
	}
	if c.filled && c.isLarge() {
		c.bounds = terrain.Ball{Radius: coverage.Padded(shape.Radius() + shape.Length())}
	}
	return c
}

func (c *Curve) meanWidth(segment int) float64 {
	return max((c.vertices[segment].Width+c.vertices[segment+1].Width)*0.5, minWidth)
}

// reachOf returns the farthest that influence runs from a segment, in metres.
func (c *Curve) reachOf(segment int) float64 {
	return c.falloff.Reach(max(c.vertices[segment].Width, c.vertices[segment+1].Width))
}

// bvhNode is a node of the hierarchy: the index of its sphere, and the segments under it.
type bvhNode struct{ ball, from, to int }

func (c *Curve) root() bvhNode    { return bvhNode{1, 0, len(c.segments)} }
func (node bvhNode) isLeaf() bool { return node.to-node.from == 1 }

func (node bvhNode) children() (first, second bvhNode) {
	middle := (node.from + node.to) / 2
	return bvhNode{2 * node.ball, node.from, middle}, bvhNode{2*node.ball + 1, middle, node.to}
}

func (c *Curve) bound(node bvhNode) terrain.Ball {
	if node.isLeaf() {
		reach := c.reachOf(node.from)
		c.maxReach = max(c.maxReach, reach)
		c.bvh[node.ball] = c.segments[node.from].ball(reach)
	} else {
		first, second := node.children()
		c.bvh[node.ball] = c.bound(first).Union(c.bound(second))
	}
	return c.bvh[node.ball]
}

// appendNear appends, in rising order, the segments under a node that can reach a ball.
func (c *Curve) appendNear(dst []int32, node bvhNode, ball terrain.Ball) []int32 {
	if !c.bvh[node.ball].Touches(ball) {
		return dst
	}
	if node.isLeaf() {
		return append(dst, int32(node.from))
	}
	first, second := node.children()
	return c.appendNear(c.appendNear(dst, first, ball), second, ball)
}

// Touches reports false only when the curve has no influence in a ball that touches its Bounds.
func (c *Curve) Touches(ball terrain.Ball) bool { return c.filled || c.nodeTouches(c.root(), ball) }

func (c *Curve) nodeTouches(node bvhNode, ball terrain.Ball) bool {
	if !c.bvh[node.ball].Touches(ball) {
		return false
	}
	first, second := node.children()
	return node.isLeaf() || c.nodeTouches(first, ball) || c.nodeTouches(second, ball)
}

// AppendTightBounds appends spheres round runs of segments, each about as long as the curve is wide, for the
// spatial index. They reach a margin, in metres, beyond its influence.
func (c *Curve) AppendTightBounds(dst []terrain.Ball, margin float64) []terrain.Ball {
	if c.filled {
		return append(dst, terrain.Ball{Center: c.bounds.Center, Radius: c.bounds.Radius + margin})
	}
	const maxParts = 1 << 12
	var visit func(node bvhNode)
	visit = func(node bvhNode) {
		if ball := c.bvh[node.ball]; node.isLeaf() || ball.Radius <= 2*c.maxReach+margin || node.ball >= maxParts {
			dst = append(dst, terrain.Ball{Center: ball.Center, Radius: ball.Radius + margin})
			return
		}
		first, second := node.children()
		visit(first)
		visit(second)
	}
	visit(c.root())
	return dst
}
