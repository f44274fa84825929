package ground

import (
	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/brush"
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
	var pieces []brush.RiverPiece
	var points []terrain.Vec
	for _, p := range s.world.Brushes.Near(nil, ball) {
		if !p.ShowsAt(shape.MaxLevel() - int(c.Level)) {
			continue
		}
		p.EachRiverPiece(ball, shape, spacing, func(piece brush.RiverPiece) {
			from, to := piece.From.Point, piece.To.Point
			if from == to {
				return
			}
			aside := to.Sub(from).Cross(shape.Up(from)).Unit().Scale(2*piece.From.HalfWidth + shape.Spacing(shape.MaxLevel()))
			left, _ := shape.Drop(from.Sub(aside))
			right, _ := shape.Drop(from.Add(aside))
			pieces, points = append(pieces, piece), append(points, from, to, left, right)
		})
	}
	samples := make([]Sample, len(points))
	s.SamplePoints(points, shape.MaxLevel(), samples)
	for k, piece := range pieces {
		wet := func(i int) bool { return samples[4*k+i].HasWater && !samples[4*k+i].Hole }
		// A long piece with one dry end is more river than not. A short one would be drawn over the road that buries it.
		long := piece.To.Point.Sub(piece.From.Point).Len() > 8*piece.From.HalfWidth
		if shows, submerged := wet(0) && wet(1) || long && (wet(0) || wet(1)), wet(2) && wet(3); shows && !submerged {
			segments = append(segments, [2]RiverVertex{drawnVertex(piece.From, piece.Length), drawnVertex(piece.To, piece.Length)})
		}
	}
	return segments
}

func drawnVertex(p brush.RiverPoint, length float64) RiverVertex {
	const dischargePerSquareWidth, areaPerSquareLength = 0.05, 4
	width := 2 * p.HalfWidth
	return RiverVertex{Point: p.Point, Level: p.Level, Width: width, Discharge: dischargePerSquareWidth * width * width, Area: areaPerSquareLength * length * length}
}
