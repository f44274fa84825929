package ground_test

import (
	"runtime/debug"
	"slices"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

// sculpted returns n strokes, splines, outlines and stamps that all lie over each other.
func sculpted(rng *testworld.Rand, at terrain.Place, n int) []*brushes.Brush {
	kind := 0
	return roll(n, func() *brushes.Brush {
		return testworld.Spline(roll(5, func() terrain.Place { return rng.Near(at, 90) }), func(b *brushes.Brush) {
			b.Radius, b.HeightDelta, b.EndFalloff = rng.LogUniform(3, 60), rng.Between(-9, 9), max(0, rng.Between(-30, 30))
			b.Path[1].Width, b.Path[2].Strength, b.Path[3].Dwell = rng.Between(0.3, 2), rng.Between(0, 2), max(0, rng.Between(-1, 1))
			switch kind++; kind % 5 {
			case 0:
				b.Closed, b.Filled = true, true
			case 1:
				b.Curve, b.Biome = "smooth", "Desert"
			case 2:
				b.At, b.Path = &b.Path[0].At, nil
			default:
				b.Accumulate = true
			}
			if kind%3 == 0 {
				b.Texture, b.Mask = "mask.png", rng.Mask()
			}
		})
	})
}

func TestSculptedGroundHasTheScalarBitsOnEveryPathAndPointByPoint(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		settings := testworld.Varied(shape)
		rng := testworld.NewRand(5, settings)
		at := rng.Near(terrain.Place{}, 50)
		list := sculpted(rng, at, 15)
		var want *ground.Posts
		for _, path := range kernel.Paths() {
			restore := kernel.Use(path)
			s := world(t, settings, list...)
			posts := s.Posts(chunkAt(s, at, 0))
			if restore(); path == kernel.Scalar {
				want = posts
			} else if !samePosts(posts, want) || !slices.Equal(posts.Mesh().Normals, want.Mesh().Normals) {
				t.Errorf("the posts differ on %v", path)
			}
		}
		// A point alone has no block whose bounds could wrongly cull a segment.
		s, alone := world(t, settings, list...), make([]ground.Sample, 1)
		for k := 0; k < postCount; k += 5 {
			i, j := k%terrain.ChunkPosts, k/terrain.ChunkPosts
			s.SamplePoints([]terrain.Vec{s.Shape().PostPoint(want.Chunk(), i, j)}, s.Shape().MaxLevel(), alone)
			if alone[0].Height != want.Height(i, j) || alone[0].Paint != want.Paint(i, j) {
				t.Fatalf("post %d, %d is %+v, and alone %+v", i, j, postAt(want, i, j), alone[0])
			}
		}
	})
}

func TestSamplesUnderManyBrushesFollowEveryEdit(t *testing.T) {
	settings := testworld.Varied("sphere")
	rng := testworld.NewRand(6, settings)
	list := sculpted(rng, terrain.Place{}, 80)
	planet := compile(t, settings, list...)
	shape := planet.Snapshot().Shape()
	batches := roll(2, func() []terrain.Vec {
		return roll(70, func() terrain.Vec { return shape.Point(rng.Near(terrain.Place{}, 90)) })
	})
	for _, edited := range []int{79, 79, 60, 70, 0, 79} {
		changed := *list[edited]
		changed.HeightDelta += 5
		must(t, planet.EditBrushes(list[edited:edited+1], []*brushes.Brush{&changed}))
		list[edited] = &changed
		for k := range 4 {
			points, level := batches[k%2], shape.MaxLevel()-3*(k/2)
			got, want := make([]ground.Sample, len(points)), make([]ground.Sample, len(points))
			planet.Snapshot().SamplePoints(points, level, got)
			world(t, settings, list...).SamplePoints(points, level, want)
			if !slices.Equal(got, want) {
				t.Fatalf("after an edit of brush %d, batch %d differs from a fresh planet's", edited, k)
			}
		}
	}
}

func TestAChunkAllocatesOnlyItsPosts(t *testing.T) {
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector empties pools at random")
	}
	settings := testworld.Varied("sphere")
	rng := testworld.NewRand(7, settings)
	s := world(t, settings, sculpted(rng, terrain.Place{}, 15)...)
	c, positions, normals := chunkAt(s, terrain.Place{}, 0), make([][3]float32, postCount), make([][3]float32, postCount)
	posts := s.Posts(c)
	// Beside the posts themselves, each plane here takes four bytes a post.
	want := 1 + (posts.Bytes()-2*postCount)/(4*postCount)
	if got := testing.AllocsPerRun(10, func() { s.Posts(c).CopyGeometry(positions, normals) }); int(got) != want || want == 1 {
		t.Errorf("%v allocations, want %d", got, want)
	}
}
