package project

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/engine/tectonics"
	"example.com/planetview/terrain"
)

const climateLayout = "[[planet]]\n[planet.climate]\n[planet.biome_map]\nlayout = 'climate'\n[[planet.biome]]\n"

func TestCheckNamesWhatIsWrongWithAClimateBiome(t *testing.T) {
	for text, want := range map[string]string{
		"[[planet]]\n[planet.biome_map]\nlayout = 'climate'":                      ":3: biome_map.layout: the climate layout needs a climate: add [planet.climate]",
		"[[planet]]\n[[planet.biome]]\nwhere = [{by = 'height', range = [0, 1]}]": ":3: biome[0].where: with the cells layout",

		climateLayout + "where = [{by = 'flow', range = [0, 1]}]":                    ":6: biome[0].where[0].by: flow comes from the drainage: add [planet.drainage]",
		climateLayout + "where = [{by = 'water', range = [0, 1]}]":                   "add [planet.drainage]",
		climateLayout + "where = [{by = 'biome', biome = 'Plains', range = [0, 1]}]": `a biome cannot use by = "biome"`,
		climateLayout + "where = [{by = 'height', range = [5, 1]}]":                  "where[0].range: it runs from 5 down to 1",
		climateLayout + "where = [{by = 'aspect', range = [90, inf]}]":               "where[0].range: an aspect's ends are headings",
		climateLayout + "where = [{by = 'height', range = [0, nan]}]":                "NaN is not a finite number",
		climateLayout + "where = [{by = 'height', range = [0, 1], fade = -1}]":       "where[0].fade: -1 is out of range",
		climateLayout + "where = [{by = 'height'}]":                                  "range: this key is missing",
		climateLayout + "where = [{range = [0, 1]}]":                                 "by: this key is missing",
		climateLayout + "where = [{by = 'slop', range = [0, 1]}]":                    `did you mean "slope"?`,

		climateLayout + "base_height = 5.0":            ":6: warning: biome[0].base_height: the climate layout ignores it",
		climateLayout + "water = {lakes = 0.5}":        ":6: warning: biome[0].water.lakes: ",
		climateLayout + "[[planet.biome]]\nname = 'B'": `warning: biome[1].climate: "Plains" has the same climate`,
	} {
		scene, problems := Check(t.Context(), folder(t, text))
		if len(problems) != 1 || !strings.Contains(problems[0].Error(), want) || (scene != nil) != strings.Contains(want, "warning") {
			t.Errorf("%q gives %v, want %q", text, problems, want)
		}
	}
}

func TestConditionsAreSavedAsTheyWereWritten(t *testing.T) {
	for written, want := range map[string]string{
		"where = [{ by = \"height\", range = [100, inf] }] # high\n":     "where = [{ by = \"height\", range = [200.0, inf] }] # high\n",
		"[[planet.biome.where]]\nby = \"height\"\nrange = [100, +inf]\n": "[[planet.biome.where]]\nby = \"height\"\nrange = [200.0, +inf]\n",
	} {
		path := folder(t, climateLayout+written)
		d, p := open(t, path, Options{})
		check(p.Resize(2*p.Settings().Radius, true))
		check(d.Save())
		if !strings.Contains(read(path), want) {
			t.Errorf("after doubling the planet, %q is not in\n%s", want, read(path))
		}
		settings := setting.Clone(p.Settings())
		settings.Biomes[0].Where = append(settings.Biomes[0].Where, terrain.Condition{By: terrain.BySlope, Range: [2]float64{-1e15, 30}, Invert: true, Scale: new(8.0)})
		check(p.SetSettings("Add condition", settings))
		check(d.Save())
		if again, _ := open(t, path, Options{}); !sameData(d, again) || !strings.Contains(read(path), "range = [-inf, 30.0]") {
			t.Errorf("a second condition is saved as\n%s", read(path))
		}
	}
}

func TestAFoliageRulesConditionsAreSavedAsTheyComeAndGo(t *testing.T) {
	path := folder(t, "[[planet]]\n[[planet.biome]]\n[[planet.biome.foliage]]\ndensity = 3.0\n")
	d, _ := open(t, path, Options{})
	steep := terrain.Condition{By: terrain.BySlope, Range: [2]float64{30, 90}}
	for _, where := range [][]terrain.Condition{{steep}, {steep, steep}, {}} {
		settings := setting.Clone(d.Planets()[0].Settings())
		settings.Biomes[0].Foliage[0].Where = &where
		check(d.Planets()[0].SetSettings("Conditions", settings))
		check(d.Save())
		if saved, _ := open(t, path, Options{}); !sameData(saved, d) || strings.Contains(read(path), "where") != (len(where) > 0) {
			t.Errorf("%d conditions were saved as\n%s", len(where), read(path))
		}
	}
}

func TestResizingScalesTheHeightsInRulesWithTheMountainsAndADEMWithTheRadius(t *testing.T) {
	settings := terrain.NewPlanet()
	settings.Radius, settings.Tectonics = 6371e3, new(terrain.NewTectonics())
	grass, dem := setting.New[terrain.Foliage](), terrain.NewLayer()
	grass.Height[1], grass.Where = 3000, &[]terrain.Condition{{By: terrain.ByHeight, Range: [2]float64{600, 1e15}}, {By: terrain.ByWater, Range: [2]float64{0, 100}}}
	dem.Kind, dem.File, dem.At = terrain.DEM, "missing.tif", new(terrain.Place)
	settings.Biomes[0].Foliage, settings.Layers = []terrain.Foliage{grass}, []terrain.Layer{dem}
	z := newScaler(&settings, settings.Radius/100, true)
	z.table(reflect.ValueOf(&settings).Elem())
	got, peaks := settings.Biomes[0].Foliage[0], tectonics.DefaultMountainHeight(63710)
	if math.Abs(got.Height[1]-peaks/2) > 0.01 || math.Abs(got.Conditions()[0].Range[0]-peaks/10) > 0.01 || got.Conditions()[1].Range[1] != 1 {
		t.Errorf("under peaks of %.0f m, the rule has %v and %+v", peaks, got.Height, got.Conditions())
	}
	if got := settings.Layers[0]; got.HorizontalScale != 0.01 || got.Scale != 0.01 {
		t.Errorf("the dem is %v times as wide and %v times as high", got.HorizontalScale, got.Scale)
	}
}
