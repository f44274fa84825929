package terrain

// Frame is a local map: the azimuthal equidistant projection about Origin, on which distance and bearing from that
// point are true. East, North and Up are unit vectors.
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
	return f.surface.project(d.Dot(f.East), d.Dot(f.North), d.Dot(f.Up))
}

// At returns the point that lies at an offset on the map.
func (f *Frame) At(east, north float64) Vec {
	e, n, u := f.surface.unproject(east, north)
	return f.Origin.Add(f.East.Scale(e).Add(f.North.Scale(n)).Add(f.Up.Scale(u)))
}
