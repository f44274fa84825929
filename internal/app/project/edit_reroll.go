package project

import (
	"errors"
	"math/rand/v2"

	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
)

// randomSeed returns a seed of at most six digits, so that it is easy to type.
func randomSeed() *int64 { return new(2 + rand.Int64N(999_998)) }

// RerollContinents gives the continents a new seed of their own.
func (p *Planet) RerollContinents() error {
	if p.Settings().Continents == nil {
		return errors.New("the planet has no continents")
	}
	return p.editSettings("Reroll continents", func(s *terrain.Planet) { s.Continents.Seed = randomSeed() })
}

// RerollBiomeMap gives the biome map a new seed of its own.
func (p *Planet) RerollBiomeMap() error {
	return p.editSettings("Reroll biome map", func(s *terrain.Planet) { s.BiomeMap.Seed = randomSeed() })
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
	layers[layer].Seed = randomSeed()
	return p.SetSettings("Reroll layer", s)
}
