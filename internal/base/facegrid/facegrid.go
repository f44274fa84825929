// Package facegrid is the arithmetic of the grids that lie on a world's faces: its posts, chunks and biome cells.
package facegrid

import (
	"math"

	"example.com/planetview/internal/base/exact"
)

// Share maps 0..n onto −1..1, exactly odd about the middle and the same for every n that names the same share.
func Share(x, n int64) float64 { return float64(2*x-n) / float64(n) }

// TilesAcross returns how many tiles of about a size fit a width, kept within low..high.
func TilesAcross(width, size float64, low, high int) int {
	return int(exact.Clamp(math.Round(width/size), float64(low), float64(high)))
}
