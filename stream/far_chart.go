package stream

import (
	"math"

	"example.com/planetview/terrain"
)

// patchSize is the texels along a FarPatch's edge.
const patchSize = 64

// chart lays a world out on the faces of an atlas. On each face u and v run −1..1, from the first texel's centre to the
// last one's, and turn anticlockwise seen from above.
type chart struct {
	shape                 *terrain.Shape
	facesWide, facesHigh  int // in the atlas
	width, height         int // of a face, in texels
	meshColumns, meshRows int // of a face, in vertices
}

// newChart returns a chart with about as many texels as a cube whose faces are so many wide.
func newChart(shape *terrain.Shape, texels int) chart {
	whole := func(n float64) int { return patchSize * min(max(int(math.Round(n/patchSize)), 1), 64) }
	side := float64(texels)
	switch shape.Kind() {
	case terrain.Ring:
		width := whole(side * math.Sqrt(6*2*math.Pi*shape.Radius()/shape.Length()))
		return chart{shape, 1, 1, width, whole(6 * side * side / float64(width)), 256, 24}
	case terrain.Flat:
		return chart{shape, 1, 1, whole(2 * side), whole(2 * side), 64, 64}
	default:
		return chart{shape, 3, 2, whole(side), whole(side), 32, 32}
	}
}

func (c *chart) faces() int { return c.facesWide * c.facesHigh }

// corner returns the atlas's texel at which a face starts.
func (c *chart) corner(face int) (x, y int) {
	return face % c.facesWide * c.width, face / c.facesWide * c.height
}

// ordinate is a face's u or v, with its warp, which a row or a column of texels shares.
type ordinate struct{ plain, warped float64 }

// ordinateOf maps 0..count−1 onto −1..1, exactly odd about the middle.
func ordinateOf(k, count int) ordinate {
	u := float64(2*k-count+1) / float64(count-1)
	return ordinate{u, warp(u)}
}

// point returns the point at face coordinates, which may lie a little outside the face.
func (c *chart) point(face int, column, row ordinate) terrain.Vec {
	u, v := column.plain, row.plain
	clamp := func(x float64) float64 { return min(max(x, -1), 1) }
	r := c.shape.Radius()
	switch c.shape.Kind() {
	case terrain.Ring:
		if u == 1 {
			u = -1
		}
		return c.shape.Point(terrain.Place{clamp(v) * c.shape.Length() / 2, u * 180})
	case terrain.Flat:
		u, v = clamp(u), clamp(v)
		return c.shape.Point(terrain.Place{r * v * math.Sqrt(1-u*u/2), r * u * math.Sqrt(1-v*v/2)})
	default:
		var p [3]float64
		axis, sign := face/2, float64(1-2*(face%2))
		p[axis], p[(axis+1)%3], p[(axis+2)%3] = sign, sign*column.warped, row.warped
		return terrain.Vec{X: p[0], Y: p[1], Z: p[2]}.Unit().Scale(r)
	}
}

// warp is tan(u·π/4), and exactly ±1 at a face's edges, so that faces share the points along them.
func warp(u float64) float64 {
	if math.Abs(u) == 1 {
		return u
	}
	return math.Tan(u * math.Pi / 4)
}

// worldSize returns the radius of a ball about the centre that holds the smooth surface.
func worldSize(shape *terrain.Shape) float64 { return math.Hypot(shape.Radius(), shape.Length()/2) }
