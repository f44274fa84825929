package generator

import (
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
)

// Colors gives a batch the vertex colours of its biomes.
func (g *Generator) Colors(b *Batch) {
	biomes := g.planet.Biomes
	for c := range b.Color {
		if c == 0 && g.planet.BiomeIndexInRed {
			b.indexInRed()
			continue
		}
		b.UniformColor[c] = biomes[b.Biomes[0]].VertexColor[c]
		if len(b.Biomes) == 1 || g.evenColor(c) {
			continue
		}
		b.Color[c] = batch.Filled(b.Color[c], b.Len(), 0)
		for k, biome := range b.Biomes {
			kernel.AddScaled(b.Len(), b.Color[c], b.Weights[k], biomes[biome].VertexColor[c])
		}
	}
}

// evenColor reports whether all the planet's biomes agree on a channel, so that there is nothing to blend.
func (g *Generator) evenColor(channel int) bool {
	for i := range g.planet.Biomes {
		if g.planet.Biomes[i].VertexColor[channel] != g.planet.Biomes[0].VertexColor[channel] {
			return false
		}
	}
	return true
}

func (g *Batch) indexInRed() {
	red := g.ColorPlane(0)
	for i := range red {
		heaviest := 0
		for k, plane := range g.Weights {
			if plane[i] > g.Weights[heaviest][i] {
				heaviest = k
			}
		}
		red[i] = float64(g.Biomes[heaviest]) / 255
	}
}
