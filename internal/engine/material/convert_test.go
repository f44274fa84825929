package material_test

import (
	"math"
	"slices"
	"testing"

	"example.com/planetview/ground"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/engine/material"
	"example.com/planetview/terrain"
)

// sharesByColor returns the share of a planet that the materials of each mean colour cover.
func sharesByColor(t *testing.T, settings *terrain.Planet) map[[3]float32]float64 {
	t.Helper()
	planet, err := ground.Compile(settings, nil)
	if err != nil {
		t.Fatal(err)
	}
	s, points := planet.Snapshot(), make([]terrain.Vec, 3000)
	for i := range points {
		points[i] = s.Shape().Spread(i, len(points))
	}
	covers, palette, shares := make([]ground.Cover, len(points)), s.Palette(), map[[3]float32]float64{}
	s.SampleCover(points, 0, s.Shape().MaxLevel(), make([]ground.Sample, len(points)), covers)
	for _, cover := range covers {
		for _, pair := range cover[:cover.Pairs()] {
			mean := palette[pair.Material].Mean
			shares[[3]float32{float32(mean[0]), float32(mean[1]), float32(mean[2])}] += float64(pair.Weight) / 255 / float64(len(points))
		}
	}
	return shares
}

func TestAConvertedTableKeepsItsColoursAndTheirShares(t *testing.T) {
	before, biome, hills := terrain.NewPlanet(), terrain.NewBiome(), setting.New[terrain.Layer]()
	hills.Amplitude, hills.Wavelength = 200, 700
	biome.Natural, biome.BaseHeight, biome.Layers = true, 40, []terrain.Layer{hills}
	biome.Material.HighColor, biome.Material.HeightRange, biome.Material.SnowLine = &[3]float64{0.6, 0.5, 0.3}, [2]float64{20, 80}, new(130.0)
	before.SeaLevel, before.Biomes = new(0.0), []terrain.Biome{biome}
	after := setting.Clone(&before)
	material.ConvertTable(after, &after.Biomes[0])

	want, got := sharesByColor(t, &before), sharesByColor(t, after)
	for color, share := range want {
		if len(want) != 5 || share < 0.02 || math.Abs(got[color]-share) > 0.03 {
			t.Errorf("of %d colours, %v covered %.3f, and now covers %.3f", len(want), color, share, got[color])
		}
	}
	material.ConvertTable(after, &biome)
	if !slices.EqualFunc(biome.Surfaces, after.Biomes[0].Surfaces, func(a, b terrain.Surface) bool { return a.Material == b.Material }) {
		t.Errorf("a second biome of the same table lays %+v", biome.Surfaces)
	}
}
