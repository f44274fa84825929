package shapes

import "example.com/planetview/terrain"

// Meridian is the ray of the even-odd (ray casting) test for a point in a polygon. It runs over the surface from a
// point to one far end that all of a world's meridians share, so two points are on the same side of a closed curve when
// their meridians' counts of crossings have the same parity.
type Meridian struct {
	start terrain.Vec
	side  terrain.Vec // the normal of the plane in which the ray lies
	out   terrain.Vec // picks the half of that plane, on a surface that the plane cuts twice
	ahead terrain.Vec // toward the far end
	shape *terrain.Shape
}

// NewMeridian returns the meridian that starts at a point.
func NewMeridian(s *terrain.Shape, point terrain.Vec) Meridian {
	m := Meridian{start: point, shape: s}
	m.side, m.out, m.ahead = Of(s).meridian(point)
	return m
}

// MayTouch reports false only when the meridian stays out of the ball.
func (m *Meridian) MayTouch(b terrain.Ball) bool {
	d := b.Center.Sub(m.start)
	off := d.Dot(m.side)
	return -b.Radius <= off && off <= b.Radius && d.Dot(m.ahead) >= -b.Radius
}

// Crosses reports whether the meridian crosses the short way from a to b. An end that lies on it counts for one side.
func (m *Meridian) Crosses(a, b terrain.Vec) bool {
	offA, offB := a.Sub(m.start).Dot(m.side), b.Sub(m.start).Dot(m.side)
	if (offA > 0) == (offB > 0) {
		return false
	}
	hit, _ := m.shape.Drop(a.Add(b.Sub(a).Scale(offA / (offA - offB))))
	return hit.Dot(m.out) >= 0 && hit.Sub(m.start).Dot(m.ahead) > 0
}
