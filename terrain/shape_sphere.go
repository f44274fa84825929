package terrain

import (
	"math"

	"example.com/planetview/internal/exact"
	"example.com/planetview/internal/kernel"
	"example.com/planetview/terrain/noise"
)

// sphere is six cube faces, warped so that equal steps across a face are equal angles.
type sphere struct {
	radius float64
	roots  int // along a face's edge
}

// cubeFace gives a face's normal N and its axes U and V, with U × V = N.
type cubeFace struct{ n, u, v cubeAxis }

type cubeAxis struct {
	index int // X, Y or Z
	sign  float64
}

// signed turns a coordinate along the axis into X, Y or Z. Adding 0 turns −0 into 0.
func (a cubeAxis) signed(x float64) float64 { return float64(x*a.sign) + 0 }

// cubeFaces are +X, −X, +Y, −Y, +Z, −Z. On the four round the equator, U is east and V north.
var cubeFaces = [6]cubeFace{
	{cubeAxis{0, 1}, cubeAxis{2, -1}, cubeAxis{1, 1}},
	{cubeAxis{0, -1}, cubeAxis{2, 1}, cubeAxis{1, 1}},
	{cubeAxis{1, 1}, cubeAxis{0, 1}, cubeAxis{2, -1}},
	{cubeAxis{1, -1}, cubeAxis{0, 1}, cubeAxis{2, 1}},
	{cubeAxis{2, 1}, cubeAxis{0, 1}, cubeAxis{1, 1}},
	{cubeAxis{2, -1}, cubeAxis{0, -1}, cubeAxis{1, 1}},
}

// meridianAxis is where a sphere's meridians end: a place that no one would put a spline's point on, as they would a pole.
var meridianAxis = Vec{0.2718281828, 0.9189385332, 0.1414213562}.Unit()

func (s *Shape) makeSphere(p *Planet) {
	n := tilesAcross(p.Radius*(math.Pi/2), p.TileSize, 1, 32)
	s.surface = &sphere{p.Radius, n}
	s.form.kind, s.form.columns, s.form.rows = Sphere, n, n
	s.upScale = Vec{1 / p.Radius, 1 / p.Radius, 1 / p.Radius}
}

// warp is tan(u·π/4): exactly odd, and exactly 1 at the edge.
func warp(u float64) float64 {
	if math.Abs(u) == 1 {
		return u
	}
	sin, cos := exact.SinCosDegrees(float64(u * 45))
	return sin / cos
}

// onFace projects N·n + U·u + V·v onto the sphere. Summing by axis gives the same bits from every face.
func (s *sphere) onFace(f *cubeFace, n, u, v float64) Vec {
	var c [3]float64
	c[f.n.index], c[f.u.index], c[f.v.index] = f.n.signed(n), f.u.signed(u), f.v.signed(v)
	p := Vec{c[0], c[1], c[2]}
	return p.Scale(s.radius / p.Len())
}

// faceAxis gives a post's warped coordinate, and the normal's. Past the edge the post lies on the next face.
func faceAxis(x, n int64) (along, normal float64) {
	switch {
	case x < 0:
		return -1, warp(signedShare(n+x, n))
	case x > n:
		return 1, warp(signedShare(2*n-x, n))
	}
	return warp(signedShare(x, n)), 1
}

func (s *sphere) postPoint(c ChunkID, i, j int) Vec {
	x, y := c.post(i, j)
	u, normalU := faceAxis(x, c.cellsAcross(s.roots))
	v, normalV := faceAxis(y, c.cellsAcross(s.roots))
	return s.onFace(&cubeFaces[c.Face], min(normalU, normalV), u, v)
}

func (s *sphere) chunkPoints(c ChunkID, dst *ChunkPoints) {
	x, y := c.post(-1, -1)
	n, face := c.cellsAcross(s.roots), &cubeFaces[c.Face]
	var u, normalU, out [ringedPosts]float64
	for i := range u {
		u[i], normalU[i] = faceAxis(x+int64(i), n)
		u[i], out[i] = face.u.signed(u[i]), face.n.signed(normalU[i])
	}
	planes := [3]*ChunkPlane{&dst.X, &dst.Y, &dst.Z}
	for j := -1; j <= ChunkPosts; j++ {
		v, normal := faceAxis(y+int64(j+1), n)
		copy(planes[face.u.index].Row(j), u[:])
		row := planes[face.v.index].Row(j)
		for i := range row {
			row[i] = face.v.signed(v)
		}
		row = planes[face.n.index].Row(j)
		copy(row, out[:])
		for i := 0; normal < 1 && i < len(row); i++ {
			row[i] = face.n.signed(min(normalU[i], normal))
		}
	}
	kernel.Project(len(dst.X), dst.X[:], dst.Y[:], dst.Z[:], s.radius)
}

