package camera

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// Overview returns a view of as much of a world as can be seen at once, with a point in the middle of the picture.
func Overview(w World, point terrain.Vec) Camera {
	s := w.Shape
	ground := w.Height(point)
	switch curvature := shapes.Of(s).Curvature(); {
	case curvature.Flat():
		return facing(w, point, 0, -50, 2.5*s.Radius())
	case curvature.Concave():
		// From high over the southern rim, or beyond it, so that the band is seen to curve up on both sides.
		const pitch = 30
		rise, f := min(0.9*s.Radius()-max(ground, 0), 0.8*s.Length()), s.FrameAt(point)
		return At(s, f.At(0, -rise/math.Tan(pitch*exact.Degree)), ground+rise, 0, -pitch)
	default:
		return At(s, point, max(ground, 0)+1.8*s.Radius(), 0, -90)
	}
}

// Framing returns a view of the ground within a radius of a point, from the same bearing as c.
func (c Camera) Framing(w World, point terrain.Vec, radius float64) Camera {
	s := w.Shape
	if radius > 0.7*s.Radius() {
		return Overview(w, point)
	}
	framed := facing(w, point, c.Heading(s), -40-50*radius/s.Radius(), max(1.25*radius/c.Spread(), 5))
	framed.FOV = c.FOV
	return framed
}

// facing looks at the ground at a point from a distance. Heading and pitch are as seen from that point.
func facing(w World, point terrain.Vec, heading, pitch, distance float64) Camera {
	s := w.Shape
	ground := w.Height(point)
	c := At(s, point, min(ground+distance, ceiling(s)), heading, -90)
	c.Orbit(w, s.Lift(point, ground), 0, pitch+90)
	return c
}

// Flight is a smooth way from one view to another. It climbs on the way as far as it takes to see both ends.
type Flight struct {
	From, To Camera
	elapsed  float64
}

// Seconds that a flight takes over one world, and from far away.
const (
	hopTime    = 0.6
	voyageTime = 2.0
)

// Step advances by a time, and returns the view then and whether it has arrived.
func (f *Flight) Step(w World, seconds float64) (c Camera, arrived bool) {
	s := w.Shape
	f.elapsed += seconds
	fromPoint, fromHeight := s.Drop(f.From.Eye)
	toPoint, toHeight := s.Drop(f.To.Eye)
	t := f.elapsed / hopTime
	if math.Abs(fromHeight) > 3*s.Radius() {
		t = f.elapsed / voyageTime
	}
	if t >= 1 {
		return f.To, true
	}
	t = t * t * (3 - 2*t)

	// Height moves evenly in its logarithm, which the eye reads as a steady speed.
	base := min(fromHeight, toHeight) - max(10, math.Abs(f.To.Altitude(w)))
	height := base + math.Pow(fromHeight-base, 1-t)*math.Pow(toHeight-base, t)
	climb := max(0, min(s.Distance(fromPoint, toPoint)/2, s.Radius())-max(fromHeight, toHeight))
	height = min(height+climb*4*t*(1-t), max(ceiling(s), fromHeight))

	c = f.From
	c.MoveTo(s, s.Lift(s.Between(fromPoint, toPoint, t), height))
	goal := f.To
	goal.MoveTo(s, c.Eye)
	up := upAt(s, c.Eye)
	turn := math.Atan2(c.Ahead.Cross(goal.Ahead).Dot(up), c.Ahead.Dot(goal.Ahead))
	c.Ahead = rotate(c.Ahead, up, turn*t)
	c.Pitch += (f.To.Pitch - c.Pitch) * t
	c.Roll *= 1 - t
	c.KeepAboveGround(w)
	return c, false
}
