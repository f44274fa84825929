package pipeline

import "example.com/planetview/internal/engine/batch"

// vertexColor blends the biomes' vertex colours by their weights.
type vertexColor struct{ pointwise }

func (vertexColor) channels() (inputs, outputs batch.Channels) {
	return batch.BiomeWeights, batch.Color
}
func (vertexColor) hash(_ *World, h *hasher) { h.settings("biome.vertex_color", "biome_index_in_red") }
func (vertexColor) run(e *Evaluator)         { e.world.Generator.Colors(&e.Batch) }
