package spline

import (
	"math"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

const (
	// mergeDistance is the distance within which neighbouring points of a path are one.
	mergeDistance = 1e-6
	// vertexBudget bounds a curve however many points and however fine a tolerance it has.
	vertexBudget = 1 << 21
	// maxBend is the most that a segment may bend with the world, in radians, so that its chord stays close to it.
	maxBend = 0.03
)

// MergeRepeats drops each point that lies on the one before it, and adds its dwell to that one.
func MergeRepeats(path []brushes.PathPoint, closed bool, shape *terrain.Shape) []brushes.PathPoint {
	merged := make([]brushes.PathPoint, 0, len(path))
	var previous terrain.Vec
	for i, p := range path {
		point := shape.Point(p.At)
		if i == 0 || point.Sub(previous).Len() > mergeDistance {
			merged, previous = append(merged, p), point
			continue
		}
		kept := &merged[len(merged)-1]
		kept.Dwell += p.Dwell
		if kept.Height == nil {
			kept.Height = p.Height
		}
	}
	if closed && len(merged) > 1 && shape.Point(merged[0].At).Sub(previous).Len() <= mergeDistance {
		merged = merged[:len(merged)-1]
	}
	return merged
}

// Tessellate turns two or more distinct points into a polyline, by recursive de Casteljau subdivision.
// A closed one ends with its first vertex.
func Tessellate(b *brushes.Brush, path []brushes.PathPoint, shape *terrain.Shape) []Vertex {
	closed, smooth := styleOf(b, len(path)).closed, b.Curve != "straight"
	if closed {
		path = append(slices.Clip(path), path[0])
	}
	points := make([]terrain.Vec, len(path))
	for i, p := range path {
		points[i] = shape.Point(p.At)
	}
	t := tessellator{shape: shape, tolerance: b.CurveTolerance, vertices: []Vertex{{Point: points[0]}}}
	maxPieces := maxPiecesPerSpan(len(points))
	var spans []bezier
	if smooth {
		spans = smoothSpans(points, closed, shape)
	}
	knots := make([]int, len(points)) // the vertex of each point
	for i := 1; i < len(points); i++ {
		length := shape.Distance(points[i-1], points[i])
		t.longest = maxPieceLength(b, path[i-1], path[i], length, shape)
		if smooth {
			if len(path) > 2 && hasProfile(path[i-1], path[i]) {
				t.longest = min(t.longest, length/12) // enough pieces for the eased profile
			}
			t.addBezier(spans[i-1], maxPieces)
		} else {
			t.addLine(points[i], maxPieces)
		}
		knots[i] = len(t.vertices) - 1
	}
	setProfiles(t.vertices, knots, path, closed, smooth)
	return t.vertices
}

func maxPiecesPerSpan(points int) int { return max(1, min(4096, vertexBudget/points)) }

// maxPieceLength bounds the pieces between two points. Pieces a few widths long keep the index tight round a thin road.
func maxPieceLength(b *brushes.Brush, from, to brushes.PathPoint, length float64, shape *terrain.Shape) float64 {
	longest := max(8*(float64(b.Radius*max(from.Width, to.Width))+b.Border), length/32)
	if !shapes.Of(shape).Curvature().Flat() {
		longest = min(longest, maxBend*shape.Radius())
	}
	return longest
}

// hasProfile reports whether width, strength or height may vary between two points.
func hasProfile(p, q brushes.PathPoint) bool {
	return p.Width != q.Width || p.Strength != q.Strength || p.Height != nil || q.Height != nil
}

type tessellator struct {
	shape              *terrain.Shape
	tolerance, longest float64
	vertices           []Vertex
}

func (t *tessellator) addLine(to terrain.Vec, maxPieces int) {
	from := t.vertices[len(t.vertices)-1]
	length := t.shape.Distance(from.Point, to)
	if length == 0 {
		return
	}
	pieces := min(math.Ceil(length/t.longest), float64(maxPieces))
	for k := 1.0; k < pieces; k++ {
		t.vertices = append(t.vertices, Vertex{
			Point: t.shape.Between(from.Point, to, k/pieces), Along: from.Along + float64(length*(k/pieces)),
		})
	}
	t.vertices = append(t.vertices, Vertex{Point: to, Along: from.Along + length})
}

// bezier is a cubic on the surface: its control points are mixed along the shortest ways between them.
type bezier [4]terrain.Vec

func (t *tessellator) addBezier(c bezier, maxPieces int) {
	if maxPieces < 2 || t.isFlat(c) {
		t.addLine(c[3], maxPieces)
		return
	}
	half := func(a, b terrain.Vec) terrain.Vec { return t.shape.Between(a, b, 0.5) }
	left, middle, right := half(c[0], c[1]), half(c[1], c[2]), half(c[2], c[3])
	innerLeft, innerRight := half(left, middle), half(middle, right)
	split := half(innerLeft, innerRight)
	t.addBezier(bezier{c[0], left, innerLeft, split}, maxPieces/2)
	t.addBezier(bezier{split, innerRight, right, c[3]}, maxPieces/2)
}

// isFlat reports whether the control points, and so the curve, lie within the tolerance of the chord.
func (t *tessellator) isFlat(c bezier) bool {
	s := newSegment(c[0], c[3], t.shape)
	for _, control := range c[1:3] {
		along, across := s.project(control)
		if exact.Hypot(across, along-exact.Clamp(along, 0, s.length)) > t.tolerance {
			return false
		}
	}
	return true
}

// smoothSpans joins the points with cubics. At each point the curve runs midway between the directions of its two
// chords, and each handle is in proportion to its own chord, so unevenly spaced points make no loops.
func smoothSpans(points []terrain.Vec, closed bool, shape *terrain.Shape) []bezier {
	n := len(points) - 1
	spans := make([]bezier, n)
	for i := range spans {
		spans[i] = bezier{points[i], points[i], points[i+1], points[i+1]}
	}
	for i := range spans {
		if i == 0 && !closed {
			continue
		}
		before, after := &spans[(i+n-1)%n], &spans[i]
		frame := shape.FrameAt(after[0])
		backEast, backNorth := frame.Offset(before[0])
		onEast, onNorth := frame.Offset(after[3])
		back, on := exact.Hypot(backEast, backNorth), exact.Hypot(onEast, onNorth)
		east, north := (onEast/on-backEast/back)/6, (onNorth/on-backNorth/back)/6
		before[2], after[1] = frame.At(-east*back, -north*back), frame.At(east*on, north*on)
	}
	if !closed { // the ends do not bend
		spans[0][1] = shape.Between(spans[0][0], spans[0][2], 0.5)
		spans[n-1][2] = shape.Between(spans[n-1][3], spans[n-1][1], 0.5)
	}
	return spans
}
