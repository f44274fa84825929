package planetpanel

import (
	"testing"

	"example.com/planetview/assets"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
)

func TestTurningTheClimateOffRemovesOnlyTheSurfacesThatReadIt(t *testing.T) {
	before, after := terrain.NewPlanet(), terrain.NewPlanet()
	before.Climate = new(terrain.NewPlanetClimate())
	after.Biomes = []terrain.Biome{{Surfaces: []terrain.Surface{
		{Material: "builtin:snow", Where: []terrain.Condition{{By: terrain.ByTemperature}}},
		{Material: "builtin:granite", Where: []terrain.Condition{{By: terrain.BySlope}}},
	}}}
	if removed := reconcile(&before, &after); removed != 1 || len(after.Biomes[0].Surfaces) != 1 || after.Biomes[0].Surfaces[0].Material != "builtin:granite" {
		t.Errorf("the surfaces are %+v", after.Biomes[0].Surfaces)
	}
}

func TestEveryStageOfEveryPresetTurnsOff(t *testing.T) {
	for _, preset := range assets.PresetNames() {
		d, err := project.New(preset, project.Options{})
		if err != nil {
			t.Fatal(err)
		}
		before := d.Planets()[0].Settings()
		for stage, turnOff := range map[string]func(*terrain.Planet){
			"tectonics": func(p *terrain.Planet) { p.Tectonics = nil },
			"climate":   func(p *terrain.Planet) { p.Climate = nil },
			"drainage":  func(p *terrain.Planet) { p.Drainage = nil },
		} {
			after := setting.Clone(before)
			turnOff(after)
			reconcile(before, after)
			if problems := after.Check(); problems != nil {
				t.Errorf("%s without %s: %v", preset, stage, problems[0])
			}
		}
	}
}
