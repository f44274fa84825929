package biome

import (
	"fmt"
	"slices"

	"example.com/planetview/terrain"
)

// Warnings lists the biomes' settings that do nothing under the climate layout, for a planet that passes Check.
func Warnings(p *terrain.Planet) (warnings []terrain.Problem) {
	if p.BiomeMap.Layout != terrain.ClimateLayout {
		return nil
	}
	for i := range p.Biomes {
		b := &p.Biomes[i]
		warn := func(key, format string, args ...any) {
			warnings = append(warnings, terrain.Problem{Key: fmt.Sprintf("biome[%d].%s", i, key), Message: fmt.Sprintf(format, args...)})
		}
		if b.BaseHeight != 0 {
			warn("base_height", "the climate layout ignores it: heights come from tectonics, the planet's layers and geography brushes")
		}
		if b.Water.Lakes != 0 {
			warn("water.lakes", "the climate layout ignores it: lakes come from [planet.drainage]")
		}
		if !b.Natural && len(b.Where) > 0 {
			warn("where", "it does nothing, since the biome is not natural")
		}
		at := newChartPoint(b.Climate.Point())
		twin := slices.IndexFunc(p.Biomes[:i], func(other terrain.Biome) bool {
			return other.Natural && len(other.Where) == 0 && newChartPoint(other.Climate.Point()) == at
		})
		if b.Natural && len(b.Where) == 0 && twin >= 0 {
			warn("climate", "%q has the same climate and comes first, so %q lies nowhere: give it another, or a where", p.Biomes[twin].Name, b.Name)
		}
	}
	return warnings
}
