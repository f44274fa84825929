package camera

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// Overview returns a view of as much of a planet as can be seen at once, centred on a point.
func Overview(w World, point terrain.Vec) Camera {
	s := w.Shape
	ground := w.Height(point)
	switch curvature := shapes.Of(s).Curvature(); {
	case curvature.Flat():
		return lookAt(w, point, 0, -50, 2.5*s.Radius())
	case curvature.Concave():
		// From high over the southern rim, or beyond it, so that the band is seen to curve up on both sides.
		const pitch = 30
		rise, f := min(0.9*s.Radius()-max(ground, 0), 0.8*s.Length()), s.FrameAt(point)
		return At(s, f.At(0, -rise/math.Tan(pitch*exact.Degree)), ground+rise, 0, -pitch)
	default:
		return At(s, point, max(ground, 0)+1.8*s.Radius(), 0, -90)
	}
}

// Framing returns a view of the ground within a radius of a point, from the same bearing as c. A cliff that faces away
// from c would hide itself, and so is seen from its foot.
func (c Camera) Framing(w World, point terrain.Vec, radius float64) Camera {
	s := w.Shape
	if radius > 0.7*s.Radius() {
		return Overview(w, point)
	}
	const steep = 0.6 // a slope, a little under that of the line of sight
	heading, f := c.Heading(s), s.FrameAt(point)
	slope := func(east, north float64) float64 {
		return (w.Height(f.At(east*radius, north*radius)) - w.Height(f.At(-east*radius, -north*radius))) / (2 * radius)
	}
	if slope(math.Sincos(heading*exact.Degree)) < -steep {
		heading = math.Atan2(slope(1, 0), slope(0, 1)) / exact.Degree
	}
	framed := lookAt(w, point, heading, -40-50*radius/s.Radius(), max(1.25*radius/c.TanHalfFOV(), 5))
	framed.FOV = c.FOV
	return framed
}

// lookAt returns a camera that looks at the ground at a point from a distance. Heading and pitch are in that point's
// frame.
func lookAt(w World, point terrain.Vec, heading, pitch, distance float64) Camera {
	s := w.Shape
	ground := w.Height(point)
	c := At(s, point, min(ground+distance, maxHeight(s)), heading, -90)
	c.Orbit(w, s.Lift(point, ground), 0, pitch+90)
	return c
}
