package export

import (
	"math"

	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// square is a part of a world, laid by distance and bearing from its centre with north up.
type square struct {
	at     terrain.Place
	frame  terrain.Frame
	extent float64 // metres along a side
}

// newSquare checks a region. On a ring or disc, what is left out is chosen so as to cover the whole world.
func newSquare(shape *terrain.Shape, at *terrain.Place, extent float64) (*square, error) {
	s := &square{extent: extent}
	if at != nil {
		s.at = *at
	}
	girth := 2 * math.Pi * shape.Radius()
	const farthest = 1e9 // metres or degrees: past every world, and short of overflow
	switch {
	case !(math.Abs(s.at[0]) <= farthest && math.Abs(s.at[1]) <= farthest):
		return nil, badOption("the centre %g,%g is not a place", s.at[0], s.at[1])
	case !(extent >= 0 && extent <= farthest) || extent > 0 && extent < 0.001:
		return nil, badOption("the extent must be from 0.001 to %g m, not %g", farthest, extent)
	case shapes.Of(shape).HasRim():
		if !shape.Contains(shape.Point(s.at)) {
			return nil, badOption("the centre %g,%g lies off this world", s.at[0], s.at[1])
		}
	case at == nil || extent == 0:
		return nil, badOption("a region of a sphere needs its centre and its width: --at LAT,LON --extent METRES")
	case math.Abs(s.at[0]) > 90:
		return nil, badOption("the latitude must be within ±90°, not %g", s.at[0])
	case extent > girth:
		return nil, badOption("an extent of %g m is more than the %.0f m round this planet", extent, girth)
	}
	if extent == 0 {
		s.extent = shapes.Of(shape).CoveringExtent(s.at)
	}
	s.frame = shape.Frame(s.at)
	return s, nil
}

// holds reports whether a point lies within margin metres of the square.
func (s *square) holds(point terrain.Vec, margin float64) bool {
	east, north := s.frame.Offset(point)
	return max(math.Abs(east), math.Abs(north)) <= s.extent/2+margin
}

// mayTouch reports false only for a ball that stays out of the square. On a sphere the map stretches sideways with
// distance from its centre, by a/sin a at an angle a.
func (s *square) mayTouch(shape *terrain.Shape, b terrain.Ball) bool {
	curvature := shapes.Of(shape).Curvature()
	if curvature.Flat() {
		return s.holds(b.Center, b.Radius)
	}
	if b.Radius > shape.Radius() {
		return true
	}
	reach := 1.05 * b.Radius // an arc is longer than its chord
	if curvature.Developable() {
		return s.holds(b.Center, reach)
	}
	distance := shape.Distance(s.frame.Origin, b.Center)
	if angle := (distance + reach) / shape.Radius(); angle < 3 {
		return s.holds(b.Center, reach*angle/math.Sin(angle))
	}
	return distance-reach <= s.extent/math.Sqrt2
}
