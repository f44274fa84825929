package terrain

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/facegrid"
)

// sphere is an equiangular cube map: six faces, warped so that equal steps across a face are equal angles.
type sphere struct {
	radius float64
	roots  int // along a face's edge
}

func (s *Shape) makeSphere(p *Planet) {
	n := facegrid.TilesAcross(p.Radius*(math.Pi/2), p.TileSize, 1, 32)
	s.surface = &sphere{p.Radius, n}
	s.params.kind, s.params.columns, s.params.rows = Sphere, n, n
	s.upScale = Vec{1 / p.Radius, 1 / p.Radius, 1 / p.Radius}
}

func (s *sphere) postPoint(c ChunkID, i, j int) Vec {
	x, y := c.post(i, j)
	u, normalU := facegrid.WarpPost(x, c.cellsAcross(s.roots))
	v, normalV := facegrid.WarpPost(y, c.cellsAcross(s.roots))
	var p Vec
	p.X, p.Y, p.Z = facegrid.Cube[c.Face].Project(min(normalU, normalV), u, v, s.radius)
	return p
}

func (s *sphere) locate(point Vec) (face uint8, u, v float64) {
	c := [3]float64{point.X, point.Y, point.Z}
	along := func(a facegrid.Axis) float64 { return c[a.Index] * a.Sign }
	for k := range uint8(6) {
		if along(facegrid.Cube[k].N) > along(facegrid.Cube[face].N) {
			face = k
		}
	}
	f := &facegrid.Cube[face]
	faceCoordinate := func(a facegrid.Axis) float64 { return atan2Degrees(along(a), along(f.N))/90 + 0.5 }
	return face, faceCoordinate(f.U), faceCoordinate(f.V)
}

func (s *sphere) rootChunks() []ChunkID { return gridOfRoots(6, s.roots, s.roots) }
func (s *sphere) rootWidth() float64    { return s.radius * (math.Pi / 2) / float64(s.roots) }

func (s *sphere) point(at Place) Vec {
	sinLat, cosLat := exact.SinCosDegrees(at[0])
	sinLon, cosLon := exact.SinCosDegrees(at[1])
	return Vec{float64(cosLat*sinLon) + 0, sinLat, float64(cosLat*cosLon) + 0}.Scale(s.radius)
}

func (s *sphere) place(p Vec) Place {
	return Place{atan2Degrees(p.Y, exact.Hypot(p.X, p.Z)), atan2Degrees(p.X, p.Z)}
}

func (s *sphere) contains(Vec) bool { return true }

func (s *sphere) drop(position Vec) (Vec, float64) {
	l := position.Len()
	if l == 0 {
		return Vec{Z: s.radius}, -s.radius
	}
	return position.Scale(s.radius / l), l - s.radius
}

func (s *sphere) north(at Place) Vec {
	sinLat, cosLat := exact.SinCosDegrees(at[0])
	sinLon, cosLon := exact.SinCosDegrees(at[1])
	return Vec{float64(-sinLat * sinLon), cosLat, float64(-sinLat * cosLon)}
}

func (s *sphere) distance(a, b Vec) float64 {
	diameter := float64(2 * s.radius)
	if chord := a.Sub(b).Len(); chord < s.radius {
		return float64(diameter * exact.Asin(chord/diameter))
	}
	return float64(s.radius * exact.Atan2(a.Cross(b).Len(), a.Dot(b)))
}

func (s *sphere) project(e, n, u float64) (east, north float64) {
	off := exact.Hypot(e, n)
	arc := float64(s.radius * exact.Atan2(off, s.radius+u))
	if off == 0 {
		return 0, arc
	}
	return float64(e * (arc / off)), float64(n * (arc / off))
}

func (s *sphere) unproject(east, north float64) (e, n, u float64) {
	arc := exact.Hypot(east, north)
	if arc == 0 {
		return 0, 0, 0
	}
	off, u := alongArc(arc, s.radius)
	return east * (off / arc), north * (off / arc), u
}

// alongArc returns the horizontal and vertical displacement after following a circle from its top for a length of arc.
func alongArc(arc, radius float64) (side, up float64) {
	sin, cos := exact.SinCos(arc / (2 * radius))
	return 2 * radius * sin * cos, -2 * radius * sin * sin
}

func (s *sphere) heightLimits() (low, high float64) { return -inwardLimit(s.radius), maxHeight }
func (s *sphere) area() float64                     { return 4 * math.Pi * s.radius * s.radius }

func (s *sphere) scatter(u, v float64) Vec {
	y := float64(2*v) - 1
	sin, cos := exact.SinCosDegrees(float64(u*360) - 180)
	cosLatitude := math.Sqrt((1 - y) * (1 + y))
	return Vec{cosLatitude * sin, y, cosLatitude * cos}.Scale(s.radius)
}

func (*sphere) placeLimits() (names [2]string, limits [2]float64) {
	return [2]string{"latitude", "longitude"}, [2]float64{90, maxDegrees}
}

func (*sphere) postExists(ChunkID, int, int) bool { return true }
