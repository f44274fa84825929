package terrain

import "example.com/planetview/internal/exact"

// Begin gives a bounded batch its biome weights and its land. Land and sea brushes come next, and then Finish.
func (g *Generator) Begin(b *Batch) {
	n := len(b.Points)
	b.reset(n)
	g.weigh(b)
	if g.continents == nil {
		b.Land = repeated(b.Land, n, 1)
		return
	}
	b.Land = repeated(b.Land, n, 0)
	g.continents.add(b.Land, b.coords, b.Finest, &b.reliefWorkspace)
	threshold, blend := g.planet.Continents.Threshold, g.planet.Continents.Blend
	for i, c := range b.Land {
		b.Land[i] = exact.SmoothOver(c+threshold, blend)
	}
}

// Finish gives a batch its height and colour.
func (g *Generator) Finish(b *Batch) {
	for k, biome := range b.Biomes {
		g.addBiome(b, biome, b.Weights[k])
	}
	depth := float64(depthWithoutContinents)
	if c := g.planet.Continents; c != nil {
		depth = c.OceanDepth
	}
	for i, land := range b.Land {
		if land < 1 {
			b.Height[i] = exact.Mix(-depth, b.Height[i], land)
		}
	}
	for _, layer := range g.layers {
		layer.add(b.Height, b.coords, b.Finest, &b.reliefWorkspace)
	}
	low, high := g.shape.HeightLimits()
	for i, h := range b.Height {
		b.Height[i] = exact.Clamp(h, low, high)
	}
	g.color(b)
}

// addBiome adds a biome's share of the height, working only on the runs of blocks where it shows.
func (g *Generator) addBiome(b *Batch, biome uint8, weights []float64) {
	shows := func(block int) bool {
		from, to := b.Span(block)
		for i := from; i < to; i++ {
			if weights[i] > 0 && b.Land[i] > 0 {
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
		points := span(b.coords, from, to)
		b.relief = repeated(b.relief, to-from, g.planet.Biomes[biome].BaseHeight)
		for _, layer := range compiled.layers {
			layer.add(b.relief, points, b.Finest, &b.reliefWorkspace)
		}
		if compiled.lakes != nil {
			compiled.lakes.dig(b, points)
		}
		height, weight := b.Height[from:to], weights[from:to]
		for i, h := range b.relief {
			height[i] += float64(weight[i] * h)
		}
	}
}
