package pipeline

import (
	"slices"

	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/format/cachefile"
	"example.com/planetview/internal/format/serialization"
)

// biomeMap weighs the biomes at each point, by Voronoi cells or rings. Generation brushes have already replaced cells.
type biomeMap struct{ pointwise }

func (biomeMap) channels() (inputs, outputs batch.Channels) { return 0, batch.BiomeWeights }

func (biomeMap) hash(w *World, h *hasher) {
	h.settings("biome_map", "biome.natural", "biome.climate.temperature", "biome.climate.moisture", "biome.ring_radius", "biome.blend_radius")
	_, _, cells := w.Generator.Cells()
	h.Bytes(cells)
}

func (biomeMap) run(e *Evaluator) { e.world.Generator.BiomeWeights(&e.Batch) }

const tagCells cachefile.Tag = "CELL"

func (biomeMap) encode(w *World, file *cachefile.Encoder) {
	_, _, cells := w.Generator.Cells()
	file.Section(tagCells, func(out *serialization.Writer) { out.Blob(cells) })
}

func (biomeMap) decode(w *World, planet *cachefile.Planet) {
	planet.Section(tagCells, func(r *serialization.Reader) {
		cells := slices.Clone(r.Blob())
		sites, natural, _ := w.Generator.Cells()
		r.Require(len(cells) == len(sites), "its biome cells do not fit the planet")
		unknown := func(biome uint8) bool { return int(biome) >= len(w.Settings().Biomes) && biome != natural[0] }
		if r.Require(!slices.ContainsFunc(cells, unknown), "a cell has a biome that the planet does not have"); r.Err() == nil {
			w.Generator = w.Generator.WithCells(cells)
		}
	})
}
