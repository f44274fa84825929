package biomepanel

import (
	"math"
	"testing"

	"example.com/planetview/internal/thematic"
	"example.com/planetview/terrain"
)

func biomeAt(celsius, rain float64) terrain.Biome {
	b := terrain.NewBiome()
	b.Climate.Celsius, b.Climate.Rain = &celsius, &rain
	return b
}

func TestRegionsFollowTheLayoutsMetric(t *testing.T) {
	settings := terrain.NewPlanet()
	settings.Biomes = []terrain.Biome{biomeAt(25, 100), biomeAt(15, 1000), biomeAt(-70, 20000)}
	a := physicalAxes(settings.Biomes, nil)
	if right, down := a.fraction(a.point(settings.Biomes[2].Climate)); right > 1 || down > 1 {
		t.Errorf("a handle lies off the chart, at %v, %v", right, down)
	}
	img := paintRegions(&settings, a)
	for _, c := range []struct {
		celsius, rain float64
		biome         int
	}{{25, 400, 0}, {15, 400, 1}, {15, 100, 0}, {25, 2500, 1}, {-50, 500, 2}} {
		right, down := a.fraction(physicalPoint(c.celsius, c.rain))
		got, want := img.NRGBAAt(int(right*float64(img.Rect.Dx())), int(down*float64(img.Rect.Dy()))), thematic.BiomeColors(&settings)[c.biome]
		if math.Abs(float64(got.R)-255*want[0])+math.Abs(float64(got.G)-255*want[1])+math.Abs(float64(got.B)-255*want[2]) > 3 {
			t.Errorf("%v °C and %v mm is %v, and not biome %d", c.celsius, c.rain, got, c.biome)
		}
	}
}

func TestAMovedHandleHasRoundValuesAndKeepsTheOtherLayouts(t *testing.T) {
	start := biomeAt(1, 2).Climate
	moved := physicalAxes(nil, nil).moved(start, physicalPoint(12.4, 803.3))
	if *moved.Celsius != 12.5 || *moved.Rain != 800 || moved.Moisture != start.Moisture {
		t.Errorf("got %v °C, %v mm and a moisture of %v", *moved.Celsius, *moved.Rain, moved.Moisture)
	}
	if moved = cellAxes.moved(start, cellAxes.at(2, 0.254)); moved.Moisture != 1 || moved.Temperature != 0.75 || moved.Rain != start.Rain {
		t.Errorf("got %+v", moved)
	}
}
