// Package camera is the geometry of a camera that moves from orbit to ground level on every shape of planet. It works
// in float64, in the planet's own space, and knows no window or renderer.
package camera

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// MinAltitude is the least height of the eye above the ground, in metres.
const MinAltitude = 1.0

// World is what a camera moves over.
type World struct {
	Shape *terrain.Shape
	// Height gives the ground's height at a point of the smooth surface.
	Height func(point terrain.Vec) float64
}

// Camera is a perspective camera with a level horizon. Its bearing is a vector that is parallel-transported as it
// moves, so the poles are not singular.
type Camera struct {
	Eye     terrain.Vec
	Bearing terrain.Vec // the horizontal direction of view, a unit vector
	Pitch   float64     // degrees above level, −90..90
	Roll    float64     // degrees; not zero only just after a Rebase
	FOV     float64     // vertical, degrees
}

// Screen is a position in the image, in half-heights from its centre: X to the right, Y up.
type Screen struct{ X, Y float64 }

// DefaultFOV is the vertical field of view of a new camera, in degrees.
const DefaultFOV = 50

// At returns a camera at a height over a point of the smooth surface, with a heading clockwise from north.
func At(s *terrain.Shape, point terrain.Vec, height, heading, pitch float64) Camera {
	f := s.FrameAt(point)
	sin, cos := math.Sincos(heading * exact.Degree)
	return Camera{Eye: s.Lift(point, height), Bearing: f.North.Scale(cos).Add(f.East.Scale(sin)), Pitch: pitch, FOV: DefaultFOV}
}

// Axes returns the camera's orthonormal basis.
func (c Camera) Axes(s *terrain.Shape) (forward, right, top terrain.Vec) {
	up := upAt(s, c.Eye)
	sin, cos := math.Sincos(c.Pitch * exact.Degree)
	forward = c.Bearing.Scale(cos).Add(up.Scale(sin))
	right = rotate(c.Bearing.Cross(up), forward, c.Roll*exact.Degree)
	return forward, right, right.Cross(forward)
}

// Heading returns the bearing of the view in degrees clockwise from north, 0..360.
func (c Camera) Heading(s *terrain.Shape) float64 {
	point, _ := s.Drop(c.Eye)
	f := s.FrameAt(point)
	return math.Mod(math.Atan2(c.Bearing.Dot(f.East), c.Bearing.Dot(f.North))/exact.Degree+360, 360)
}

// Altitude returns the height of the eye above the ground beneath it.
func (c Camera) Altitude(w World) float64 {
	point, height := w.Shape.Drop(c.Eye)
	return height - w.Height(point)
}

// TanHalfFOV returns tan(FOV/2): half the image's height at a distance of 1.
func (c Camera) TanHalfFOV() float64 { return math.Tan(c.FOV * exact.Degree / 2) }

// Ray returns the unit direction of the view ray through a position in the image.
func (c Camera) Ray(s *terrain.Shape, at Screen) terrain.Vec {
	forward, right, top := c.Axes(s)
	return forward.Add(right.Scale(at.X * c.TanHalfFOV())).Add(top.Scale(at.Y * c.TanHalfFOV())).Unit()
}

// Project returns where a position appears in the image, and false for one behind the eye.
func (c Camera) Project(s *terrain.Shape, position terrain.Vec) (Screen, bool) {
	forward, right, top := c.Axes(s)
	to := position.Sub(c.Eye)
	depth := to.Dot(forward) * c.TanHalfFOV()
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
	c.Bearing = horizontal(forward, up, up.Cross(right))
	c.Pitch, c.Roll = math.Asin(exact.Clamp(forward.Dot(up), -1, 1))/exact.Degree, 0
	_, level, _ := c.Axes(to)
	c.Roll = math.Atan2(level.Cross(right).Dot(forward), level.Dot(right)) / exact.Degree
	return c
}

// MoveTo moves the eye, and parallel-transports the bearing.
func (c *Camera) MoveTo(s *terrain.Shape, eye terrain.Vec) {
	up := upAt(s, eye)
	ahead := ParallelTransport(c.Bearing, upAt(s, c.Eye), up)
	c.Eye, c.Bearing = eye, horizontal(ahead, up, ahead)
}

// ParallelTransport rotates v by the shortest rotation that takes one unit vector to another.
func ParallelTransport(v, from, to terrain.Vec) terrain.Vec {
	axis := from.Cross(to)
	if sin := axis.Len(); sin > 1e-15 {
		return rotate(v, axis.Scale(1/sin), math.Atan2(sin, from.Dot(to)))
	}
	return v
}

// KeepAboveGround lifts an eye that is below MinAltitude, and lowers one that is above maxHeight.
func (c *Camera) KeepAboveGround(w World) {
	s := w.Shape
	point, height := s.Drop(c.Eye)
	if !s.Contains(point) {
		return
	}
	floor := w.Height(point) + MinAltitude
	if shapes.Of(s).HasRim() && height < floor-s.Radius()/4 {
		return // well beneath a disc or a band, which can be seen from that side too
	}
	if held := max(min(height, maxHeight(s)), floor); held != height {
		c.MoveTo(s, s.Lift(point, held))
	}
}

// maxHeight is the greatest height of the eye. Inside a ring it stops short of the axis, where up would reverse.
func maxHeight(s *terrain.Shape) float64 {
	if shapes.Of(s).Curvature().Concave() {
		return 0.95 * s.Radius()
	}
	return 1e14
}

func upAt(s *terrain.Shape, position terrain.Vec) terrain.Vec {
	point, _ := s.Drop(position)
	return s.Up(point)
}

// horizontal returns the unit direction of v's component perpendicular to up, or that of fallback if v is vertical.
func horizontal(v, up, fallback terrain.Vec) terrain.Vec {
	for _, try := range []terrain.Vec{v, fallback, {X: 1}} {
		if level := try.Sub(up.Scale(try.Dot(up))); level.Len() > 1e-9 {
			return level.Unit()
		}
	}
	return terrain.Vec{Z: 1}
}

// rotate rotates v about a unit axis by an angle in radians, anticlockwise as seen from the axis's tip (Rodrigues'
// formula).
func rotate(v, axis terrain.Vec, angle float64) terrain.Vec {
	sin, cos := math.Sincos(angle)
	return v.Scale(cos).Add(axis.Cross(v).Scale(sin)).Add(axis.Scale(axis.Dot(v) * (1 - cos)))
}
