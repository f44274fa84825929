package pipeline

import "example.com/planetview/internal/engine/batch"

// baseHeight sums the planet's layers and, on land, the biomes' heights by their weights.
type baseHeight struct{ pointwise }

func (baseHeight) channels() (inputs, outputs batch.Channels) {
	return batch.BiomeWeights | batch.Land, batch.Height
}

func (baseHeight) hash(w *World, h *hasher) {
	h.settings("layer", "sea_level", "biome.base_height", "biome.layer", "biome.water.lakes")
	p := w.Settings()
	h.heightmaps(p.Layers)
	for i := range p.Biomes {
		h.heightmaps(p.Biomes[i].Layers)
	}
}

func (baseHeight) run(e *Evaluator) { e.world.Generator.Heights(&e.Batch) }
