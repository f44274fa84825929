package pipeline

import "example.com/planetview/internal/engine/batch"

// baseHeight sums the planet's layers and, on land, the biomes' heights by their weights. With the climate layout
// there are no weights yet.
type baseHeight struct{ pointwise }

func (baseHeight) channels() (inputs, outputs batch.Channels) {
	return batch.BiomeWeights | batch.Land, batch.Height | batch.Replaced | batch.HiddenPerBending | batch.HiddenEverywhere
}

func (baseHeight) hash(w *World, h *hasher) {
	h.settings("layer", "sea_level")
	h.heightmaps(w.Settings().Layers)
	if !w.hasClimateBiomes() {
		h.settings("biome.base_height", "biome.water.lakes")
		h.biomeLayers()
	}
}

func (baseHeight) run(e *Evaluator) {
	e.world.Generator.Heights(&e.Batch)
	e.keepHiddenByLayers()
}
