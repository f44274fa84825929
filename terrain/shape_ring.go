package terrain

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/facegrid"
)

// ring is one face wrapped on a cylinder round the Y axis. Angle 0 lies on +Z.
type ring struct {
	radius, length float64
	// facing is 1 when up points away from the axis and −1 when toward it. East reverses with it, so that it stays
	// to the right of north.
	facing        float64
	columns, rows int
}

func (s *Shape) makeRing(p *Planet) {
	circumference := 2 * math.Pi * p.Radius
	tile := max(p.TileSize, math.Sqrt(circumference*p.Length/maxRoots))
	r := &ring{radius: p.Radius, length: p.Length, facing: -1}
	r.rows = facegrid.TilesAcross(p.Length, tile, 1, maxRoots/4)
	r.columns = facegrid.TilesAcross(circumference, tile, 4, maxRoots/r.rows)
	if p.Outside {
		r.facing = 1
	}
	s.surface = r
	s.params.length, s.params.outside, s.params.columns, s.params.rows = p.Length, p.Outside, r.columns, r.rows
	s.upScale = Vec{X: r.facing / p.Radius, Z: r.facing / p.Radius}
}

// onFace returns the point at face coordinates in −1..1.
func (r *ring) onFace(u, v float64) Vec {
	return r.point(Place{float64(v * r.length * 0.5), float64(u * 180)})
}

func (r *ring) postPoint(c ChunkID, i, j int) Vec {
	x, y := c.post(i, j)
	n := c.cellsAcross(r.columns)
	return r.onFace(facegrid.Normalize((x+n)%n, n), facegrid.Normalize(y, c.cellsAcross(r.rows)))
}

func (r *ring) locate(point Vec) (face uint8, u, v float64) {
	at := r.place(point)
	return 0, at[1]/360 + 0.5, at[0]/r.length + 0.5
}

func (r *ring) rootChunks() []ChunkID { return gridOfRoots(1, r.columns, r.rows) }

func (r *ring) rootWidth() float64 {
	return max(2*math.Pi*r.radius/float64(r.columns), r.length/float64(r.rows))
}

func (r *ring) point(at Place) Vec {
	sin, cos := exact.SinCosDegrees(at[1])
	return Vec{float64(sin*r.radius*r.facing) + 0, at[0], float64(cos * r.radius)}
}

func (r *ring) place(p Vec) Place   { return Place{p.Y, atan2Degrees(float64(p.X*r.facing)+0, p.Z)} }
func (r *ring) contains(p Vec) bool { return math.Abs(p.Y) <= r.length*rimTolerance*0.5 }
func (r *ring) north(Place) Vec     { return Vec{Y: 1} }

func (r *ring) drop(position Vec) (Vec, float64) {
	l := exact.Hypot(position.X, position.Z)
	point := Vec{0, position.Y, r.radius}
	if l > 0 {
		point.X, point.Z = float64(position.X*(r.radius/l)), float64(position.Z*(r.radius/l))
	}
	return point, float64((l - r.radius) * r.facing)
}

func (r *ring) distance(a, b Vec) float64 {
	angle := exact.Atan2(float64(a.X*b.Z)-float64(a.Z*b.X), float64(a.X*b.X)+float64(a.Z*b.Z))
	return exact.Hypot(angle*r.radius, a.Y-b.Y)
}

func (r *ring) project(e, n, u float64) (east, north float64) {
	return float64(r.radius * exact.Atan2(e, r.radius+float64(u*r.facing))), n
}

func (r *ring) unproject(east, north float64) (e, n, u float64) {
	e, u = alongArc(east, r.radius)
	return e, north, u * r.facing
}

func (r *ring) heightLimits() (low, high float64) {
	if r.facing > 0 {
		return -inwardLimit(r.radius), maxHeight
	}
	return -maxHeight, inwardLimit(r.radius)
}

func (r *ring) area() float64            { return 2 * math.Pi * r.radius * r.length }
func (r *ring) scatter(u, v float64) Vec { return r.onFace(float64(2*u)-1, float64(2*v)-1) }

func (*ring) placeLimits() (names [2]string, limits [2]float64) {
	return [2]string{"distance along the axis", "angle"}, [2]float64{maxMetres, maxDegrees}
}

func (*ring) postExists(ChunkID, int, int) bool { return true }
