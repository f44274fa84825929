package generator

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/facegrid"
	"example.com/planetview/terrain"
)

const mostCells = 6 * 256 * 256

func cellWidth(radius float64, resolution int) float64 {
	return radius * math.Pi / float64(2*resolution)
}

// laySites puts a site near the middle of each cell of a grid on the world's faces. jitter gives the next offset, in cells.
func laySites(shape *terrain.Shape, resolution int, jitter func() float64) (sites []terrain.Vec) {
	// onGrid visits a place in each cell, in −1..1 across the face.
	onGrid := func(columns, rows int, visit func(u, v float64)) {
		near := func(k, n int) float64 { return 2*(float64(k)+0.5+jitter())/float64(n) - 1 }
		for y := range rows {
			for x := range columns {
				visit(near(x, columns), near(y, rows))
			}
		}
	}
	radius, width := shape.Radius(), cellWidth(shape.Radius(), resolution)
	switch shape.Kind() {
	case terrain.Sphere:
		for _, face := range facegrid.Cube {
			onGrid(resolution, resolution, func(u, v float64) {
				x, y, z := face.Project(1, facegrid.Warp(u), facegrid.Warp(v), radius)
				sites = append(sites, terrain.Vec{X: x, Y: y, Z: z})
			})
		}
	case terrain.Ring:
		columns := 4 * resolution
		onGrid(columns, facegrid.TilesAcross(shape.Length(), width, 1, mostCells/columns), func(u, v float64) {
			sites = append(sites, shape.Point(terrain.Place{float64(v * shape.Length() * 0.5), float64(u * 180)}))
		})
	default:
		n := facegrid.TilesAcross(2*radius, width, 1, mostCells)
		onGrid(n, n, func(u, v float64) {
			if exact.Hypot(u, v) <= 1 {
				sites = append(sites, shape.Point(terrain.Place{float64(v * radius), float64(u * radius)}))
			}
		})
	}
	if sites == nil {
		return []terrain.Vec{{}}
	}
	return sites
}

// coldness is the climate's stand-in for latitude: 0 at the warmest, 1 at the coldest, even by area.
func coldness(shape *terrain.Shape, point terrain.Vec) float64 {
	switch shape.Kind() {
	case terrain.Sphere:
		return math.Abs(point.Y) / shape.Radius()
	case terrain.Ring: // a band is seldom wide enough for climates to lie side by side, so they run round it
		return math.Abs(shape.Place(point)[1]) / 180
	default:
		return 0.5 - point.Z/(2*shape.Radius())
	}
}
