package generator

import (
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
)

// Continents writes a batch's Land.
func (g *Generator) Continents(b *Batch) {
	n := b.Len()
	if g.continents == nil {
		b.Land = batch.Filled(b.Land, n, 1)
		return
	}
	b.Land = batch.Filled(b.Land, n, 0)
	g.continents.add(b.Land, b.Points, b.Finest, &b.reliefWorkspace)
	threshold, blend := g.planet.Continents.Threshold, g.planet.Continents.Blend
	kernel.Ease(n, b.Land, blend-threshold, steepnessOver(blend))
}

// steepnessOver returns 1 / width, and for a width of 0 enough to make a hard edge.
func steepnessOver(width float64) float64 { return 1 / max(width, 1e-200) }

// Heights writes the Height of a batch that has its biome weights and its Land.
func (g *Generator) Heights(b *Batch) {
	for k, biome := range b.Biomes {
		g.addBiome(b, biome, b.Weights[k])
	}
	depth := float64(depthWithoutContinents)
	if c := g.planet.Continents; c != nil {
		depth = c.OceanDepth
	}
	kernel.Sink(b.Len(), b.Height, b.Land, -depth)
	for _, layer := range g.layers {
		layer.add(b.Height, b.Points, b.Finest, &b.reliefWorkspace)
	}
	low, high := g.shape.HeightLimits()
	kernel.Clamp(b.Len(), b.Height, low, high)
}

// addBiome adds a biome's share of the height, working only on the runs of blocks where it shows.
func (g *Generator) addBiome(b *Batch, biome uint8, weights []float64) {
	shows := func(block int) bool {
		from, to := b.Span(block)
		for i, land := range b.Land[from:to] {
			if land > 0 && weights[from+i] > 0 {
				return true
			}
		}
		return false
	}
	compiled := &g.biomes[biome]
	for block := 0; block < len(b.Blocks); block++ {
		if !shows(block) {
			continue
		}
		from, _ := b.Span(block)
		for block+1 < len(b.Blocks) && shows(block+1) {
			block++
		}
		_, to := b.Span(block)
		points := b.Points.Slice(from, to)
		b.relief = batch.Filled(b.relief, to-from, g.planet.Biomes[biome].BaseHeight)
		for _, layer := range compiled.layers {
			layer.add(b.relief, points, b.Finest, &b.reliefWorkspace)
		}
		if compiled.lakes != nil {
			compiled.lakes.dig(b, points)
		}
		kernel.AddProduct(to-from, b.Height[from:], weights[from:], b.relief)
	}
}
