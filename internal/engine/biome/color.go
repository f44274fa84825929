package biome

import (
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/terrain"
)

// Colors writes the vertex colours of a batch that has its biome weights: the weighted sum of the biomes' colours.
func Colors(p *terrain.Planet, b *batch.Batch) {
	biomes := p.Biomes
	for c := range b.Color {
		if c == 0 && p.BiomeIndexInRed {
			writeIndexInRed(b)
			continue
		}
		b.UniformColor[c] = biomes[b.Biomes[0]].VertexColor[c]
		if len(b.Biomes) == 1 || uniformColor(p, c) {
			continue
		}
		b.Color[c] = batch.Filled(b.Color[c], b.Len(), 0)
		for k, biome := range b.Biomes {
			kernel.AddScaled(b.Len(), b.Color[c], b.Weights[k], biomes[biome].VertexColor[c])
		}
	}
}

// uniformColor reports whether all the planet's biomes agree on a channel, so that there is nothing to blend.
func uniformColor(p *terrain.Planet, channel int) bool {
	for i := range p.Biomes {
		if p.Biomes[i].VertexColor[channel] != p.Biomes[0].VertexColor[channel] {
			return false
		}
	}
	return true
}

// writeIndexInRed sets red to the index of the heaviest biome, over 255.
func writeIndexInRed(b *batch.Batch) {
	red := b.ColorPlane(0)
	for i := range red {
		heaviest := 0
		for k, plane := range b.Weights {
			if plane[i] > b.Weights[heaviest][i] {
				heaviest = k
			}
		}
		red[i] = float64(b.Biomes[heaviest]) / 255
	}
}
