package planetpanel

import (
	"slices"

	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/command"
	"example.com/planetview/ui/internal/format"
)

// reconcile makes the changes that a change of settings entails, so that one click is enough to turn a stage on or off.
// It returns how many rules it had to remove.
func reconcile(before, after *terrain.Planet) (removed int) {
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
	return removeLostConditions(before, after)
}

// removeLostConditions takes out whatever reads a stage that is gone, as snow reads the climate: a surface or a foliage
// rule goes, and a biome is left for brushes to paint. It returns how many of those it changed.
func removeLostConditions(before, after *terrain.Planet) (removed int) {
	lost := func(c terrain.Condition) bool { return len(c.Check(after)) > 0 && len(c.Check(before)) == 0 }
	lostWithDrainage := func(c terrain.Condition) bool {
		return lost(c) || (c.By == terrain.ByWater || c.By == terrain.ByDeposit) && before.Drainage != nil && after.Drainage == nil
	}
	for i := range after.Biomes {
		b := &after.Biomes[i]
		rules := func() int { return len(b.Surfaces) + len(b.Foliage) + min(len(b.Where), 1) }
		had := rules()
		b.Surfaces = slices.DeleteFunc(b.Surfaces, func(s terrain.Surface) bool { return slices.ContainsFunc(s.Where, lost) })
		b.Foliage = slices.DeleteFunc(b.Foliage, func(f terrain.Foliage) bool { return slices.ContainsFunc(f.Conditions(), lost) })
		if before.BiomeMap.Layout == terrain.ClimateLayout && after.BiomeMap.Layout != terrain.ClimateLayout {
			b.Where = nil
		} else if slices.ContainsFunc(b.Where, lostWithDrainage) {
			b.Where, b.Natural = nil, false
		}
		removed += had - rules()
	}
	return removed
}

// edit changes the settings, with all that the change entails.
func (pp *panel) edit(label string, change func(*terrain.Planet)) {
	before, removed := pp.Session.Planet().Settings(), 0
	pp.Session.EditSettings(label, func(s *terrain.Planet) {
		change(s)
		removed = reconcile(before, s)
	})
	switch after := pp.Session.Planet().Settings(); {
	case after == before: // it was refused
	case removed > 0:
		pp.Notices.ShowToast("Removed " + format.Count(removed, "rule") + " of the biomes that can no longer hold. Only Undo brings them back")
	case before.Tectonics != nil && after.Tectonics == nil && after.Continents == nil:
		pp.Notices.ShowToast("For seas without plates, tick Continents")
	}
}

func (pp *panel) addStageCommands() {
	settings := func() *terrain.Planet { return pp.Session.Snapshot().Settings() }
	isSphere := func() bool { return !shapes.Of(pp.Session.Shape()).HasRim() }
	pp.Commands.Add(
		command.Command{
			Name: "planet.toggle_tectonics", Menu: "Planet", Order: 296, Label: "Tectonic plates", Enabled: isSphere,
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
			Name: "planet.toggle_climate", Menu: "Planet", Order: 297, Label: "Climate", Enabled: isSphere,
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
			Enabled: func() bool { return isSphere() && settings().BiomeMap.Layout != terrain.ClimateLayout },
			Run: func() {
				pp.edit("Place biomes by climate", func(s *terrain.Planet) { s.BiomeMap.Layout = terrain.ClimateLayout })
			},
		},
	)
}
