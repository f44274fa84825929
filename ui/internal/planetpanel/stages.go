package planetpanel

import (
	"slices"

	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/command"
)

// reconcile makes the changes that a change of settings entails, so that one click is enough to turn a stage on or off.
func reconcile(before, after *terrain.Planet) {
	if after.Tectonics != nil && after.Continents != nil {
		if before.Tectonics == nil {
			after.Continents = nil
		} else {
			after.Tectonics, after.SeaLevel = nil, before.Sea()
		}
	}
	if after.BiomeMap.Layout == terrain.ClimateLayout && after.Climate == nil {
		if before.Climate == nil {
			after.Climate = new(terrain.NewPlanetClimate())
		} else {
			after.BiomeMap.Layout = terrain.Cells
		}
	}
	removeLostConditions(before, after)
}

// removeLostConditions takes out whatever reads a stage that is gone, as snow reads the climate: a surface or a foliage
// rule goes, and a biome is left for brushes to paint.
func removeLostConditions(before, after *terrain.Planet) {
	lost := func(c terrain.Condition) bool { return len(c.Check(after)) > 0 && len(c.Check(before)) == 0 }
	lostWithDrainage := func(c terrain.Condition) bool {
		return lost(c) || (c.By == terrain.ByWater || c.By == terrain.ByDeposit) && before.Drainage != nil && after.Drainage == nil
	}
	for i := range after.Biomes {
		b := &after.Biomes[i]
		b.Surfaces = slices.DeleteFunc(b.Surfaces, func(s terrain.Surface) bool { return slices.ContainsFunc(s.Where, lost) })
		b.Foliage = slices.DeleteFunc(b.Foliage, func(f terrain.Foliage) bool { return slices.ContainsFunc(f.Conditions(), lost) })
		if before.BiomeMap.Layout == terrain.ClimateLayout && after.BiomeMap.Layout != terrain.ClimateLayout {
			b.Where = nil
		} else if slices.ContainsFunc(b.Where, lostWithDrainage) {
			b.Where, b.Natural = nil, false
		}
	}
}

// edit changes the settings, with all that the change entails.
func (pp *panel) edit(label string, change func(*terrain.Planet)) {
	before := pp.Session.Planet().Settings()
	pp.Session.EditSettings(label, func(s *terrain.Planet) {
		change(s)
		reconcile(before, s)
	})
}

func (pp *panel) addStageCommands() {
	settings := func() *terrain.Planet { return pp.Session.Snapshot().Settings() }
	pp.Commands.Add(
		command.Command{
			Name: "planet.toggle_tectonics", Menu: "Planet", Order: 296, Label: "Tectonic plates",
			Checked: func() bool { return settings().Tectonics != nil },
			Run: func() {
				if settings().Tectonics != nil {
					pp.edit("Turn tectonics off", func(s *terrain.Planet) { s.Tectonics = nil })
				} else {
					pp.edit("Turn tectonics on", func(s *terrain.Planet) { s.Tectonics = new(terrain.NewTectonics()) })
				}
			},
		},
		command.Command{
			Name: "planet.toggle_climate", Menu: "Planet", Order: 297, Label: "Climate",
			Checked: func() bool { return settings().Climate != nil },
			Run: func() {
				if settings().Climate != nil {
					pp.edit("Turn climate off", func(s *terrain.Planet) { s.Climate = nil })
				} else {
					pp.edit("Turn climate on", func(s *terrain.Planet) { s.Climate = new(terrain.NewPlanetClimate()) })
				}
			},
		},
		command.Command{
			Name: "planet.toggle_drainage", Menu: "Planet", Order: 298, Label: "Valleys, rivers and lakes", Checked: pp.hasDrainage, Run: pp.toggleDrainage,
		},
		command.Command{
			Name: "planet.climate_biomes", Menu: "Planet", Order: 299, Label: "Place biomes by climate",
			Enabled: func() bool { return settings().BiomeMap.Layout != terrain.ClimateLayout },
			Run: func() {
				pp.edit("Place biomes by climate", func(s *terrain.Planet) { s.BiomeMap.Layout = terrain.ClimateLayout })
			},
		},
	)
}
