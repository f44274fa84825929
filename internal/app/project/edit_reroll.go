package project

import (
	"errors"
	"math/rand/v2"

	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
)

// RandomSeed returns a seed of at most six digits, so that it is easy to type.
func RandomSeed() int64 { return 2 + rand.Int64N(999_998) }

// Reseeded returns a copy of the settings in which everything follows one seed: the parts lose any seeds of their own.
func Reseeded(settings *terrain.Planet, seed int64) *terrain.Planet {
	s := setting.Clone(settings)
	s.Seed, s.BiomeMap.Seed = seed, nil
	if s.Continents != nil {
		s.Continents.Seed = nil
	}
	if s.Tectonics != nil {
		s.Tectonics.Seed = nil
	}
	if s.Drainage != nil {
		s.Drainage.Seed = nil
	}
	for _, layer := range allLayers(s) {
		layer.Seed = nil
	}
	return s
}

// Reseed gives the planet the settings that Reseeded returns.
func (p *Planet) Reseed(seed int64) error {
	return p.SetSettings("Change seed", Reseeded(p.Settings(), seed))
}

// RerollContinents gives the continents, or the plates that make them, a new seed of their own.
func (p *Planet) RerollContinents() error {
	if p.Settings().Tectonics != nil {
		return p.editSettings("Reroll continents", func(s *terrain.Planet) { s.Tectonics.Seed = new(RandomSeed()) })
	}
	if p.Settings().Continents == nil {
		return errors.New("the planet has no continents")
	}
	return p.editSettings("Reroll continents", func(s *terrain.Planet) { s.Continents.Seed = new(RandomSeed()) })
}

// RerollBiomeMap gives the biome map a new seed of its own.
func (p *Planet) RerollBiomeMap() error {
	return p.editSettings("Reroll biome map", func(s *terrain.Planet) { s.BiomeMap.Seed = new(RandomSeed()) })
}

// RerollLayer gives one layer of a biome, or of the planet if biome is −1, a new seed of its own.
func (p *Planet) RerollLayer(biome, layer int) error {
	s := setting.Clone(p.Settings())
	layers := s.Layers
	if biome >= 0 && biome < len(s.Biomes) {
		layers = s.Biomes[biome].Layers
	}
	if biome >= len(s.Biomes) || layer < 0 || layer >= len(layers) {
		return errors.New("there is no such layer")
	}
	layers[layer].Seed = new(RandomSeed())
	return p.SetSettings("Reroll layer", s)
}
