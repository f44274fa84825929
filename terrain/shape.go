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
//   - a Frame is a local map, in metres east and north of one point;
//   - a ChunkID and a post's (i, j) address the grid on which the ground is stored.
//
// A Shape is immutable.
type Shape struct {
	surface surface
	params  shapeParams

	// On every shape, up is point × upScale + upOffset, component by component.
	upScale, upOffset Vec
	roots             []ChunkID
}

// shapeParams holds the values that determine a Shape. Two shapes are equal if these are.
type shapeParams struct {
	kind           ShapeKind
	radius, length float64
	outside        bool
	columns, rows  int // root chunks on one face
	maxLevel       int
}

// surface is the coordinate conversions of one kind of shape, each in a file shape_NAME.go. Most methods implement
// Shape's method of the same name. The rest of a shape's geometry is in internal/engine/shapes.
type surface interface {
	point(at Place) Vec
	place(point Vec) Place
	// placeLimits gives the name, for messages, and the largest magnitude of each coordinate of a place.
	placeLimits() (names [2]string, limits [2]float64)
	contains(point Vec) bool
	drop(position Vec) (point Vec, height float64)
	// north returns the unit tangent along which a place's first coordinate grows.
	north(at Place) Vec
	distance(a, b Vec) float64
	// project is the azimuthal equidistant projection about a frame's origin. It takes a point's displacement along the
	// frame's east, north and up, and gives metres over the surface. unproject is its inverse.
	project(e, n, u float64) (east, north float64)
	unproject(east, north float64) (e, n, u float64)
	heightLimits() (low, high float64)
	area() float64
	scatter(u, v float64) Vec

	rootChunks() []ChunkID
	// rootWidth returns the nominal width of a root chunk.
	rootWidth() float64
	postPoint(c ChunkID, i, j int) Vec
	postExists(c ChunkID, i, j int) bool
	// locate gives the face that holds a point, and coordinates in 0..1 across it.
	locate(point Vec) (face uint8, u, v float64)
}

// NewShape returns the geometry of a planet whose settings are within their ranges.
func NewShape(p *Planet) *Shape {
	s := &Shape{params: shapeParams{kind: p.Shape, radius: p.Radius}}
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
		s.params.maxLevel = *p.MaxLevel
		return s
	}
	for s.params.maxLevel < levelLimit && s.Spacing(s.params.maxLevel) > finestSpacing {
		s.params.maxLevel++
	}
	return s
}

// Kind names the shape.
func (s *Shape) Kind() ShapeKind { return s.params.kind }

// Radius returns the radius of the smooth surface.
func (s *Shape) Radius() float64 { return s.params.radius }

// Length returns a ring's width along its axis, and 0 for other shapes.
func (s *Shape) Length() float64 { return s.params.length }

// Outside reports whether this is a ring whose ground faces away from the axis.
func (s *Shape) Outside() bool { return s.params.outside }

// Equal reports whether two shapes have the same surface and the same chunks.
func (s *Shape) Equal(o *Shape) bool { return s.params == o.params }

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

// Distance returns the length of the shortest path over the surface.
func (s *Shape) Distance(a, b Vec) float64 { return s.surface.distance(a, b) }

// Between returns the point a fraction t of the shortest path from a to b.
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

// atan2Degrees returns the angle of (x, y).
func atan2Degrees(y, x float64) float64 { return exact.Atan2(y, x) / exact.Degree }
