package pipeline

import (
	"slices"

	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/biome"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/engine/procedural"
	"example.com/planetview/terrain"
)

// stagesFor returns the order of evaluation for some settings. With the climate layout the biomes follow from the climate
// and the drained ground, so they come after those, and no bake of the whole planet depends on them.
func stagesFor(g *procedural.Generator) []stage {
	cover := newCoverStage(g)
	if g.ClimateMap() == nil {
		return append(slices.Clip(stages), cover)
	}
	var list []stage
	for _, s := range stages {
		switch s {
		case biomeMap{}, vertexColor{}:
			continue
		case drainageStage{}:
			list = append(list, keepBaseHeight{})
		case surfaceBrushes:
			list = append(list, climateBiomes{g.ClimateMap()}, vertexColor{})
			if g.ReliefMap() != nil {
				list = append(list, biomeRelief{climateBiomes{g.ReliefMap()}})
			}
			list = append(list, geographyPaint{})
		}
		list = append(list, s)
	}
	return append(list, cover)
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
type climateBiomes struct{ biomes *biome.ClimateMap }

func (s climateBiomes) channels() (inputs, outputs batch.Channels) {
	return s.biomes.Inputs(), batch.BiomeWeights
}

func (s climateBiomes) apron(*World) float64 { return s.biomes.Apron() }

func (climateBiomes) hash(w *World, h *hasher) {
	h.settings("biome_map.seed", "biome_map.transition", "biome_map.warp", "biome.natural", "biome.climate", "biome.where")
	// A query cannot leave these brushes out, and a filter's own hash does not cover them, though they pick its relief.
	h.Uint(w.Brushes.GenerationHash(), w.Brushes.ClimateHash())
}

func (s climateBiomes) run(e *Evaluator) {
	e.WeighBy(s.biomes, conditionGround{e})
	e.world.Brushes.Generate(&e.Batch.Batch, &e.scratch)
}

// biomeRelief adds the biomes' layers to the drained ground. It weighs them itself, by a smoother map than the paint's.
type biomeRelief struct{ climateBiomes }

func (s biomeRelief) channels() (inputs, outputs batch.Channels) {
	return s.biomes.Inputs() | batch.Water, batch.Height
}

func (s biomeRelief) hash(w *World, h *hasher) {
	s.climateBiomes.hash(w, h)
	h.settings("sea_level")
	h.biomeLayers()
}

func (s biomeRelief) run(e *Evaluator) {
	e.spare.Clear(0)
	e.SwapWeights(&e.spare)
	s.climateBiomes.run(e)
	// The way to water costs as much as the drainage itself, so it is no input: it is measured only under some relief.
	if e.wanted&batch.WaterDistance == 0 && e.world.Generator.HasRelief(e.Biomes) {
		e.drain(batch.WaterDistance)
	}
	e.world.Generator.AddBiomeRelief(&e.Batch)
	e.SwapWeights(&e.spare)
}

// invalidateClimateBiomes records that generation brushes have changed in some regions.
func (w *World) invalidateClimateBiomes(regions []terrain.Ball) {
	for _, s := range w.stages {
		switch s.(type) {
		case climateBiomes, biomeRelief:
			w.invalidate(s, regions)
		}
	}
}

// geographyPaint lays down the biomes and colours of the geography brushes, whose heights came before the climate.
type geographyPaint struct{ pointwise }

func (geographyPaint) channels() (inputs, outputs batch.Channels) {
	return 0, batch.BiomeWeights | batch.Color | batch.Cleared | batch.Painted
}

func (geographyPaint) hash(*World, *hasher) {}

func (geographyPaint) run(e *Evaluator) { e.applyGeographyBrushes(brush.Paint) }
