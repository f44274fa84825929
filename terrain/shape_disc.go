package terrain

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/facegrid"
)

// rimTolerance is the factor by which a point may lie past the rim, through rounding, and still be on the world.
const rimTolerance = 1 + 1e-12

// disc lies in the XZ plane, with east along +X and north along −Z. Its one face is the square round it.
type disc struct {
	radius float64
	roots  int // along the square's edge
}

func (s *Shape) makeDisc(p *Planet) {
	const maxAcross = 86 // the widest grid of which no more than maxRoots chunks touch the disc
	n := facegrid.TilesAcross(2*p.Radius, p.TileSize, 1, maxAcross)
	s.surface = &disc{p.Radius, n}
	s.params.columns, s.params.rows = n, n
	s.upOffset = Vec{Y: 1}
}

// onFace returns the point at face coordinates in −1..1, clamped onto the rim.
func (d *disc) onFace(u, v float64) Vec {
	scale := d.radius
	if l := exact.Hypot(u, v); l > 1 {
		scale /= l
	}
	return d.point(Place{float64(v * scale), float64(u * scale)})
}

func (d *disc) faceCoordinates(c ChunkID, i, j int) (u, v float64) {
	x, y := c.post(i, j)
	n := c.cellsAcross(d.roots)
	return facegrid.Normalize(x, n), facegrid.Normalize(y, n)
}

func (d *disc) postPoint(c ChunkID, i, j int) Vec { return d.onFace(d.faceCoordinates(c, i, j)) }

// postExists is true of the posts that are no more than a cell's diagonal past the rim.
func (d *disc) postExists(c ChunkID, i, j int) bool {
	return exact.Hypot(d.faceCoordinates(c, i, j)) <= 1+3/float64(c.cellsAcross(d.roots))
}

func (d *disc) locate(p Vec) (face uint8, u, v float64) {
	width := 2 * d.radius * max(1, exact.Hypot(p.X, p.Z)/d.radius) * rimTolerance
	return 0, 0.5 + p.X/width, 0.5 - p.Z/width
}

func (d *disc) rootChunks() []ChunkID {
	n := int64(d.roots)
	nearest := func(k uint32) int64 { return max(2*int64(k)-n, n-2*int64(k)-2, 0) } // in half chunks from the centre
	return slices.DeleteFunc(gridOfRoots(1, d.roots, d.roots), func(c ChunkID) bool {
		return nearest(c.X)*nearest(c.X)+nearest(c.Y)*nearest(c.Y) >= n*n
	})
}

func (d *disc) rootWidth() float64                              { return 2 * d.radius / float64(d.roots) }
func (d *disc) point(at Place) Vec                              { return Vec{X: at[1], Z: 0 - at[0]} }
func (d *disc) place(p Vec) Place                               { return Place{0 - p.Z, p.X} }
func (d *disc) contains(p Vec) bool                             { return exact.Hypot(p.X, p.Z) <= d.radius*rimTolerance }
func (d *disc) drop(p Vec) (Vec, float64)                       { return Vec{X: p.X, Z: p.Z}, p.Y }
func (d *disc) north(Place) Vec                                 { return Vec{Z: -1} }
func (d *disc) distance(a, b Vec) float64                       { return a.Sub(b).Len() }
func (d *disc) project(e, n, _ float64) (east, north float64)   { return e, n }
func (d *disc) unproject(east, north float64) (e, n, u float64) { return east, north, 0 }
func (d *disc) heightLimits() (low, high float64)               { return -maxHeight, maxHeight }
func (d *disc) area() float64                                   { return math.Pi * d.radius * d.radius }

func (d *disc) scatter(u, v float64) Vec {
	sin, cos := exact.SinCosDegrees(float64(u * 360))
	return d.onFace(sin*math.Sqrt(v), cos*math.Sqrt(v))
}

func (*disc) placeLimits() (names [2]string, limits [2]float64) {
	return [2]string{"distance north", "distance east"}, [2]float64{maxMetres, maxMetres}
}
