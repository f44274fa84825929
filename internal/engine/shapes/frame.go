package shapes

import (
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/terrain"
)

// Frame is a terrain.Frame that also maps many points at once, and measures them against a geodesic.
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
	Of(f.shape).offsets(f.Frame, p, east, north)
}

// Points is At for many offsets, to the bit.
func (f *Frame) Points(p Points, east, north []float64) {
	if s, ok := Of(f.shape).(sphere); ok && s.nearPoints(&f.Frame, p, east, north) {
		return
	}
	for i := range p.X {
		at := f.At(east[i], north[i])
		p.X[i], p.Y[i], p.Z[i] = at.X, at.Y, at.Z
	}
}

// Track returns a point's along-track and cross-track distances from the geodesic that leaves the origin in the unit
// direction (east, north). The cross-track distance is positive to the right.
func (f *Frame) Track(point terrain.Vec, east, north float64) (along, across float64) {
	return Of(f.shape).track(f.Frame, point, east, north)
}

// Tracks is Track for many points, to within rounding.
func (f *Frame) Tracks(p Points, east, north float64, along, across []float64) {
	Of(f.shape).tracks(&f.Frame, p, east, north, along, across)
}

// trackUnrolled is Track on a developable surface, whose geodesics are straight lines on the map.
func trackUnrolled(f *terrain.Frame, point terrain.Vec, east, north float64) (along, across float64) {
	e, n := f.Offset(point)
	return rotate(e, n, east, north)
}

// kernelFrame returns a frame as the kernels take it, with its forward axis in the unit direction (east, north).
func kernelFrame(f *terrain.Frame, radius, east, north float64) kernel.Frame {
	return kernelAxes(f, radius, f.East.Scale(east).Add(f.North.Scale(north)), f.East.Scale(north).Sub(f.North.Scale(east)))
}

func kernelAxes(f *terrain.Frame, radius float64, ahead, right terrain.Vec) kernel.Frame {
	return kernel.Frame{
		OriginX: f.Origin.X, OriginY: f.Origin.Y, OriginZ: f.Origin.Z, AheadX: ahead.X, AheadY: ahead.Y, AheadZ: ahead.Z,
		RightX: right.X, RightY: right.Y, RightZ: right.Z, UpX: f.Up.X, UpY: f.Up.Y, UpZ: f.Up.Z, Radius: radius,
	}
}

// rotate returns the components of (e, n) along and to the right of the unit direction (de, dn).
func rotate(e, n, de, dn float64) (along, across float64) {
	return float64(e*de) + float64(n*dn), float64(e*dn) - float64(n*de)
}
