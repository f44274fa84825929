package ground

import (
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// EarthworkWarning is a rule that a river, a lake or a road could not keep.
type EarthworkWarning struct {
	// Problem names the key to change. Its message does not give the place.
	terrain.Problem
	// At is where the fault is worst.
	At terrain.Place
}

// EarthworkWarnings lists the rules that one of the planet's brushes could not keep, at most one warning for each rule.
// They are found when the brush is baked, so asking costs nothing. A brush that awaits baking has none.
func (s *Snapshot) EarthworkWarnings(b *brushes.Brush) (warnings []EarthworkWarning) {
	for _, w := range s.world.Brushes.EarthworkWarnings(b) {
		warnings = append(warnings, EarthworkWarning{w.Problem, s.Shape().Place(w.Point)})
	}
	return warnings
}

// DrawnWaterBeneath returns the water of the river and lake brushes that come before a brush, where it may change them:
// stretches of the rivers as they were planned, with only their Vertices set, and whether there is any lake.
func (s *Snapshot) DrawnWaterBeneath(b *brushes.Brush) (stretches []River, lake bool) {
	rivers, lakes := s.world.Brushes.WaterBefore(b)
	if rivers == nil && lakes == nil {
		return nil, false
	}
	shape := s.Shape()
	bounds := brush.Bounds(b, shape)
	for _, p := range rivers {
		var stretch *River
		p.EachRiverPiece(bounds, shape, shape.Spacing(shape.MaxLevel()), func(piece brush.RiverPiece) {
			if stretch == nil || stretch.Vertices[len(stretch.Vertices)-1].Point != piece.From.Point {
				stretches = append(stretches, River{Vertices: []RiverVertex{drawnVertex(piece.From, piece.Length)}})
				stretch = &stretches[len(stretches)-1]
			}
			stretch.Vertices = append(stretch.Vertices, drawnVertex(piece.To, piece.Length))
		})
	}
	return stretches, slices.ContainsFunc(lakes, func(p *brush.Primitive) bool { return p.Touches(bounds) })
}

// HasDrawnRivers reports whether any brush is a river, or lays water over an open path that it flattens to.
func (s *Snapshot) HasDrawnRivers() bool { return s.world.Brushes.HasDrawnRivers() }

// DrawnRiverSegments is RiverSegments for the rivers that brushes draw. It leaves out what lies in a lake or the sea, and
// what later brushes have buried, by the finest ground: a coarse level's posts may miss a river that is there. The
// discharge and the area are nominal, from the river's width and its length.
func (s *Snapshot) DrawnRiverSegments(c terrain.ChunkID) (segments [][2]RiverVertex) {
	const margin = 3 // post spacings
	if !s.HasDrawnRivers() {
		return nil
	}
	shape := s.Shape()
	ball, spacing := shape.ChunkBall(c), shape.Spacing(int(c.Level))
	ball.Radius += float64(margin * spacing)
	// The ball takes in half as much ground again as the chunk, and each piece costs two samples.
	misses := func(piece *brush.RiverPiece) bool {
		const narrowest = 0.6 // the least spacing of posts, as a fraction of the usual one
		reach := (piece.To.Point.Sub(piece.From.Point).Len()+float64(2*piece.From.HalfWidth))/float64(narrowest*spacing) + margin
		i, j, _ := shapes.LocateOn(shape, c, piece.From.Point)
		return min(i, j) < -reach || max(i, j) > terrain.ChunkCells+reach
	}
	inner := shapes.IsInnerChunk(shape, c)
	var pieces []brush.RiverPiece
	for _, p := range s.world.Brushes.Near(nil, ball) {
		if p.ShowsAt(shape.MaxLevel() - int(c.Level)) {
			p.EachRiverPiece(ball, shape, spacing, func(piece brush.RiverPiece) {
				if piece.From.Point != piece.To.Point && (!inner || !misses(&piece)) {
					pieces = append(pieces, piece)
				}
			})
		}
	}
	for _, piece := range s.visiblePieces(pieces) {
		segments = append(segments, [2]RiverVertex{drawnVertex(piece.From, piece.Length), drawnVertex(piece.To, piece.Length)})
	}
	return segments
}

// visiblePieces keeps those that have water on them, and dry ground on a side.
func (s *Snapshot) visiblePieces(pieces []brush.RiverPiece) []brush.RiverPiece {
	shape := s.Shape()
	beside := func(piece *brush.RiverPiece, side float64) terrain.Vec {
		from := piece.From.Point
		right := piece.To.Point.Sub(from).Cross(shape.Up(from)).Unit()
		point, _ := shape.Drop(from.Add(right.Scale(side * (2*piece.From.HalfWidth + shape.Spacing(shape.MaxLevel())))))
		return point
	}
	// Each piece has its start, its left side and its end in turn, and its end is usually the next one's start.
	points, starts := make([]terrain.Vec, 0, 2*len(pieces)+1), make([]int, len(pieces))
	for k := range pieces {
		piece := &pieces[k]
		if k == 0 || pieces[k-1].To.Point != piece.From.Point {
			points = append(points, piece.From.Point)
		}
		starts[k], points = len(points)-1, append(points, beside(piece, -1), piece.To.Point)
	}
	wet := s.wetAt(points)
	var visible []brush.RiverPiece
	var wetOnLeft []int // among the visible
	points = points[:0]
	for k, piece := range pieces {
		from, left, to := wet[starts[k]], wet[starts[k]+1], wet[starts[k]+2]
		// A long piece with one dry end is more river than not. A short one would be drawn over the road that buries it.
		if long := piece.To.Point.Sub(piece.From.Point).Len() > 8*piece.From.HalfWidth; from && to || long && (from || to) {
			if visible = append(visible, piece); left {
				wetOnLeft, points = append(wetOnLeft, len(visible)-1), append(points, beside(&piece, 1))
			}
		}
	}
	for k, wetOnRight := range slices.Backward(s.wetAt(points)) {
		if wetOnRight {
			visible = slices.Delete(visible, wetOnLeft[k], wetOnLeft[k]+1)
		}
	}
	return visible
}

// wetAt reports for each point whether the finest ground is there, and under water.
func (s *Snapshot) wetAt(points []terrain.Vec) []bool {
	if len(points) == 0 {
		return nil
	}
	wet, samples := make([]bool, len(points)), make([]Sample, len(points))
	s.SamplePoints(points, s.Shape().MaxLevel(), samples)
	for k := range samples {
		wet[k] = samples[k].HasWater && !samples[k].Hole
	}
	return wet
}

func drawnVertex(p brush.RiverPoint, length float64) RiverVertex {
	const dischargePerSquareWidth, areaPerSquareLength = 0.05, 4
	width := 2 * p.HalfWidth
	return RiverVertex{Point: p.Point, Level: p.Level, Width: width, Discharge: dischargePerSquareWidth * width * width, Area: areaPerSquareLength * length * length}
}
