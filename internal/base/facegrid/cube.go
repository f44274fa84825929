package facegrid

import (
	"math"

	"example.com/planetview/internal/base/exact"
)

// Face is one of the six of a cube map: its normal N and its axes U and V, with U × V = N.
type Face struct{ N, U, V Axis }

// Axis is X, Y or Z, forward or backward.
type Axis struct {
	Index int
	Sign  float64
}

// Signed turns a coordinate along the axis into X, Y or Z. Adding 0 turns −0 into 0.
func (a Axis) Signed(x float64) float64 { return float64(x*a.Sign) + 0 }

// Cube holds the faces +X, −X, +Y, −Y, +Z, −Z. On the four round the equator, U is east and V north.
var Cube = [6]Face{
	{Axis{0, 1}, Axis{2, -1}, Axis{1, 1}},
	{Axis{0, -1}, Axis{2, 1}, Axis{1, 1}},
	{Axis{1, 1}, Axis{0, 1}, Axis{2, -1}},
	{Axis{1, -1}, Axis{0, 1}, Axis{2, 1}},
	{Axis{2, 1}, Axis{0, 1}, Axis{1, 1}},
	{Axis{2, -1}, Axis{0, -1}, Axis{1, 1}},
}

// Project returns N·n + U·u + V·v, projected onto a sphere. Summing by axis gives the same bits from every face.
func (f *Face) Project(n, u, v, radius float64) (x, y, z float64) {
	var c [3]float64
	c[f.N.Index], c[f.U.Index], c[f.V.Index] = f.N.Signed(n), f.U.Signed(u), f.V.Signed(v)
	scale := radius / math.Sqrt(float64(c[0]*c[0])+float64(c[1]*c[1])+float64(c[2]*c[2]))
	return float64(c[0] * scale), float64(c[1] * scale), float64(c[2] * scale)
}

// Warp is tan(u·π/4), the warp of an equiangular cube map: equal steps in u become equal angles. It is odd to the bit,
// and exactly 1 at the edge.
func Warp(u float64) float64 {
	if math.Abs(u) == 1 {
		return u
	}
	sin, cos := exact.SinCosDegrees(float64(u * 45))
	return sin / cos
}

// WarpPost gives the warped coordinate of post x on a face of n cells, and its coordinate along the face's normal.
// That is 1, unless x is outside 0..n and the post so lies on the next face.
func WarpPost(x, n int64) (along, normal float64) {
	switch {
	case x < 0:
		return -1, Warp(Normalize(n+x, n))
	case x > n:
		return 1, Warp(Normalize(2*n-x, n))
	}
	return Warp(Normalize(x, n)), 1
}
