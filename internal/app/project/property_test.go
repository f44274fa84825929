package project

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

var awkwardNames = []string{"north", "south", "", `100% "sure" ## \`, "two\nlines\t", "../up", "山", " padded ", "# '''", "CON"}

func pick[T any](rng *testworld.Rand, list []T) T { return list[rng.IntN(len(list))] }

// randomEdit does something that a user might. Many of its edits are refused, which must do no harm either.
func randomEdit(d *Document, seed uint64) {
	p := d.Planets()[seed%5/4%uint64(len(d.Planets()))]
	rng := testworld.NewRand(seed, p.Settings())
	var serials []uint64
	for _, b := range p.Brushes() {
		if rng.IntN(3) == 0 {
			serials = append(serials, b.Serial)
		}
	}
	fresh := func() *brushes.Brush {
		b := rng.Brush()
		if rng.IntN(8) == 0 {
			b = rng.Filter()
		}
		b.Name, b.Group = pick(rng, awkwardNames), pick(rng, awkwardNames[:4])
		if b.Texture != "" {
			b.Texture = "stamps/ridge.png"
		}
		return b
	}
	rewrite := func(edit func(*brushes.Brush)) {
		_ = p.change("Change", func(ps *planetState) error { return ps.brushEditor().rewrite(p.inOrder(serials), edit) })
	}
	name, biome := pick(rng, awkwardNames), pick(rng, p.Settings().Biomes)
	pick(rng, []func(){
		func() { _, _ = p.Add("Add", fresh(), fresh()) },
		func() { _, _ = p.Insert("Insert", fresh()) },
		func() { _ = p.Remove(serials...) },
		func() { _, _ = p.Duplicate(serials...) },
		func() { _, _ = p.Paste(p.Copy(serials...), name) },
		func() { _ = p.Reorder(serials, rng.Uint64N(6)) },
		func() {
			rewrite(func(b *brushes.Brush) { id, serial := b.ID, b.Serial; *b = *fresh(); b.ID, b.Serial = id, serial })
		},
		func() { rewrite(func(b *brushes.Brush) { b.Color, b.Filter.Strength = fresh().Color, rng.Float64() }) },
		func() {
			rewrite(func(b *brushes.Brush) { b.Path = append(b.Path[:len(b.Path)/2], brushes.NewPathPoint(rng.Place())) })
		},
		func() { _ = p.SetGroup(name, serials...) },
		func() { _ = p.GiveGroupFile(name) },
		func() { _ = p.DropGroupFile(name) },
		func() { _ = p.RenameGroup(pick(rng, awkwardNames[:4]), name) },
		func() { _, _ = p.MoveTo(pick(rng, d.Planets()), serials...) },
		func() { _ = p.Reseat(context.Background(), serials...) },
		func() { _, _ = p.AddBiome(biome) },
		func() { _ = p.RenameBiome(biome.Name, name) },
		func() { _ = p.RemoveBiome(biome.Name, "") },
		func() { _ = p.Resize(rng.Between(300, 900), rng.IntN(2) == 0) },
		func() { _, _ = d.AddPlanet(p.Settings()) },
		func() { _ = d.RemovePlanet(p) },
		func() { _ = p.editSettings("Tune", func(s *terrain.Planet) { randomSettingsEdit(rng, s) }) },
		func() { _ = p.editSettings("Tune", func(s *terrain.Planet) { randomSettingsEdit(rng, s) }) },
		func() { d.Undo() },
		func() { d.Undo(); d.Undo(); d.Redo() },
		func() {
			d.Begin("Bulk")
			randomEdit(d, rng.Uint64())
			check(d.compileChanges())
			randomEdit(d, rng.Uint64())
			pick(rng, []func(){d.Cancel, func() { check(d.End()) }})()
		},
	})()
}

func randomSettingsEdit(rng *testworld.Rand, s *terrain.Planet) {
	biome := &s.Biomes[rng.IntN(len(s.Biomes))]
	pick(rng, []func(){
		func() { s.Continents, s.SeaLevel = nil, nil },
		func() { s.Continents = new(setting.New[terrain.Continents]()) },
		func() { s.BiomeMap.Seed, s.Name = new(rng.Int64()), pick(rng, awkwardNames) },
		func() { slices.Reverse(s.Biomes) },
		func() { biome.Layers = append(biome.Layers, terrain.NewLayer()) },
		func() { biome.Layers, s.Layers = s.Layers, biome.Layers },
		func() { biome.Climate.Temperature, biome.Material.Color[1] = rng.Float64(), rng.Float64() },
		func() { biome.Foliage = append(biome.Foliage, setting.New[terrain.Foliage]()) },
	})()
}

func TestRandomEditsSurviveSavingAndUndoing(t *testing.T) {
	rounds := uint64(4)
	if testing.Short() {
		rounds = 1
	}
	all := spellings()
	for n, name := range slices.Sorted(maps.Keys(all)) {
		t.Run(name, func(t *testing.T) {
			for round := range rounds {
				path := folder(t, all[name])
				d, _ := open(t, path, Options{})
				first := cache(t, d.Scene())
				for step := range uint64(30) {
					seed := 1_000_000*uint64(n) + 100*round + step
					if randomEdit(d, seed); step%6 == 5 {
						check(d.Save())
						compareWithDisk(t, d, seed)
					}
					if step == 17 && round%2 == 1 {
						check(d.Reload())
					}
				}
				d.JumpTo(0)
				if check(d.Save()); read(path) != all[name] || !bytes.Equal(cache(t, d.Scene()), first) {
					t.Fatalf("round %d: undoing everything gave\n%s", round, read(path))
				}
			}
		})
	}
}

func compareWithDisk(t *testing.T, d *Document, seed uint64) {
	t.Helper()
	saved, _ := open(t, d.Path(), Options{})
	if !sameData(d, saved) {
		t.Fatalf("seed %d: the saved file reads differently:\n%s", seed, read(d.Path()))
	}
	rebuilt := &ground.Scene{}
	for _, p := range d.Planets() {
		rebuilt.Planets = append(rebuilt.Planets, must(ground.Compile(p.Settings(), p.Brushes())))
	}
	if edited := cache(t, d.Scene()); !bytes.Equal(edited, cache(t, rebuilt)) {
		t.Fatalf("seed %d: the cache differs from a full rebuild", seed)
	} else if !bytes.Equal(edited, cache(t, saved.Scene())) {
		t.Fatalf("seed %d: the cache differs from that of the saved file", seed)
	}
}
