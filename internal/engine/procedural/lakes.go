package procedural

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/layer"
	"example.com/planetview/internal/engine/shapes"
)

// lakes lowers a fraction of a biome below sea level: wherever a noise is less than shore. Shore is that quantile of the
// noise, estimated from points spread over the world.
type lakes struct {
	noise           *layer.Layer
	shore           float64
	seaLevel, depth float64
}

// newLakes returns nil for a fraction of 0.
func newLakes(g *Generator, fraction float64) *lakes {
	if fraction == 0 {
		return nil
	}
	p := g.planet
	wavelength := 0.8 * g.CellWidth()
	l := &lakes{noise: layer.NewFBM(seedOr(nil, p.Seed, lakeStream), 1, wavelength, 5, g.shape), depth: min(wavelength/60, 200)}
	if p.Sea() != nil {
		l.seaLevel = *p.Sea()
	}
	if fraction == 1 {
		l.shore = 1
		return l
	}
	const probes = 2048
	points, values := batch.ResizedPoints(shapes.Points{}, probes), make([]float64, probes)
	for i := range probes {
		at := g.shape.Spread(i, probes)
		points.X[i], points.Y[i], points.Z[i] = at.X, at.Y, at.Z
	}
	l.noise.Add(values, points, 0, new(layer.Scratch))
	slices.Sort(values)
	l.shore = values[int(math.Round(fraction*(probes-1)))]
	return l
}

// carve lowers b.biomeHeight, which holds the biome's height at the points.
func (l *lakes) carve(b *Batch, points shapes.Points) {
	b.lakeNoise = batch.Filled(b.lakeNoise, len(b.biomeHeight), -l.shore)
	l.noise.Add(b.lakeNoise, points, b.Finest, &b.scratch.Layers)
	kernel.CarveLakes(len(b.biomeHeight), b.biomeHeight, b.lakeNoise, l.seaLevel, l.depth)
}

// carveOnCrust is carve for the points of a batch from one on. With tectonics a biome's height stands on the crust, so
// a lake must cut through that too.
func (l *lakes) carveOnCrust(b *Batch, points shapes.Points, from int) {
	if len(b.crust) == 0 {
		l.carve(b, points)
		return
	}
	kernel.AddScaled(len(b.biomeHeight), b.biomeHeight, b.crust[from:], 1)
	l.carve(b, points)
	kernel.AddScaled(len(b.biomeHeight), b.biomeHeight, b.crust[from:], -1)
}
