package session

import (
	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/ui/internal/format"
)

// SeatRoundCutout puts each of some points of a round cutout on the ground's triangles, which on a cliff lie far from
// the height that a sample gives. It leaves the points of any other brush alone.
func (s *Session) SeatRoundCutout(b *brushes.Brush, points []brushes.PathPoint) {
	const tallestCliff = 20_000 // metres
	if !b.IsRoundCutout() {
		return
	}
	shape := s.Shape()
	_, highest := shape.HeightLimits()
	for i := range points {
		point := shape.Point(points[i].At)
		height := s.Height(point)
		down := ground.Ray{Origin: shape.Lift(point, min(height+tallestCliff, highest)), Direction: shape.Up(point).Scale(-1), Solid: true}
		if hit, ok := s.Snapshot().Raycast(down); ok {
			height = hit.Height
		}
		points[i].Height = new(format.RoundCentimetre(height))
	}
}
