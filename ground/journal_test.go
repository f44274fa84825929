package ground_test

import (
	"bytes"
	"slices"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

// randomEdit returns the list after adding, deleting, moving or retuning one brush.
func randomEdit(rng *testworld.Rand, list []*brushes.Brush, near terrain.Place) []*brushes.Brush {
	list, at := slices.Clone(list), rng.IntN(len(list))
	changed := *list[at]
	switch rng.IntN(6) {
	case 0:
		return append(list, gathered(rng, rng.Brush(), near))
	case 1:
		return append(list, gathered(rng, rng.Filter(), near))
	case 2:
		return slices.Delete(list, at, at+1)
	case 3:
		list[at] = gathered(rng, &changed, near)
	case 4:
		changed.Priority, changed.Enabled = rng.Between(0, 5), true
		list[at] = &changed
	default:
		changed.Opacity = rng.Float64()
		list[at] = &changed
	}
	return list
}

// gathered moves a brush near a place, so that brushes overlap.
func gathered(rng *testworld.Rand, b *brushes.Brush, near terrain.Place) *brushes.Brush {
	if b.At != nil {
		b.At = new(rng.Near(near, 400))
	}
	b.Path = slices.Clone(b.Path)
	for i := range b.Path {
		b.Path[i].At = rng.Near(near, 400)
	}
	return b
}

func without(list, others []*brushes.Brush) []*brushes.Brush {
	return slices.DeleteFunc(slices.Clone(list), func(b *brushes.Brush) bool { return slices.Contains(others, b) })
}

// A viewer that rebuilds only the chunks that the journal reports must end up with the planet of a full rebuild.
func TestEditsUndosAndRedosEqualAFullRebuild(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		settings := testworld.Varied(shape)
		settings.BiomeMap.CellResolution = 48
		rng, near := testworld.NewRand(7, settings), testworld.Landmarks(settings)[2]
		list := roll(60, func() *brushes.Brush { return gathered(rng, rng.Brush(), near) })
		planet, err := ground.Compile(settings, list)
		must(t, err)
		history, viewer := [][]*brushes.Brush{list}, map[terrain.ChunkID]*ground.Posts{}
		for k := range 5 {
			c := chunkAt(planet.Snapshot(), rng.Near(near, 300), k%3)
			viewer[c] = planet.Snapshot().Posts(c)
		}
		refresh := func(s *ground.Snapshot) {
			for c, posts := range viewer {
				if s.ChangesSince(posts.Revision()).Touches(s.Shape().ChunkBall(c)) {
					viewer[c] = s.Posts(c)
				}
			}
		}
		for step := range 60 {
			next := history[rng.IntN(len(history))]
			if rng.IntN(4) > 0 {
				next = randomEdit(rng, list, near)
				history = append(history, next)
			}
			if step%7 == 0 {
				must(t, planet.Recompile(settings, next))
			} else {
				must(t, planet.EditBrushes(without(list, next), without(next, list)))
			}
			list = next
			if refresh(planet.Snapshot()); step%4 != 3 {
				continue
			}
			refresh(baked(t, planet))
			fresh, err := ground.Compile(settings, list)
			must(t, err)
			if !bytes.Equal(cacheOf(t, planet), cacheOf(t, fresh)) {
				t.Fatalf("step %d: the caches differ", step)
			}
			for c, posts := range viewer {
				if posts.Approximate() || !samePosts(posts, fresh.Snapshot().Posts(c)) {
					t.Fatalf("step %d: chunk %v is out of date", step, c)
				}
			}
		}
	})
}

func TestAMoveReportsItsOldAndNewBoundsAlone(t *testing.T) {
	before := testworld.Stamp(terrain.Place{0, 0}, func(*brushes.Brush) {})
	planet := compile(t, testworld.Varied("sphere"), before)
	first, after := planet.Snapshot(), *before
	after.At = &terrain.Place{0, 20}
	must(t, planet.EditBrushes([]*brushes.Brush{before}, []*brushes.Brush{&after}))
	changes := planet.Snapshot().ChangesSince(first.Revision())
	for longitude, want := range map[float64]bool{0: true, 0.9: true, 1: false, 10: false, 19.1: true, 20: true} {
		if got := changes.Touches(terrain.Ball{Center: first.Shape().Point(terrain.Place{0, longitude})}); got != want {
			t.Errorf("at longitude %v a change is reported: %v", longitude, got)
		}
	}
}

