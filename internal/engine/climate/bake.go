// Package climate works out a sphere's temperature, wind and rain from its land, sea and relief.
package climate

import (
	"context"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// Heights writes the ground's mean height round points of the smooth surface, which are about finest metres apart. It is
// called on several goroutines.
type Heights func(points []terrain.Vec, finest float64, heights []float64)

// Resolution is the rows of a bake's two grids.
type Resolution struct{ coarse, fine int }

// The resolutions.
var (
	Final   = Resolution{coarse: 90, fine: 720}
	Preview = Resolution{coarse: 36, fine: 144}
)

// Bake works out the normals. It fails only when ctx ends.
func Bake(ctx context.Context, c *Config, _ Resolution, _ Heights, _ func(done float64)) (*Normals, error) {
	n := latitudeNormals(c.meanTemperature)
	for i := range n.cells {
		sin, cos := n.coarse.sinCosLatitude(i / n.coarse.columns())
		_, belts := exact.SinCosDegrees(6.5 * n.coarse.latitude(i/n.coarse.columns()))
		n.cells[i][yearRain] = int16(cos * (33 + float64(17*belts)) / rainRootUnit)
		for m := range months {
			_, season := exact.SinCosDegrees(float64(30 * m))
			n.cells[i][monthTemperature+m] = int16(-16 * sin * season / seasonUnit)
		}
	}
	return n, ctx.Err()
}
