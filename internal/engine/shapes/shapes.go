// Package shapes holds everything in which the sphere, the ring and the disc differ, beyond the coordinate conversions
// of terrain.Shape. Each has one file, which implements Geometry. Other packages ask Of(shape) for the property or the
// operation that they need, and never test a shape's kind.
//
// The terms are those of terrain.Shape: a place is the pair that users write, a point lies on the smooth surface, and a
// position is a point lifted by a height. Lengths are metres.
package shapes

import (
	"math"

	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

// Geometry is what a shape implements.
type Geometry interface {
	Surface
	Coordinates
	ChunkGrid
	LocalMap
	WorldMap
	Climate
	// Grid returns the grid of planet-wide stages, whose cells are about CellWidth(radius, resolution) wide.
	Grid(resolution int) Grid
}

// Of returns the geometry of a shape. It does not allocate, since each implementation is a single pointer.
func Of(s *terrain.Shape) Geometry {
	switch s.Kind() {
	case terrain.Ring:
		return ring{common{s}}
	case terrain.Flat:
		return disc{common{s}}
	default:
		return sphere{common{s}}
	}
}

// Surface describes the smooth surface: its topology, its curvature and what it hides.
type Surface interface {
	// Wraps reports whether travelling east leads back to the start.
	Wraps() bool
	// HasRim reports whether the surface has a boundary, past which there is no ground and round which its underside shows.
	HasRim() bool
	// Rim returns that boundary. Without one, its Distance is infinite.
	Rim() Rim
	// Curvature returns the principal curvatures, which are the same at every point.
	Curvature() Curvature
	// BoundingRadius returns the radius of the smallest ball about the centre that holds the surface.
	BoundingRadius() float64
	// HorizonDip returns the radians by which the horizon lies below the level, seen from an altitude. A surface with a
	// rim counts as level ground that ends one radius away.
	HorizonDip(altitude float64) float64
	// Occludes reports whether the bulge of the surface hides a position from an eye.
	Occludes(eye, position terrain.Vec) bool
}

// Coordinates describes places.
type Coordinates interface {
	// Axes describes the two coordinates of a place: the northward one, then the eastward one.
	Axes() Axes
}

// ChunkGrid describes the grids of chunks and posts that cover the surface, one on each face.
type ChunkGrid interface {
	// Faces returns the number of grids.
	Faces() int
	// FaceSize returns the distance across the middle of a face, along its rows and along its columns.
	FaceSize() (width, height float64)
	// RowsRunEast reports whether the rows of posts run east everywhere.
	RowsRunEast() bool
	// Neighbour returns what lies across an edge of a chunk, and false at the rim.
	Neighbour(c terrain.ChunkID, e Edge) (Neighbour, bool)

	// Overhangs reports whether the grid reaches past the rim. Posts out there are missing, or are clamped onto the rim
	// (see terrain.Shape.PostExists), so triangles near the rim may be degenerate.
	Overhangs() bool
	// IsClamped reports whether a post's point is one that was clamped onto the rim.
	IsClamped(point terrain.Vec) bool
	// TouchesOverhang reports whether a ball reaches the part of the grid that is past the rim.
	TouchesOverhang(b terrain.Ball) bool
	// NearOverhang reports whether (x, y), in cells on a face of so many columns and rows, is within 8 cells of that part.
	NearOverhang(x, y float64, columns, rows int64) bool

	// fillChunk implements ChunkPoints.Fill.
	fillChunk(p *ChunkPoints, c terrain.ChunkID)
}

// LocalMap describes the map that a terrain.Frame lays round its origin. Frame and Meridian build on it.
type LocalMap interface {
	// MapStretch returns the factor by which the map enlarges lengths at a distance from its origin, for bounding boxes.
	// It is an overestimate up to a quarter of the way round.
	MapStretch(distance float64) float64
	// CoveringExtent returns the side of a square on the map round a place that holds the whole world.
	CoveringExtent(at terrain.Place) float64

	// These implement Frame's methods of the same names.
	offsets(f terrain.Frame, p Points, east, north []float64)
	track(f terrain.Frame, point terrain.Vec, east, north float64) (along, across float64)
	tracks(f *terrain.Frame, p Points, east, north float64, along, across []float64)
	// meridian returns the directions that the fields of a Meridian with the same names hold.
	meridian(start terrain.Vec) (side, out, ahead terrain.Vec)
}

// WorldMap lays the whole world on images.
type WorldMap interface {
	// MapSize returns the size of the map whose axes are a place's coordinates, measured through its middle.
	MapSize() (width, height float64)
	// Drape lays an image over the world. If it wraps and has no placement of its own, its left edge is at leftLongitude.
	Drape(image *field.Map, leftLongitude float64) Draped
	// Atlas returns a layout with about as many texels as a cube map whose faces are side texels wide. Each face is
	// 1 to 64 tiles wide and high, of tile texels each.
	Atlas(side, tile int) Atlas
	// AtlasPoint returns the point at coordinates on a face of the atlas, which may lie a little outside the face.
	// shaders/faratlas.glsl has the same mapping.
	AtlasPoint(face int, u, v AtlasCoordinate) terrain.Vec
}

// Climate is what biome maps and layers need to lay out climates.
type Climate interface {
	// Coldness stands in for latitude: it runs from 0 at the warmest points to 1 at the coldest, uniformly by area.
	Coldness(point terrain.Vec) float64
	// PrevailingWind turns a random unit vector into one direction, of any length, that is oblique to the vertical over
	// nearly all of the surface.
	PrevailingWind(random terrain.Vec) terrain.Vec
	// JitteredGrid returns one point near the middle of each cell of a grid over the surface, whose cells are about
	// CellWidth(radius, resolution) wide. Each call of jitter gives the next offset, in cells.
	JitteredGrid(resolution int, jitter func() float64) []terrain.Vec
}

// common holds the methods that most shapes share.
type common struct{ *terrain.Shape }

func (c common) BoundingRadius() float64             { return math.Hypot(c.Radius(), c.Length()/2) }
func (c common) HorizonDip(altitude float64) float64 { return math.Atan(altitude / c.Radius()) }

func (common) Overhangs() bool                            { return false }
func (common) IsClamped(terrain.Vec) bool                 { return false }
func (common) TouchesOverhang(terrain.Ball) bool          { return false }
func (common) NearOverhang(_, _ float64, _, _ int64) bool { return false }
