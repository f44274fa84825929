package shell

import (
	"testing"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

func TestTheStatusBarCallsTheSeaSea(t *testing.T) {
	settings := terrain.NewPlanet()
	settings.SeaLevel, settings.Biomes[0].Name = new(10.0), "Red desert"
	for want, sample := range map[string]ground.Sample{
		"Sea, 120 m deep":             {Height: -110, Water: 10, HasWater: true},
		"Red desert":                  {Height: 20, Water: 25, HasWater: true},
		"Red desert, river of 5 m³/s": {Height: 9, Water: 10, HasWater: true, Discharge: 5},
	} {
		if got := describeCover(&sample, &settings); got != want {
			t.Errorf("%+v is %q, want %q", sample, got, want)
		}
	}
}
