package pipeline

import (
	"slices"
	"strings"
	"testing"

	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

func TestNoSettingOfAClimateBiomeReachesAPlanetWideBake(t *testing.T) {
	p := testworld.Varied("sphere")
	p.Continents, p.BiomeMap.Layout = nil, terrain.ClimateLayout
	p.Tectonics, p.Climate, p.Drainage = new(terrain.NewTectonics()), new(terrain.NewPlanetClimate()), new(terrain.NewDrainage())
	bakeHashes := func(p *terrain.Planet) (hashes []uint64) {
		p.Materials = []terrain.GroundMaterial{{Name: "builtin:grassx"}} // what a surface's material is changed to
		w := New(p)
		for s := range stagesOf[planetWideStage](w.stages) {
			hashes = append(hashes, s.bakeHash(&w))
		}
		return hashes
	}
	want := bakeHashes(p)
	testworld.EachSettingOf(p, func(key string, _, after *terrain.Planet) {
		reaches := key == "biome_map.layout" || key == "tectonics.plates"
		if (reaches || strings.HasPrefix(key, "biome")) && slices.Equal(bakeHashes(after), want) == reaches {
			t.Errorf("%s changes a bake: %v", key, !reaches)
		}
	})
}
