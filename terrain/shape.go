package terrain

import (
	"math"

	"example.com/planetview/internal/base/exact"
)

// maxHeight bounds every height, in metres either way.
const maxHeight = 1e6

// Shape is the geometry of a world, and converts between its coordinate systems:
//
//   - a Place is the pair that users write;
//   - a point is a Vec on the smooth surface, at height 0. Noise, brushes and bounds all work on points;
//   - a position is a point lifted by a height;
//   - a Frame lays metres east and north round one point;
//   - a ChunkID and a post's (i, j) address the grid on which the ground is stored.
//
// A Shape is immutable.
type Shape struct {
	surface surface
	form    form

	// On every shape, up is point × upScale + upOffset, component by component.
	upScale, upOffset Vec
	roots             []ChunkID
}

// form is everything that tells one Shape from another.
type form struct {
	kind           ShapeKind
	radius, length float64
	outside        bool
	columns, rows  int // root chunks on one face
	maxLevel       int
}

// surface is what a new shape has to provide.
type surface interface {
	point(at Place) Vec
	place(point Vec) Place
	contains(point Vec) bool
	drop(position Vec) (point Vec, height float64)
	north(at Place) Vec
	distance(a, b Vec) float64
	// unroll turns a displacement along a frame's east, north and up into metres over the surface; roll undoes it.
	unroll(e, n, u float64) (east, north float64)
	roll(east, north float64) (e, n, u float64)
	heightLimits() (low, high float64)
	area() float64
	scatter(u, v float64) Vec

	rootChunks() []ChunkID
	rootWidth() float64
	postPoint(c ChunkID, i, j int) Vec
	// locate gives coordinates in 0..1 across the face.
	locate(point Vec) (face uint8, u, v float64)
}

// NewShape returns the geometry of a planet whose settings are within their ranges.
func NewShape(p *Planet) *Shape {
	s := &Shape{form: form{kind: p.Shape, radius: p.Radius}}
	switch p.Shape {
	case Ring:
		s.makeRing(p)
	case Flat:
		s.makeDisc(p)
	default:
		s.makeSphere(p)
	}
	s.roots = s.surface.rootChunks()
	if p.MaxLevel != nil {
		s.form.maxLevel = *p.MaxLevel
		return s
	}
	for s.form.maxLevel < deepestLevel && s.Spacing(s.form.maxLevel) > finestSpacing {
		s.form.maxLevel++
	}
	return s
}

// Kind names the shape.
func (s *Shape) Kind() ShapeKind { return s.form.kind }

// Radius returns the radius of the smooth surface.
func (s *Shape) Radius() float64 { return s.form.radius }

// Length returns a ring's width along its axis, and 0 for other shapes.
func (s *Shape) Length() float64 { return s.form.length }

// Outside reports whether this is a ring whose ground faces away from the axis.
func (s *Shape) Outside() bool { return s.form.outside }

// Equal reports whether two shapes have the same surface and the same chunks.
func (s *Shape) Equal(o *Shape) bool { return s.form == o.form }

// Point returns the point at a place.
func (s *Shape) Point(at Place) Vec { return s.surface.point(at) }

// Place returns the place of a point. Angles come out within ±180°.
func (s *Shape) Place(point Vec) Place { return s.surface.place(point) }

// Contains reports whether a point is on the world, its rim included. A ring's cylinder and a disc's plane run on past it.
func (s *Shape) Contains(point Vec) bool { return s.surface.contains(point) }

// Up returns the unit direction in which height grows.
func (s *Shape) Up(point Vec) Vec {
	return Vec{float64(point.X * s.upScale.X), float64(point.Y * s.upScale.Y), float64(point.Z * s.upScale.Z)}.Add(s.upOffset)
}

// Lift returns the position at a height over a point.
func (s *Shape) Lift(point Vec, height float64) Vec { return point.Add(s.Up(point).Scale(height)) }

// Drop returns the point under a position, and the position's height.
func (s *Shape) Drop(position Vec) (point Vec, height float64) { return s.surface.drop(position) }

// Distance returns the length of the shortest way over the surface.
func (s *Shape) Distance(a, b Vec) float64 { return s.surface.distance(a, b) }

// Between returns the point a share t of the shortest way from a to b.
func (s *Shape) Between(a, b Vec, t float64) Vec {
	f := s.FrameAt(a)
	east, north := f.Offset(b)
	return f.At(east*t, north*t)
}

// HeightLimits returns the heights that the ground never passes: 1,000 km, and short of the centre or axis.
func (s *Shape) HeightLimits() (low, high float64) { return s.surface.heightLimits() }

// Area returns the square metres of the smooth surface.
func (s *Shape) Area() float64 { return s.surface.area() }

// Scatter maps the unit square onto the world, evenly by area.
func (s *Shape) Scatter(u, v float64) Vec { return s.surface.scatter(u, v) }

// Spread returns point i of n that cover the world evenly, on a golden spiral.
func (s *Shape) Spread(i, n int) Vec {
	_, turn := math.Modf(float64(float64(i) * (math.Phi - 1)))
	return s.Scatter(turn, (float64(i)+0.5)/float64(n))
}

// inwardLimit is how far ground may reach toward a centre or axis, in whole millimetres.
func inwardLimit(radius float64) float64 { return min(maxHeight, math.Floor(radius*999)/1000) }

func degrees(y, x float64) float64 { return exact.Atan2(y, x) / exact.Degree }
