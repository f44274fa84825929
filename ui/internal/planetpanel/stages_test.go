package planetpanel

import (
	"testing"

	"example.com/planetview/terrain"
)

func TestTurningTheClimateOffRemovesOnlyTheSurfacesThatReadIt(t *testing.T) {
	before, after := terrain.NewPlanet(), terrain.NewPlanet()
	before.Climate = new(terrain.NewPlanetClimate())
	after.Biomes = []terrain.Biome{{Surfaces: []terrain.Surface{
		{Material: "builtin:snow", Where: []terrain.Condition{{By: terrain.ByTemperature}}},
		{Material: "builtin:granite", Where: []terrain.Condition{{By: terrain.BySlope}}},
	}}}
	if reconcile(&before, &after); len(after.Biomes[0].Surfaces) != 1 || after.Biomes[0].Surfaces[0].Material != "builtin:granite" {
		t.Errorf("the surfaces are %+v", after.Biomes[0].Surfaces)
	}
}
