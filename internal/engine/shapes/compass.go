package shapes

import (
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// Compass finds the points that lie a fixed distance east, west, north and south of others.
type Compass struct {
	shape    *terrain.Shape
	distance float64
	sin, cos float64 // of the distance, as an angle at a sphere's centre
}

// NewCompass returns the compass of a distance in metres.
func NewCompass(s *terrain.Shape, distance float64) Compass {
	sin, cos := exact.SinCos(distance / s.Radius())
	return Compass{s, distance, sin, cos}
}

// Around gives the points that the frame at a point does, to within rounding. On a sphere it is many times quicker.
func (c *Compass) Around(point terrain.Vec) (east, west, north, south terrain.Vec) {
	if fromAxis := exact.Hypot(point.X, point.Z); c.shape.Kind() == terrain.Sphere && fromAxis > 0 {
		eastward := terrain.Vec{X: point.Z, Z: -point.X}.Scale(c.sin / fromAxis)
		middle, across, along := point.Scale(c.cos), eastward.Scale(c.shape.Radius()), point.Cross(eastward)
		return middle.Add(across), middle.Sub(across), middle.Add(along), middle.Sub(along)
	}
	f := c.shape.FrameAt(point)
	return f.At(c.distance, 0), f.At(-c.distance, 0), f.At(0, c.distance), f.At(0, -c.distance)
}

// Pole returns the direction whose level part points north, everywhere on a world.
func Pole(s *terrain.Shape) terrain.Vec { return s.FrameAt(s.Point(terrain.Place{})).North }
