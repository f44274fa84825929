package ui_test

import (
	"image"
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

func TestABrushsConditionIsPickedFromTheGroundAndTintsIt(t *testing.T) {
	w := startSmall(t, `
[[planet.brush]]
at = [0.0, 0.0]
radius = 60.0
height_delta = 30.0

[[planet.brush]]
at = [0.0, 0.0]
radius = 200.0
height_delta = 5.0
`)
	top, plain := w.PixelOf(terrain.Place{}), w.PixelOf(terrain.Place{0, 5})
	wantTinted := func(onTop bool) {
		t.Helper()
		w.WaitIdle()
		picture := w.Screenshot()
		tinted := func(at image.Point) bool { c := picture.RGBAAt(at.X+9, at.Y+9); return int(c.R) > int(c.G)+60 }
		if tinted(top) != onTop || tinted(plain) {
			t.Fatalf("the top is tinted: %v, and the plain: %v", tinted(top), tinted(plain))
		}
	}
	w.ClickAt(plain)
	w.Click("brush.where.add", "brush.where[0].range[0].pick")
	w.ClickAt(top)
	w.WaitFor("the pick", func(e *editor.Editor) bool { return e.Tools.Active() == e.Tools.Default() })
	if got := last(t, w).Where[0].Range; got != [2]float64{40, 1000} {
		t.Fatalf("the range is %v, want it from the 40 m beneath the brush", got)
	}
	wantTinted(true)
	w.Click("brush.where.tint")
	wantTinted(false)
}

func TestAFoliageRulesConditionsAreAddedEditedAndRemoved(t *testing.T) {
	w := startSmall(t, "")
	conditions := func() []terrain.Condition { return planetSettings(w).Biomes[0].Foliage[0].Conditions() }
	w.Click("tab.Biomes", "biomes.page.Foliage", "biome.foliage.add", "biome.foliage[0].where.add")
	w.Choose("biome.foliage[0].where[0].by", "water")
	w.Enter("biome.foliage[0].where[0].range[1]", "5")
	if got := conditions(); !reflect.DeepEqual(got, []terrain.Condition{{By: terrain.ByWater, Range: [2]float64{0, 5}, Fade: 50}}) {
		t.Fatalf("the conditions are %+v", got)
	}
	if w.Click("biome.foliage[0].where[0].remove"); len(conditions()) != 0 {
		t.Errorf("%+v are left", conditions())
	}
}

func TestDeletingABiomeOffersToReplaceItInConditions(t *testing.T) {
	w := startSmall(t, "")
	w.Do(func(e *editor.Editor) {
		e.Session.EditSettings("Biomes", func(p *terrain.Planet) {
			wood := terrain.NewBiome()
			wood.Name, wood.Surfaces = "Wood", []terrain.Surface{{Material: "builtin:moss", Opacity: 1, Where: []terrain.Condition{
				{By: terrain.ByBiome, Biome: p.Biomes[0].Name, Range: [2]float64{0.5, 1}},
			}}}
			p.Biomes = []terrain.Biome{p.Biomes[0], wood}
		})
	})
	w.Click("tab.Biomes", "biomes.delete")
	wantText(t, w.Dialog().Text, "in 1 rule")
	w.Choose("delete_biome.replacement", "Wood")
	w.Click("delete_biome.Delete")
	if where := planetSettings(w).Biomes[0].Surfaces[0].Where; len(where) != 1 || where[0].Biome != "Wood" {
		t.Errorf("the conditions are %+v", where)
	}
}
