package ui_test

import (
	"reflect"
	"testing"

	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/editor"
)

func TestABiomesConditionsAreEditedInTheirOwnUnits(t *testing.T) {
	w := startSmall(t, "")
	w.Do(func(e *editor.Editor) {
		e.Session.EditSettings("Climate", func(p *terrain.Planet) {
			p.Climate, p.BiomeMap.Layout = new(terrain.NewPlanetClimate()), terrain.ClimateLayout
		})
	})
	want := func(by terrain.Measure, low, high, fade float64) {
		t.Helper()
		if got := planetSettings(w).Biomes[0].Where; !reflect.DeepEqual(got, []terrain.Condition{{By: by, Range: [2]float64{low, high}, Fade: fade}}) {
			t.Fatalf("the conditions are %+v, want %s from %v to %v", got, by, low, high)
		}
	}
	w.Click("tab.Biomes", "biome.where.add")
	w.Enter("biome.where[0].range[0]", "2 km")
	want(terrain.ByHeight, 2000, 2000, 0)
	w.Click("biome.where[0].range[1].on")
	want(terrain.ByHeight, 2000, 1e15, 0)
	w.SaveScreenshot("conditions")
	w.Choose("biome.where[0].by", "slope")
	want(terrain.BySlope, 30, 90, 5)
}
