// Package facegrid is the arithmetic of the grids that lie on a world's faces: its posts, chunks and biome cells.
package facegrid

import (
	"math"

	"example.com/planetview/internal/base/exact"
)

// Normalize maps x in 0..n onto −1..1. The result is symmetric about the middle to the bit, and depends only on x/n, so
// the levels of a grid agree on the posts that they share.
func Normalize(x, n int64) float64 { return float64(2*x-n) / float64(n) }

// TilesAcross returns how many tiles of about a size fit a width, kept within low..high.
func TilesAcross(width, size float64, low, high int) int {
	return int(exact.Clamp(math.Round(width/size), float64(low), float64(high)))
}
