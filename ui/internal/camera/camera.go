// Package camera moves one eye from orbit to the grass, on every shape of world. It is plain float64 geometry in a
// planet's own space, and knows no window and no renderer.
package camera

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// Clearance is the least height of the eye above the ground, in metres.
const Clearance = 1.0

// World is what a camera moves over.
type World struct {
	Shape *terrain.Shape
	// Height gives the ground's height at a point of the smooth surface.
	Height func(point terrain.Vec) float64
}

// Camera is an eye with a level horizon. Its bearing is a vector that is carried along as it moves, so that nothing
// special happens at a pole.
type Camera struct {
	Eye   terrain.Vec
	Ahead terrain.Vec // of length 1, and level at the eye
	Pitch float64     // degrees above level, −90..90
	Roll  float64     // degrees; not zero only just after a Rebase
	FOV   float64     // vertical, degrees
}

// Screen is a position in the picture, in half-heights from its middle: X to the right, Y up.
type Screen struct{ X, Y float64 }

// DefaultFOV is the vertical field of view of a new camera, in degrees.
const DefaultFOV = 50

// At returns a camera at a height over a point of the smooth surface, with a heading clockwise from north.
func At(s *terrain.Shape, point terrain.Vec, height, heading, pitch float64) Camera {
	f := s.FrameAt(point)
	sin, cos := math.Sincos(heading * exact.Degree)
	return Camera{Eye: s.Lift(point, height), Ahead: f.North.Scale(cos).Add(f.East.Scale(sin)), Pitch: pitch, FOV: DefaultFOV}
}

// Axes returns the directions of the view's middle, right and top.
func (c Camera) Axes(s *terrain.Shape) (forward, right, top terrain.Vec) {
	up := upAt(s, c.Eye)
	sin, cos := math.Sincos(c.Pitch * exact.Degree)
	forward = c.Ahead.Scale(cos).Add(up.Scale(sin))
	right = rotate(c.Ahead.Cross(up), forward, c.Roll*exact.Degree)
	return forward, right, right.Cross(forward)
}

// Heading returns the bearing of the view in degrees clockwise from north, 0..360.
func (c Camera) Heading(s *terrain.Shape) float64 {
	point, _ := s.Drop(c.Eye)
	f := s.FrameAt(point)
	return math.Mod(math.Atan2(c.Ahead.Dot(f.East), c.Ahead.Dot(f.North))/exact.Degree+360, 360)
}

// Altitude returns the height of the eye above the ground beneath it.
func (c Camera) Altitude(w World) float64 {
	point, height := w.Shape.Drop(c.Eye)
	return height - w.Height(point)
}

// Spread returns how far half the picture's height reaches at a distance of one metre.
func (c Camera) Spread() float64 { return math.Tan(c.FOV * exact.Degree / 2) }

// Ray returns the direction, of length 1, that is seen at a position in the picture.
func (c Camera) Ray(s *terrain.Shape, at Screen) terrain.Vec {
	forward, right, top := c.Axes(s)
	return forward.Add(right.Scale(at.X * c.Spread())).Add(top.Scale(at.Y * c.Spread())).Unit()
}

// Project returns where a position is seen, and false for one behind the eye.
func (c Camera) Project(s *terrain.Shape, position terrain.Vec) (Screen, bool) {
	forward, right, top := c.Axes(s)
	to := position.Sub(c.Eye)
	depth := to.Dot(forward) * c.Spread()
	if depth <= 1e-9 {
		return Screen{}, false
	}
	return Screen{to.Dot(right) / depth, to.Dot(top) / depth}, true
}

// Rebase returns the same view in the space of another world, whose centre lies at offset in this one's.
func (c Camera) Rebase(from, to *terrain.Shape, offset terrain.Vec) Camera {
	forward, right, _ := c.Axes(from)
	c.Eye = c.Eye.Sub(offset)
	up := upAt(to, c.Eye)
	c.Ahead = levelled(forward, up, up.Cross(right))
	c.Pitch, c.Roll = math.Asin(exact.Clamp(forward.Dot(up), -1, 1))/exact.Degree, 0
	_, level, _ := c.Axes(to)
	c.Roll = math.Atan2(level.Cross(right).Dot(forward), level.Dot(right)) / exact.Degree
	return c
}

// MoveTo puts the eye somewhere else, and carries the bearing along.
func (c *Camera) MoveTo(s *terrain.Shape, eye terrain.Vec) {
	up := upAt(s, eye)
	ahead := Carry(c.Ahead, upAt(s, c.Eye), up)
	c.Eye, c.Ahead = eye, levelled(ahead, up, ahead)
}

// Carry turns v as the shortest turn from one unit direction to another does.
func Carry(v, from, to terrain.Vec) terrain.Vec {
	axis := from.Cross(to)
	if sin := axis.Len(); sin > 1e-15 {
		return rotate(v, axis.Scale(1/sin), math.Atan2(sin, from.Dot(to)))
	}
	return v
}

// KeepAboveGround lifts an eye that is in the ground, and keeps one inside a ring short of the axis.
func (c *Camera) KeepAboveGround(w World) {
	s := w.Shape
	point, height := s.Drop(c.Eye)
	if !s.Contains(point) {
		return
	}
	floor := w.Height(point) + Clearance
	if shapes.Of(s).HasRim() && height < floor-s.Radius()/4 {
		return // well beneath a disc or a band, which can be seen from that side too
	}
	if held := max(min(height, ceiling(s)), floor); held != height {
		c.MoveTo(s, s.Lift(point, held))
	}
}

// ceiling is the greatest height of the eye. Inside a ring, up turns over at the axis.
func ceiling(s *terrain.Shape) float64 {
	if shapes.Of(s).Curvature().Concave() {
		return 0.95 * s.Radius()
	}
	return 1e14
}

func upAt(s *terrain.Shape, position terrain.Vec) terrain.Vec {
	point, _ := s.Drop(position)
	return s.Up(point)
}

// levelled returns the direction of v's level part, or of otherwise's where v is upright.
func levelled(v, up, otherwise terrain.Vec) terrain.Vec {
	for _, try := range []terrain.Vec{v, otherwise, {X: 1}} {
		if level := try.Sub(up.Scale(try.Dot(up))); level.Len() > 1e-9 {
			return level.Unit()
		}
	}
	return terrain.Vec{Z: 1}
}

// rotate turns v anticlockwise, as seen from the tip of an axis of length 1, by an angle in radians.
func rotate(v, axis terrain.Vec, angle float64) terrain.Vec {
	sin, cos := math.Sincos(angle)
	return v.Scale(cos).Add(axis.Cross(v).Scale(sin)).Add(axis.Scale(axis.Dot(v) * (1 - cos)))
}