func (s *sphere) locate(point Vec) (face uint8, u, v float64) {
	c := [3]float64{point.X, point.Y, point.Z}
	along := func(a cubeAxis) float64 { return c[a.index] * a.sign }
	for k := range uint8(6) {
		if along(cubeFaces[k].n) > along(cubeFaces[face].n) {
			face = k
		}
	}
	f := &cubeFaces[face]
	unwarp := func(a cubeAxis) float64 { return degrees(along(a), along(f.n))/90 + 0.5 }
	return face, unwarp(f.u), unwarp(f.v)
}

func (s *sphere) rootChunks() []ChunkID { return gridOfRoots(6, s.roots, s.roots) }
func (s *sphere) rootWidth() float64    { return s.radius * (math.Pi / 2) / float64(s.roots) }

func (s *sphere) point(at Place) Vec {
	sinLat, cosLat := exact.SinCosDegrees(at[0])
	sinLon, cosLon := exact.SinCosDegrees(at[1])
	return Vec{float64(cosLat*sinLon) + 0, sinLat, float64(cosLat*cosLon) + 0}.Scale(s.radius)
}

func (s *sphere) place(p Vec) Place {
	return Place{degrees(p.Y, exact.Hypot(p.X, p.Z)), degrees(p.X, p.Z)}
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

func (s *sphere) unroll(e, n, u float64) (east, north float64) {
	off := exact.Hypot(e, n)
	arc := float64(s.radius * exact.Atan2(off, s.radius+u))
	if off == 0 {
		return 0, arc
	}
	return float64(e * (arc / off)), float64(n * (arc / off))
}

func (s *sphere) roll(east, north float64) (e, n, u float64) {
	arc := exact.Hypot(east, north)
	if arc == 0 {
		return 0, 0, 0
	}
	off, u := bend(arc, s.radius)
	return east * (off / arc), north * (off / arc), u
}

// bend follows a circle for an arc from its top, and returns how far that leads sideways and upward.
func bend(arc, radius float64) (side, up float64) {
	sin, cos := exact.SinCos(arc / (2 * radius))
	return 2 * radius * sin * cos, -2 * radius * sin * sin
}

func (s *sphere) track(e, n, u, de, dn float64) (along, across float64) {
	along, across = turn(e, n, de, dn)
	return float64(s.radius * exact.Atan2(along, s.radius+u)), float64(s.radius * exact.Asin(across/s.radius))
}

func (s *sphere) offsets(f Frame, p noise.Points, east, north []float64) {
	axes := f.heading(0, 1, s.radius)
	kernel.MapSphere(len(p.X), north, east, p.X, p.Y, p.Z, &axes)
}

func (s *sphere) tracks(f Frame, p noise.Points, de, dn float64, along, across []float64) {
	axes := f.heading(de, dn, s.radius)
	kernel.TrackSphere(len(p.X), along, across, p.X, p.Y, p.Z, &axes)
}

func (s *sphere) meridian(point Vec) (side, out, ahead Vec) {
	side = meridianAxis.Cross(point).Unit()
	return side, side.Cross(meridianAxis), meridianAxis
}

func (s *sphere) heightLimits() (low, high float64) { return -inwardLimit(s.radius), maxHeight }
func (s *sphere) area() float64                     { return 4 * math.Pi * s.radius * s.radius }
func (s *sphere) coldness(point Vec) float64        { return math.Abs(point.Y) / s.radius }

func (s *sphere) scatter(u, v float64) Vec {
	y := float64(2*v) - 1
	sin, cos := exact.SinCosDegrees(float64(u*360) - 180)
	round := math.Sqrt((1 - y) * (1 + y))
	return Vec{round * sin, y, round * cos}.Scale(s.radius)
}

func (s *sphere) sites(resolution int, jitter func() float64) []Vec {
	sites := make([]Vec, 0, 6*resolution*resolution)
	for _, c := range gridOfRoots(6, resolution, resolution) {
		u, v := jitteredShare(int(c.X), resolution, jitter), jitteredShare(int(c.Y), resolution, jitter)
		sites = append(sites, s.onFace(&cubeFaces[c.Face], 1, warp(u), warp(v)))
	}
	return sites
}

// jitteredShare returns a place in −1..1 near the middle of cell k of n.
func jitteredShare(k, n int, jitter func() float64) float64 {
	return 2*(float64(k)+0.5+jitter())/float64(n) - 1
}
