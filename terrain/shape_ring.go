package terrain

import (
	"math"

	"example.com/planetview/internal/exact"
	"example.com/planetview/internal/kernel"
	"example.com/planetview/terrain/noise"
)

// ring is one face wrapped on a cylinder round the Y axis. Angle 0 lies on +Z.
type ring struct {
	radius, length float64
	// facing is 1 when up points away from the axis and −1 when toward it. East turns round with it, so that it stays
	// to the right of north.
	facing        float64
	columns, rows int
}

func (s *Shape) makeRing(p *Planet) {
	girth := 2 * math.Pi * p.Radius
	tile := max(p.TileSize, math.Sqrt(girth*p.Length/mostRoots))
	r := &ring{radius: p.Radius, length: p.Length, facing: -1}
	r.rows = tilesAcross(p.Length, tile, 1, mostRoots/4)
	r.columns = tilesAcross(girth, tile, 4, mostRoots/r.rows)
	if p.Outside {
		r.facing = 1
	}
	s.surface = r
	s.form.length, s.form.outside, s.form.columns, s.form.rows = p.Length, p.Outside, r.columns, r.rows
	s.upScale = Vec{X: r.facing / p.Radius, Z: r.facing / p.Radius}
}

// onFace takes coordinates in −1..1.
func (r *ring) onFace(u, v float64) Vec {
	return r.point(Place{float64(v * r.length * 0.5), float64(u * 180)})
}

func (r *ring) postPoint(c ChunkID, i, j int) Vec {
	x, y := c.post(i, j)
	n := c.cellsAcross(r.columns)
	return r.onFace(signedShare((x+n)%n, n), signedShare(y, c.cellsAcross(r.rows)))
}

func (r *ring) chunkPoints(c ChunkID, dst *ChunkPoints) {
	for i := -1; i <= ChunkPosts; i++ {
		dst.set(i, -1, r.postPoint(c, i, -1))
	}
	for j := range ChunkPosts + 1 {
		copy(dst.X.Row(j), dst.X.Row(-1))
		repeated(dst.Y.Row(j), ringedPosts, r.postPoint(c, 0, j).Y)
		copy(dst.Z.Row(j), dst.Z.Row(-1))
	}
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

func (r *ring) place(p Vec) Place   { return Place{p.Y, degrees(float64(p.X*r.facing)+0, p.Z)} }
func (r *ring) contains(p Vec) bool { return math.Abs(p.Y) <= r.length*rimSlack*0.5 }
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

func (r *ring) unroll(e, n, u float64) (east, north float64) {
	return float64(r.radius * exact.Atan2(e, r.radius+float64(u*r.facing))), n
}

func (r *ring) roll(east, north float64) (e, n, u float64) {
	e, u = bend(east, r.radius)
	return e, north, u * r.facing
}

func (r *ring) track(e, n, u, de, dn float64) (along, across float64) {
	e, n = r.unroll(e, n, u)
	return turn(e, n, de, dn)
}

func (r *ring) offsets(f Frame, p noise.Points, east, north []float64) {
	r.tracks(f, p, 0, 1, north, east)
}

func (r *ring) tracks(f Frame, p noise.Points, de, dn float64, along, across []float64) {
	axes, out := f.heading(0, 1, r.radius), f.Up.Scale(r.facing)
	axes.UpX, axes.UpY, axes.UpZ, axes.East, axes.North = out.X, out.Y, out.Z, de, dn
	kernel.MapCylinder(len(p.X), along, across, p.X, p.Y, p.Z, &axes)
}

func (r *ring) meridian(p Vec) (side, out, ahead Vec) {
	out = Vec{X: p.X, Z: p.Z}.Unit()
	return Vec{X: out.Z, Z: -out.X}, out, Vec{Y: 1}
}

func (r *ring) heightLimits() (low, high float64) {
	if r.facing > 0 {
		return -inwardLimit(r.radius), maxHeight
	}
	return -maxHeight, inwardLimit(r.radius)
}

func (r *ring) area() float64            { return 2 * math.Pi * r.radius * r.length }
func (r *ring) scatter(u, v float64) Vec { return r.onFace(float64(2*u)-1, float64(2*v)-1) }

// coldness runs round the ring, since a band is seldom wide enough for climates to lie side by side.
func (r *ring) coldness(p Vec) float64 { return math.Abs(r.place(p)[1]) / 180 }

func (r *ring) sites(resolution int, jitter func() float64) []Vec {
	columns := 4 * resolution
	rows := tilesAcross(r.length, cellWidth(r.radius, resolution), 1, mostCells/columns)
	sites := make([]Vec, 0, columns*rows)
	for _, c := range gridOfRoots(1, columns, rows) {
		sites = append(sites, r.onFace(jitteredShare(int(c.X), columns, jitter), jitteredShare(int(c.Y), rows, jitter)))
	}
	return sites
}
