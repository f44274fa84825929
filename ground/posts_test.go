package ground_test

import (
	"math"
	"slices"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

const postCount = terrain.ChunkPosts * terrain.ChunkPosts

func TestPostsHoldExactlyWhatSamplesGive(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		settings := testworld.Varied(shape)
		settings.SeaLevel = nil
		rng := testworld.NewRand(11, settings)
		cliff := testworld.Stamp(terrain.Place{}, func(b *brushes.Brush) { b.InnerRatio, b.Radius, b.HeightDelta = 1, 30, 900_000 })
		list := append(roll(400, rng.Brush), cliff, rng.Filter())
		s := world(t, settings, list...)
		for k, at := range append(nearBrushes(rng, list, 8), terrain.Place{}) {
			c := chunkAt(s, at, k%4)
			posts, points, samples := s.Posts(c), make([]terrain.Vec, 0, postCount), make([]ground.Sample, postCount)
			eachPost(func(i, j int) { points = append(points, s.Shape().PostPoint(c, i, j)) })
			s.SamplePoints(points, int(c.Level), samples)
			low, high, pairs := math.Inf(1), math.Inf(-1), 0
			eachPost(func(i, j int) {
				got, want := postAt(posts, i, j), samples[j*terrain.ChunkPosts+i]
				want.Hole = want.Hole || !s.Shape().PostExists(c, i, j)
				if got.height != want.Height || got.paint != want.Paint || got.color != want.Color || got.hole != want.Hole ||
					want.HasWater && got.water != want.Water || posts.Class(i, j) != want.Class {
					t.Fatalf("chunk %v, post %d, %d is %+v, and its sample %+v", c, i, j, got, want)
				}
				low, high, pairs = min(low, want.Height), max(high, want.Height), max(pairs, want.Paint.Pairs())
			})
			if gotLow, gotHigh := posts.HeightRange(); gotLow != low || gotHigh != high || posts.PaintPairs() != pairs {
				t.Errorf("chunk %v reports %v to %v and %d pairs, want %v to %v and %d", c, gotLow, gotHigh, posts.PaintPairs(), low, high, pairs)
			}
		}
	})
}

// decorated returns the posts of a level chunk with a small, hard-edged brush inside one block.
func decorated(t *testing.T, change func(*brushes.Brush)) *ground.Posts {
	settings := testworld.Level("sphere", 5)
	shape := terrain.NewShape(settings)
	c := terrain.ChunkID{Face: 4, Level: uint8(shape.MaxLevel()), X: 20, Y: 30}
	return world(t, settings, testworld.Stamp(shape.Place(shape.PostPoint(c, 20, 12)), func(b *brushes.Brush) {
		b.Radius, b.InnerRatio, b.HeightDelta = shape.Spacing(shape.MaxLevel())/2, 1, 0
		change(b)
	})).Posts(c)
}

func TestAPlaneTakesMemoryOnlyOnceItVaries(t *testing.T) {
	plain := decorated(t, func(*brushes.Brush) {}).Bytes()
	if plain < 2*postCount || plain > 3*postCount {
		t.Errorf("plain posts own %d bytes, want little more than two a post", plain)
	}
	for name, c := range map[string]struct {
		change func(*brushes.Brush)
		bytes  int
	}{
		"65.535 m of relief":  {func(b *brushes.Brush) { b.HeightDelta = 65.535 }, 0},
		"65.536 m of relief":  {func(b *brushes.Brush) { b.HeightDelta = 65.536 }, 2 * 64},
		"a hole":              {func(b *brushes.Brush) { b.Operation = brushes.Cutout }, postCount / 8},
		"a fill of no hole":   {func(b *brushes.Brush) { b.Operation = brushes.Fill }, 0},
		"a colour":            {func(b *brushes.Brush) { b.Color.G = &brushes.Channel{} }, 4 * postCount},
		"the default colour":  {func(b *brushes.Brush) { b.Color.G = &brushes.Channel{Value: 1} }, 0},
		"one pair of paint":   {func(b *brushes.Brush) { b.Biome = "Desert" }, 4 * postCount}, // pairs are stored in twos
		"two pairs of paint":  {func(b *brushes.Brush) { b.Biome, b.BiomeMode = "Desert", "add" }, 4 * postCount},
		"the biome it has":    {func(b *brushes.Brush) { b.Biome = "Plains" }, 0},
		"a lake of some sort": {func(b *brushes.Brush) { b.WaterLevel = new(9.0) }, 4 * postCount},
	} {
		if got := decorated(t, c.change).Bytes() - plain; got != c.bytes {
			t.Errorf("%s takes %d bytes, want %d", name, got, c.bytes)
		}
	}
}

func TestPlaneCopiesAreRowMajor(t *testing.T) {
	p := decorated(t, func(b *brushes.Brush) { b.HeightDelta, b.Biome, b.Color.A = 70, "Desert", &brushes.Channel{} })
	heights, paint, colors := make([]float64, postCount), make([]ground.Paint, postCount), make([][4]uint8, postCount)
	holes, classes := make([]bool, postCount), make([]uint8, terrain.ChunkCells*terrain.ChunkCells)
	p.CopyHeights(heights)
	p.CopyPaint(paint)
	p.CopyColors(colors)
	p.CopyClasses(classes)
	decorated(t, func(b *brushes.Brush) { b.Operation = brushes.Cutout }).CopyHoles(holes)
	got := []int{
		slices.Index(heights, 75), slices.Index(paint, ground.Paint{{Biome: 1, Weight: 255}}),
		slices.Index(colors, [4]uint8{255, 255, 255, 0}), slices.Index(holes, true), slices.Index(classes, 7),
	}
	if want := []int{12*64 + 20, 12*64 + 20, 12*64 + 20, 12*64 + 20, 12*63 + 20}; !slices.Equal(got, want) {
		t.Errorf("the marked post is at %v in the planes, want %v", got, want)
	}
}

func TestPostsKeepTheirRevisionAndNeverChange(t *testing.T) {
	planet := compile(t, testworld.Level("sphere", 0))
	first := planet.Snapshot()
	c := chunkAt(first, terrain.Place{}, 0)
	before := first.Posts(c)
	must(t, planet.Apply(ground.Edit{Kind: ground.Raise, Radius: 1000, Amount: 3}))
	after := planet.Snapshot().Posts(c)
	if before.Revision() != first.Revision() || after.Revision() != first.Revision()+1 {
		t.Errorf("revisions %d and %d follow %d", before.Revision(), after.Revision(), first.Revision())
	}
	if before.Height(5, 5) != 0 || first.Posts(c).Height(5, 5) != 0 || after.Height(5, 5) != 3 {
		t.Error("the edit must show in the new snapshot alone")
	}
}
