package geometry

import (
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/terrain"
)

// Frame is a terrain.Frame that also maps many points at once, and measures them against a line.
type Frame struct {
	terrain.Frame
	shape *terrain.Shape
}

// NewFrame returns the frame at a place.
func NewFrame(s *terrain.Shape, at terrain.Place) Frame { return Frame{s.Frame(at), s} }

// NewFrameAt returns the frame at a point.
func NewFrameAt(s *terrain.Shape, point terrain.Vec) Frame { return Frame{s.FrameAt(point), s} }

// Offsets is Offset for many points, to within rounding.
func (f *Frame) Offsets(p Points, east, north []float64) {
	if f.shape.Kind() != terrain.Sphere {
		f.Tracks(p, 0, 1, north, east)
		return
	}
	axes := f.heading(0, 1)
	kernel.MapSphere(len(p.X), north, east, p.X, p.Y, p.Z, &axes)
}

// Track measures a point against the straightest line that leaves the origin in the unit direction (east, north):
// how far along that line its nearest point lies, and how far to the right of the line it is.
func (f *Frame) Track(point terrain.Vec, east, north float64) (along, across float64) {
	if f.shape.Kind() != terrain.Sphere { // the surface unrolls flat, so the line is straight on the map
		e, n := f.Offset(point)
		return turn(e, n, east, north)
	}
	d, radius := point.Sub(f.Origin), f.shape.Radius()
	along, across = turn(d.Dot(f.East), d.Dot(f.North), east, north)
	return float64(radius * exact.Atan2(along, radius+d.Dot(f.Up))), float64(radius * exact.Asin(across/radius))
}

// Tracks is Track for many points, to within rounding.
func (f *Frame) Tracks(p Points, east, north float64, along, across []float64) {
	switch f.shape.Kind() {
	case terrain.Sphere:
		axes := f.heading(east, north)
		kernel.TrackSphere(len(p.X), along, across, p.X, p.Y, p.Z, &axes)
	case terrain.Ring:
		axes, out := f.heading(0, 1), f.Up
		if !f.shape.Outside() {
			out = out.Scale(-1)
		}
		axes.UpX, axes.UpY, axes.UpZ, axes.East, axes.North = out.X, out.Y, out.Z, east, north
		kernel.MapCylinder(len(p.X), along, across, p.X, p.Y, p.Z, &axes)
	default:
		axes := f.heading(east, north)
		kernel.MapPlane(len(p.X), along, across, p.X, p.Y, p.Z, &axes)
	}
}

// heading returns the frame as the kernels take it, turned to the unit direction (east, north).
func (f *Frame) heading(east, north float64) kernel.Frame {
	ahead, right := f.East.Scale(east).Add(f.North.Scale(north)), f.East.Scale(north).Sub(f.North.Scale(east))
	return kernel.Frame{
		OriginX: f.Origin.X, OriginY: f.Origin.Y, OriginZ: f.Origin.Z, AheadX: ahead.X, AheadY: ahead.Y, AheadZ: ahead.Z,
		RightX: right.X, RightY: right.Y, RightZ: right.Z, UpX: f.Up.X, UpY: f.Up.Y, UpZ: f.Up.Z, Radius: f.shape.Radius(),
	}
}

// turn gives the components of (e, n) along and to the right of the unit direction (de, dn).
func turn(e, n, de, dn float64) (along, across float64) {
	return float64(e*de) + float64(n*dn), float64(e*dn) - float64(n*de)
}
