package project

import (
	"slices"
	"testing"

	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
)

const pinnedSeeds = `format = 1

[[planet]]
seed = 3
continents = { seed = 4 }
biome_map = { seed = 5 }

[[planet.biome]]
layer = [{ seed = 6 }]
`

func TestVariantsFlipUndoAndSurviveAReload(t *testing.T) {
	path := folder(t, pinnedSeeds)
	d, p := open(t, path, Options{})
	want := func(variant string, seed int64, brushes, steps int) {
		t.Helper()
		_, done := d.History()
		if s := p.Ground().Snapshot(); d.Variant() != variant || s.Settings().Seed != seed || s.BrushCount() != brushes || done != steps {
			t.Fatalf("variant %q has seed %d and %d brushes after %d steps", d.Variant(), s.Settings().Seed, s.BrushCount(), done)
		}
	}
	if d.FlipVariants() == nil || d.DropVariant() == nil {
		t.Error("there is a variant from the start")
	}
	if check(d.KeepVariant()); d.Dirty() {
		t.Error("keeping a variant is an unsaved change")
	}
	check(p.Reseed(8))
	must(p.Add("Add", stamp(0, 0, "")))
	for range 3 {
		want("B", 8, 1, 3)
		check(d.FlipVariants())
		if want("A", 3, 0, 4); d.Dirty() || !d.HiddenVariantUnsaved() {
			t.Error("A is the file, and B is not saved")
		}
		check(d.FlipVariants())
	}
	check(d.FlipVariants())
	check(p.Reseed(9))
	check(d.FlipVariants())
	want("B", 8, 1, 6)
	check(d.Save())
	saved := read(path)
	check(d.Reload())
	check(d.FlipVariants())
	want("A", 9, 0, 8)
	check(d.DropVariant())
	want("", 9, 0, 9)
	d.Undo()
	check(d.FlipVariants())
	if check(d.Save()); read(path) != saved {
		t.Errorf("B now saves as\n%s", read(path))
	}
	d.JumpTo(0)
	want("", 3, 0, 0)
	if check(d.Save()); read(path) != pinnedSeeds {
		t.Errorf("undoing everything gave\n%s", read(path))
	}
}

func TestReseedingChangesAPlanetWhosePartsHaveSeeds(t *testing.T) {
	d, p := open(t, folder(t, pinnedSeeds), Options{})
	profile := func() (heights []float64) {
		for longitude := range 20 {
			heights = append(heights, height(p, 10, float64(17*longitude-170)))
		}
		return heights
	}
	before := profile()
	if check(p.Reseed(77)); slices.Equal(profile(), before) {
		t.Error("the ground stayed")
	}
	if d.Undo(); !slices.Equal(profile(), before) {
		t.Error("the undo gave other ground")
	}

	all := setting.Clone(p.Settings())
	all.Tectonics, all.Drainage = &terrain.Tectonics{Seed: new(int64(1))}, &terrain.Drainage{Seed: new(int64(2))}
	s := Reseeded(all, 77)
	for i, seed := range []*int64{s.Continents.Seed, s.Tectonics.Seed, s.Drainage.Seed, s.BiomeMap.Seed, s.Biomes[0].Layers[0].Seed} {
		if seed != nil {
			t.Errorf("part %d kept its seed", i)
		}
	}
}
