package terrain_test

import (
	"math"
	"slices"
	"testing"

	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

func TestCheckNamesEveryBadSetting(t *testing.T) {
	p := testworld.Varied("sphere")
	if problems := p.Check(); problems != nil {
		t.Fatal(problems)
	}
	p.Radius, p.Continents.Blend, p.Biomes[2].Layers[0].Octaves, p.Biomes[3].Name = 9, math.NaN(), 25, "Plains"
	p.Biomes[4].Layers[0].Kind = terrain.Heightmap
	for i := range p.Biomes {
		p.Biomes[i].Natural = false
	}
	var keys []string
	for _, problem := range p.Check() {
		keys = append(keys, problem.Key)
	}
	want := []string{"radius", "continents.blend", "biome[2].layer[0].octaves", "biome", "biome[3].name", "biome[4].layer[0].file"}
	if !slices.Equal(keys, want) {
		t.Errorf("problems at %v, want %v", keys, want)
	}
}