func TestOnlySettingsThatShapeTheGroundTouchPosts(t *testing.T) {
	for name, c := range map[string]struct {
		change          func(*terrain.Planet)
		ground, foliage bool
	}{
		"material": {change: func(p *terrain.Planet) { p.Biomes[0].Material.Color[0] = 1 }},
		"name":     {change: func(p *terrain.Planet) { p.Biomes[0].Name, p.Name = "Steppe", "Other" }},
		"sky":      {change: func(p *terrain.Planet) { p.Sky.Clouds = 1 }},
		"foliage": {foliage: true, change: func(p *terrain.Planet) {
			p.Biomes[0].Foliage = []terrain.Foliage{{Mesh: "builtin:rock", Mask: "none", Scale: [2]float64{1, 1}, ClusterSize: 1}}
		}},
		"height": {ground: true, foliage: true, change: func(p *terrain.Planet) { p.Biomes[0].BaseHeight++ }},
		"radius": {ground: true, foliage: true, change: func(p *terrain.Planet) { p.Radius++ }},
	} {
		list := []*brushes.Brush{testworld.Stamp(terrain.Place{}, func(b *brushes.Brush) { b.Biome = "Ice" })}
		planet, settings := compile(t, testworld.Varied("sphere"), list...), testworld.Varied("sphere")
		c.change(settings)
		must(t, planet.Recompile(settings, list))
		got := planet.Snapshot().ChangesSince(1)
		if got.Everything != c.ground || got.Foliage != c.foliage || len(got.Regions) > 0 {
			t.Errorf("%s: the journal says %+v", name, got)
		}
		if !bytes.Equal(cacheOf(t, planet), cacheOf(t, compile(t, settings, list...))) {
			t.Errorf("%s: the planet differs from one compiled afresh", name)
		}
	}
}

func TestAJournalThatNoLongerReachesBackReportsEverything(t *testing.T) {
	planet := compile(t, testworld.Level("flat", 0))
	for k := range 2500 {
		must(t, planet.Apply(ground.Edit{Kind: ground.Raise, At: terrain.Place{float64(k), 0}, Radius: 1, Amount: 1}))
	}
	s := planet.Snapshot()
	if recent := s.ChangesSince(s.Revision() - 1000); recent.Everything || len(recent.Regions) != 1000 {
		t.Errorf("the last 1000 edits give %d regions", len(recent.Regions))
	}
	if !s.ChangesSince(1).Everything || s.ChangesSince(s.Revision()).Touches(terrain.Ball{Radius: 1e9}) {
		t.Error("want everything since the first revision, and nothing since the last")
	}
}

func TestAFailedEditChangesNothing(t *testing.T) {
	kept := testworld.Stamp(terrain.Place{}, func(*brushes.Brush) {})
	planet := compile(t, testworld.Level("sphere", 0), kept)
	first := planet.Snapshot()
	stranger := testworld.Stamp(terrain.Place{}, func(b *brushes.Brush) { b.Serial, b.Biome = 9, "Tundra" })
	for name, lists := range map[string][2][]*brushes.Brush{
		"unknown biome":  {{kept}, {stranger}},
		"unknown serial": {{stranger}, nil},
		"taken serial":   {{kept}, {kept, kept}},
	} {
		if planet.EditBrushes(lists[0], lists[1]) == nil || planet.Snapshot() != first {
			t.Errorf("%s: the edit went through", name)
		}
	}
	must(t, planet.EditBrushes([]*brushes.Brush{kept}, nil))
	wantHeight(t, planet.Snapshot(), terrain.Place{}, 0, 0)
}
