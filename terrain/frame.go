package terrain

import (
	"example.com/planetview/internal/kernel"
	"example.com/planetview/terrain/noise"
)

// Frame is a map round one point, on which distance and bearing from that point are true.
type Frame struct {
	Origin, East, North, Up Vec

	surface surface
}

// Frame returns the frame at a place. At a pole, north is as it is just short of the pole on the place's longitude.
func (s *Shape) Frame(at Place) Frame { return s.frame(s.Point(at), at) }

// FrameAt returns the frame at a point.
func (s *Shape) FrameAt(point Vec) Frame { return s.frame(point, s.Place(point)) }

func (s *Shape) frame(point Vec, at Place) Frame {
	up, north := s.Up(point), s.surface.north(at)
	return Frame{Origin: point, East: north.Cross(up), North: north, Up: up, surface: s.surface}
}

// Offset returns where a point lies on the map, in metres.
func (f *Frame) Offset(point Vec) (east, north float64) {
	d := point.Sub(f.Origin)
	return f.surface.unroll(d.Dot(f.East), d.Dot(f.North), d.Dot(f.Up))
}

// At returns the point that lies at an offset on the map.
func (f *Frame) At(east, north float64) Vec {
	e, n, u := f.surface.roll(east, north)
	return f.Origin.Add(f.East.Scale(e).Add(f.North.Scale(n)).Add(f.Up.Scale(u)))
}

// Track measures a point against the straightest line that leaves the origin in the unit direction (east, north):
// how far along that line its nearest point lies, and how far to the right of the line it is.
func (f *Frame) Track(point Vec, east, north float64) (along, across float64) {
	d := point.Sub(f.Origin)
	return f.surface.track(d.Dot(f.East), d.Dot(f.North), d.Dot(f.Up), east, north)
}

// Offsets is Offset for many points, to within rounding.
func (f *Frame) Offsets(p noise.Points, east, north []float64) { f.surface.offsets(*f, p, east, north) }

// Tracks is Track for many points, to within rounding.
func (f *Frame) Tracks(p noise.Points, east, north float64, along, across []float64) {
	f.surface.tracks(*f, p, east, north, along, across)
}

// heading returns the frame as the kernels take it, turned to the unit direction (east, north).
func (f *Frame) heading(east, north, radius float64) kernel.Frame {
	ahead, right := f.East.Scale(east).Add(f.North.Scale(north)), f.East.Scale(north).Sub(f.North.Scale(east))
	return kernel.Frame{
		OriginX: f.Origin.X, OriginY: f.Origin.Y, OriginZ: f.Origin.Z, AheadX: ahead.X, AheadY: ahead.Y, AheadZ: ahead.Z,
		RightX: right.X, RightY: right.Y, RightZ: right.Z, UpX: f.Up.X, UpY: f.Up.Y, UpZ: f.Up.Z, Radius: radius,
	}
}

// turn gives the components of (e, n) along and to the right of the unit direction (de, dn).
func turn(e, n, de, dn float64) (along, across float64) {
	return float64(e*de) + float64(n*dn), float64(e*dn) - float64(n*de)
}

// Meridian is the line from a point to one far end that all of a world's meridians share. Two points are on the same
// side of a closed curve when their meridians cross it equally often, odd or even.
type Meridian struct {
	start, side, out, ahead Vec
	surface                 surface
}

// Meridian returns the meridian that starts at a point.
func (s *Shape) Meridian(point Vec) Meridian {
	side, out, ahead := s.surface.meridian(point)
	return Meridian{point, side, out, ahead, s.surface}
}

// MayTouch reports false only when the meridian stays out of the ball.
func (m *Meridian) MayTouch(b Ball) bool {
	d := b.Center.Sub(m.start)
	off := d.Dot(m.side)
	return -b.Radius <= off && off <= b.Radius && d.Dot(m.ahead) >= -b.Radius
}

// Crosses reports whether the meridian crosses the short way from a to b. An end that lies on it counts for one side.
func (m *Meridian) Crosses(a, b Vec) bool {
	offA, offB := a.Sub(m.start).Dot(m.side), b.Sub(m.start).Dot(m.side)
	if (offA > 0) == (offB > 0) {
		return false
	}
	hit, _ := m.surface.drop(a.Add(b.Sub(a).Scale(offA / (offA - offB))))
	return hit.Dot(m.out) >= 0 && hit.Sub(m.start).Dot(m.ahead) > 0
}
