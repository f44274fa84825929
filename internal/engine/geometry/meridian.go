package geometry

import "example.com/planetview/terrain"

// Meridian is the line from a point to one far end that all of a world's meridians share. Two points are on the same
// side of a closed curve when their meridians cross it equally often, odd or even.
type Meridian struct {
	start, side, out, ahead terrain.Vec
	shape                   *terrain.Shape
}

// meridianAxis is where a sphere's meridians end: a place that no one would put a spline's point on, as they would a pole.
var meridianAxis = terrain.Vec{X: 0.2718281828, Y: 0.9189385332, Z: 0.1414213562}.Unit()

// NewMeridian returns the meridian that starts at a point.
func NewMeridian(s *terrain.Shape, point terrain.Vec) Meridian {
	m := Meridian{start: point, shape: s}
	switch s.Kind() {
	case terrain.Sphere:
		m.side = meridianAxis.Cross(point).Unit()
		m.out, m.ahead = m.side.Cross(meridianAxis), meridianAxis
	case terrain.Ring:
		m.out = terrain.Vec{X: point.X, Z: point.Z}.Unit()
		m.side, m.ahead = terrain.Vec{X: m.out.Z, Z: -m.out.X}, terrain.Vec{Y: 1}
	default:
		m.side, m.ahead = terrain.Vec{X: 1}, terrain.Vec{Z: -1}
	}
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
