package pipeline

import (
	"slices"

	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/engine/procedural"
	"example.com/planetview/terrain"
)

// stagesFor returns the order of evaluation for some settings. With the climate layout the biomes follow from the climate
// and the drained ground, so they come after those, and no bake of the whole planet depends on them.
func stagesFor(p *terrain.Planet, g *procedural.Generator) []stage {
	if p.BiomeMap.Layout != terrain.ClimateLayout {
		return stages
	}
	var list []stage
	for _, s := range stages {
		switch s {
		case biomeMap{}, vertexColor{}:
			continue
		case drainageStage{}:
			list = append(list, keepBaseHeight{})
		case surfaceBrushes:
			list = append(list, climateBiomes{g.ClimateMap().Inputs()}, vertexColor{})
			if slices.ContainsFunc(p.Biomes, func(b terrain.Biome) bool { return len(b.Layers) > 0 }) {
				list = append(list, biomeRelief{})
			}
			list = append(list, geographyPaint{})
		}
		list = append(list, s)
	}
	return list
}

// hasClimateBiomes reports whether the world has the climate layout.
func (w *World) hasClimateBiomes() bool { return w.Generator.ClimateMap() != nil }

// keepBaseHeight copies the heights before the drainage replaces them, so that the biomes can tell valleys from ridges.
type keepBaseHeight struct{ pointwise }

func (keepBaseHeight) channels() (inputs, outputs batch.Channels) {
	return batch.Height, batch.BaseHeight
}
func (keepBaseHeight) hash(*World, *hasher) {}
func (keepBaseHeight) run(e *Evaluator)     { copy(e.ScalarPlane(batch.BaseHeight), e.Height) }

// climateBiomes weighs the biomes by each point's climate and their conditions, and then applies the generation brushes.
type climateBiomes struct {
	inputs batch.Channels // only those that the conditions use, since some are costly
}

func (s climateBiomes) channels() (inputs, outputs batch.Channels) {
	return s.inputs, batch.BiomeWeights
}

func (climateBiomes) apron(w *World) float64 { return w.Generator.ClimateMap().Apron() }

func (climateBiomes) hash(w *World, h *hasher) {
	h.settings("biome_map.seed", "biome_map.transition", "biome_map.warp", "biome.natural", "biome.climate", "biome.where")
	// A query cannot leave these brushes out, and a filter's own hash does not cover them, though they pick its relief.
	h.Uint(w.Brushes.GenerationHash(), w.Brushes.ClimateHash())
}

func (climateBiomes) run(e *Evaluator) {
	e.world.Generator.ClimateWeights(&e.Batch, conditionGround{e})
	e.world.Brushes.Generate(&e.Batch.Batch, &e.scratch)
}

// biomeRelief adds the biomes' layers to the drained ground.
type biomeRelief struct{ pointwise }

func (biomeRelief) channels() (inputs, outputs batch.Channels) {
	return batch.BiomeWeights | batch.Water | batch.WaterDistance, batch.Height
}

func (biomeRelief) hash(w *World, h *hasher) {
	h.settings("sea_level")
	h.biomeLayers()
}

func (biomeRelief) run(e *Evaluator) { e.world.Generator.AddBiomeRelief(&e.Batch) }

// geographyPaint lays down the biomes and colours of the geography brushes, whose heights came before the climate.
type geographyPaint struct{ pointwise }

func (geographyPaint) channels() (inputs, outputs batch.Channels) {
	return 0, batch.BiomeWeights | batch.Color
}

func (geographyPaint) hash(*World, *hasher) {}

func (geographyPaint) run(e *Evaluator) { e.applyGeographyBrushes(brush.Paint) }
