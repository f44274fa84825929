package shapes

import (
	"math"

	"example.com/planetview/terrain"
)

// maxCells limits the size of a JitteredGrid.
const maxCells = 6 * 256 * 256

// CellWidth returns the width of a cell when resolution of them span a quarter of a circle, as a cube face does.
func CellWidth(radius float64, resolution int) float64 {
	return radius * math.Pi / float64(2*resolution)
}

// visitJittered visits one jittered (u, v) in each cell of a grid over −1..1, row by row.
func visitJittered(columns, rows int, jitter func() float64, visit func(u, v float64)) {
	near := func(k, n int) float64 { return 2*(float64(k)+0.5+jitter())/float64(n) - 1 }
	for y := range rows {
		for x := range columns {
			visit(near(x, columns), near(y, rows))
		}
	}
}

// axialWind blows nearly along the Y axis. The calms, where it is vertical, are then near a sphere's poles and off a ring.
func axialWind(random terrain.Vec) terrain.Vec {
	return terrain.Vec{X: 0.3 * random.X, Y: 1, Z: 0.3 * random.Z}
}
