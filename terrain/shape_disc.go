package terrain

import (
	"math"
	"slices"

	"example.com/planetview/internal/exact"
	"example.com/planetview/internal/kernel"
	"example.com/planetview/terrain/noise"
)

// rimSlack keeps a point that rounding has put a hair past the rim on the world.
const rimSlack = 1 + 1e-12

// disc lies in the XZ plane, with east along +X and north along −Z. Its one face is the square round it.
type disc struct {
	radius float64
	roots  int // along the square's edge
}

func (s *Shape) makeDisc(p *Planet) {
	const mostAcross = 86 // the widest grid of which no more than mostRoots chunks touch the disc
	n := tilesAcross(2*p.Radius, p.TileSize, 1, mostAcross)
	s.surface = &disc{p.Radius, n}
	s.form.columns, s.form.rows = n, n
	s.upOffset = Vec{Y: 1}
}

// onFace takes coordinates in −1..1, and pulls what lies past the rim onto it.
func (d *disc) onFace(u, v float64) Vec {
	scale := d.radius
	if l := exact.Hypot(u, v); l > 1 {
		scale /= l
	}
	return d.point(Place{float64(v * scale), float64(u * scale)})
}

func (d *disc) share(c ChunkID, i, j int) (u, v float64) {
	x, y := c.post(i, j)
	n := c.cellsAcross(d.roots)
	return signedShare(x, n), signedShare(y, n)
}

func (d *disc) postPoint(c ChunkID, i, j int) Vec { return d.onFace(d.share(c, i, j)) }

// postExists keeps the posts within a cell's diagonal of the rim.
func (d *disc) postExists(c ChunkID, i, j int) bool {
	return exact.Hypot(d.share(c, i, j)) <= 1+3/float64(c.cellsAcross(d.roots))
}

func (d *disc) chunkPoints(c ChunkID, dst *ChunkPoints) {
	for j := -1; j <= ChunkPosts; j++ {
		for i := -1; i <= ChunkPosts; i++ {
			dst.set(i, j, d.postPoint(c, i, j))
		}
	}
}

func (d *disc) locate(p Vec) (face uint8, u, v float64) {
	width := 2 * d.radius * max(1, exact.Hypot(p.X, p.Z)/d.radius) * rimSlack
	return 0, 0.5 + p.X/width, 0.5 - p.Z/width
}

func (d *disc) rootChunks() []ChunkID {
	n := int64(d.roots)
	nearest := func(k uint32) int64 { return max(2*int64(k)-n, n-2*int64(k)-2, 0) } // in half chunks from the centre
	return slices.DeleteFunc(gridOfRoots(1, d.roots, d.roots), func(c ChunkID) bool {
		return nearest(c.X)*nearest(c.X)+nearest(c.Y)*nearest(c.Y) >= n*n
	})
}

func (d *disc) rootWidth() float64                               { return 2 * d.radius / float64(d.roots) }
func (d *disc) point(at Place) Vec                               { return Vec{X: at[1], Z: 0 - at[0]} }
func (d *disc) place(p Vec) Place                                { return Place{0 - p.Z, p.X} }
func (d *disc) contains(p Vec) bool                              { return exact.Hypot(p.X, p.Z) <= d.radius*rimSlack }
func (d *disc) drop(p Vec) (Vec, float64)                        { return Vec{X: p.X, Z: p.Z}, p.Y }
func (d *disc) north(Place) Vec                                  { return Vec{Z: -1} }
func (d *disc) distance(a, b Vec) float64                        { return a.Sub(b).Len() }
func (d *disc) unroll(e, n, _ float64) (east, north float64)     { return e, n }
func (d *disc) roll(east, north float64) (e, n, u float64)       { return east, north, 0 }
func (d *disc) track(e, n, _, de, dn float64) (float64, float64) { return turn(e, n, de, dn) }
func (d *disc) meridian(Vec) (side, out, ahead Vec)              { return Vec{X: 1}, Vec{}, Vec{Z: -1} }
func (d *disc) heightLimits() (low, high float64)                { return -maxHeight, maxHeight }
func (d *disc) area() float64                                    { return math.Pi * d.radius * d.radius }
func (d *disc) coldness(p Vec) float64                           { return 0.5 - p.Z/(2*d.radius) }

func (d *disc) offsets(f Frame, p noise.Points, east, north []float64) {
	d.tracks(f, p, 0, 1, north, east)
}

func (d *disc) tracks(f Frame, p noise.Points, de, dn float64, along, across []float64) {
	axes := f.heading(de, dn, d.radius)
	kernel.MapPlane(len(p.X), along, across, p.X, p.Y, p.Z, &axes)
}

func (d *disc) scatter(u, v float64) Vec {
	sin, cos := exact.SinCosDegrees(float64(u * 360))
	return d.onFace(sin*math.Sqrt(v), cos*math.Sqrt(v))
}

func (d *disc) sites(resolution int, jitter func() float64) (sites []Vec) {
	n := tilesAcross(2*d.radius, cellWidth(d.radius, resolution), 1, mostCells)
	for _, c := range gridOfRoots(1, n, n) {
		if u, v := jitteredShare(int(c.X), n, jitter), jitteredShare(int(c.Y), n, jitter); exact.Hypot(u, v) <= 1 {
			sites = append(sites, d.onFace(u, v))
		}
	}
	if sites == nil {
		return []Vec{{}}
	}
	return sites
}
