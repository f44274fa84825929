package export

import (
	"math"

	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// squareRegion is a north-up square of a world in an azimuthal equidistant projection about its centre.
type squareRegion struct {
	at     terrain.Place
	frame  terrain.Frame
	extent float64 // metres along a side
}

// newSquareRegion checks a region. On a ring or disc, what is left out is chosen so as to cover the whole world.
func newSquareRegion(shape *terrain.Shape, at *terrain.Place, extent float64) (*squareRegion, error) {
	s := &squareRegion{extent: extent}
	if at != nil {
		s.at = *at
	}
	circumference := 2 * math.Pi * shape.Radius()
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
	case extent > circumference:
		return nil, badOption("an extent of %g m is more than the %.0f m round this planet", extent, circumference)
	}
	if extent == 0 {
		s.extent = shapes.Of(shape).CoveringExtent(s.at)
	}
	s.frame = shape.Frame(s.at)
	return s, nil
}

// contains reports whether a point lies within margin metres of the square.
func (s *squareRegion) contains(point terrain.Vec, margin float64) bool {
	east, north := s.frame.Offset(point)
	return max(math.Abs(east), math.Abs(north)) <= s.extent/2+margin
}

// ball bounds the square.
func (s *squareRegion) ball() terrain.Ball {
	return terrain.Ball{Center: s.frame.Origin, Radius: s.extent / math.Sqrt2}
}

// mayTouch is a conservative overlap test: it returns false only for a bounding sphere that misses the square. On a
// sphere, the projection stretches tangential distances by a/sin a, at an angle a from its centre.
func (s *squareRegion) mayTouch(shape *terrain.Shape, b terrain.Ball) bool {
	curvature := shapes.Of(shape).Curvature()
	if curvature.Flat() {
		return s.contains(b.Center, b.Radius)
	}
	if b.Radius > shape.Radius() {
		return true
	}
	reach := 1.05 * b.Radius // an arc is longer than its chord
	if curvature.Developable() {
		return s.contains(b.Center, reach)
	}
	distance := shape.Distance(s.frame.Origin, b.Center)
	if angle := (distance + reach) / shape.Radius(); angle < 3 {
		return s.contains(b.Center, reach*angle/math.Sin(angle))
	}
	return distance-reach <= s.extent/math.Sqrt2
}
