package generator

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/shapes"
)

// lakes sinks a share of a biome below sea level: wherever one noise is under the value that it has at the shore.
type lakes struct {
	noise           *relief
	shore           float64
	seaLevel, depth float64
}

// newLakes returns nil for a share of 0.
func newLakes(g *Generator, share float64) *lakes {
	if share == 0 {
		return nil
	}
	p := g.planet
	wavelength := 0.8 * g.cells.width
	l := &lakes{noise: g.fractal(seedOr(nil, p.Seed, seedOfLakes), 1, wavelength, 5), depth: min(wavelength/60, 200)}
	if p.SeaLevel != nil {
		l.seaLevel = *p.SeaLevel
	}
	if share == 1 {
		l.shore = 1
		return l
	}
	const probes = 2048
	points, values := batch.ResizedPoints(shapes.Points{}, probes), make([]float64, probes)
	for i := range probes {
		at := g.shape.Spread(i, probes)
		points.X[i], points.Y[i], points.Z[i] = at.X, at.Y, at.Z
	}
	l.noise.add(values, points, 0, new(reliefScratch))
	slices.Sort(values)
	l.shore = values[int(math.Round(share*(probes-1)))]
	return l
}

// dig lowers b.relief, which holds the biome's height at the points.
func (l *lakes) dig(b *Batch, points shapes.Points) {
	b.hollows = batch.Filled(b.hollows, len(b.relief), -l.shore)
	l.noise.add(b.hollows, points, b.Finest, &b.reliefWorkspace)
	kernel.Lake(len(b.relief), b.relief, b.hollows, l.seaLevel, l.depth)
}
