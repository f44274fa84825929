package pipeline

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

func within(key string, tables []string) bool {
	return slices.ContainsFunc(tables, func(table string) bool { return key == table || strings.HasPrefix(key, table+".") })
}

// A key that no stage hashes would leave stale ground after an edit. A new key must be hashed by the stage that reads
// it, or be listed here as one that posts do not depend on.
func TestEveryPlanetSettingIsHashedOrOnlyChangesTheLook(t *testing.T) {
	lookOnly := []string{"name", "position", "texture_clamp", "sky", "biome.name", "biome.water.color", "material"}
	for _, key := range []string{"color", "high_color", "rock", "beach", "snow", "albedo", "texture_size"} {
		lookOnly = append(lookOnly, "biome.material."+key)
	}
	hashes := func(p *terrain.Planet) (posts, foliage uint64) {
		// The stages are not run, so the settings need not be valid. Each layout has its own.
		for _, layout := range []terrain.Layout{terrain.Cells, terrain.ClimateLayout} {
			valid := terrain.NewPlanet()
			valid.BiomeMap.Layout, valid.Biomes[0].Layers = layout, []terrain.Layer{terrain.NewLayer()}
			w := New(&valid)
			w.settings = p
			w.rehash()
			posts = exact.Hash(posts, w.postsHash())
		}
		return posts, FoliageHash(p)
	}
	testworld.EachSetting(func(key string, before, after *terrain.Planet) {
		posts, foliage := hashes(before)
		newPosts, newFoliage := hashes(after)
		isFoliage := within(key, []string{"biome.foliage"})
		if want := !isFoliage && !within(key, lookOnly); (posts != newPosts) != want {
			t.Errorf("%s changes the hash of posts: %v, want %v", key, !want, want)
		}
		if (foliage != newFoliage) != isFoliage {
			t.Errorf("%s changes the hash of foliage: %v", key, !isFoliage)
		}
	})
}

// Each key of a brush must change its primitive under some operation, or be listed here.
func TestEveryBrushSettingIsHashedOrListed(t *testing.T) {
	unhashed := []string{
		"name", "group", "locked", // the editor's alone
		"texture", "texture_channel", "texture_range", "raw", // hashed through the content of Mask
		"layer.file", // and through that of Image
	}
	planet := testworld.Level("sphere", 0)
	planet.Biomes = []terrain.Biome{terrain.NewBiome(), terrain.NewBiome()}
	planet.Biomes[0].Name, planet.Biomes[1].Name = "a", "ax"
	planet.Materials = []terrain.GroundMaterial{{Name: "x"}}
	shape := terrain.NewShape(planet)
	compile := func(b *brushes.Brush) *brush.Primitive {
		p, err := brush.Compile(b, planet, shape)
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
	hashed := map[string]bool{}
	for _, start := range brushesOfEveryKind() {
		testworld.EachSettingOf(start, func(key string, before, after *brushes.Brush) {
			hashed[key] = hashed[key] || !brush.Same(compile(before), compile(after))
		})
	}
	for key, is := range hashed {
		if is == within(key, unhashed) {
			t.Errorf("%s changes a primitive's hash or order: %v", key, is)
		}
	}
}

func brushesOfEveryKind() (list []*brushes.Brush) {
	operation, _ := reflect.TypeFor[brushes.Brush]().FieldByName("Operation")
	for name := range strings.SplitSeq(operation.Tag.Get("choices"), "|") {
		set := func(b *brushes.Brush) {
			b.Operation, b.Biome, b.Mask = brushes.Operation(name), "a", field.New(2, 1, []float32{0, 1})
			b.EdgeNoise, b.Branches = 1, 0.5
		}
		open := testworld.Spline([]terrain.Place{{0, 0}, {0, 5}, {5, 5}}, set)
		open.Path[0].Height, open.Curve = new(1.0), "smooth"
		closed := *open
		closed.Closed, closed.BiomeApplication, closed.Stage = true, "generation", brushes.Geography
		list = append(list, testworld.Stamp(terrain.Place{}, set), open, &closed)
	}
	return list
}

func TestAColourLeavesFiltersBakedAndAHeightDoesNot(t *testing.T) {
	for key, c := range map[string]struct {
		change  func(*terrain.Biome)
		pending int
	}{
		"vertex_color": {func(b *terrain.Biome) { b.VertexColor[0] = 0 }, 0},
		"base_height":  {func(b *terrain.Biome) { b.BaseHeight++ }, 1},
	} {
		w := New(testworld.Level("sphere", 0))
		addBrush(t, &w, func(b *brushes.Brush) { b.Operation = brushes.Smooth })
		job := w.NextBake(NoPreviews)
		if err := job.Run(t.Context(), func(float64) {}); err != nil || !job.Commit(&w) {
			t.Fatal(err)
		}
		next, settings := w.Next(), testworld.Level("sphere", 0)
		c.change(&settings.Biomes[0])
		if next.SetSettings(settings, true); next.PendingBakes() != c.pending || !next.Dirty.Everything {
			t.Errorf("after %s, %d bakes are pending and %+v is dirty", key, next.PendingBakes(), next.Dirty)
		}
	}
}
