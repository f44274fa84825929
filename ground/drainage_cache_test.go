package ground_test

import (
	"bytes"
	"encoding/binary"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/format/cachefile"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

// geography returns brushes that the drainage works on, some with an erosion of their own, and some that lie on top.
func geography(rng *testworld.Rand, n int) []*brushes.Brush {
	return roll(n, func() *brushes.Brush {
		return testworld.Stamp(rng.Near(terrain.Place{}, 500), func(b *brushes.Brush) {
			b.Stage, b.Radius, b.HeightDelta = brushes.Geography, rng.Between(100, 600), rng.Between(-20, 80)
			switch rng.IntN(4) {
			case 0:
				b.Stage = brushes.Surface
			case 1, 2:
				b.Erosion = new(max(rng.Between(-1, 1), 0))
			}
		})
	})
}

// wantSameDrainage compares rivers, lakes, and the posts of every level under the greatest river and at the origin.
func wantSameDrainage(t *testing.T, what string, got, want *ground.Snapshot) {
	t.Helper()
	rivers, err := want.Rivers(t.Context(), ground.RiverQuery{})
	must(t, err)
	if others, _ := got.Rivers(t.Context(), ground.RiverQuery{}); !reflect.DeepEqual(others, rivers) || !reflect.DeepEqual(got.Lakes(), want.Lakes()) {
		t.Errorf("%s has other rivers or lakes", what)
	}
	for _, at := range []terrain.Place{{}, want.Shape().Place(rivers[0].Vertices[0].Point)} {
		for _, levelsUp := range []int{0, want.Shape().MaxLevel()} {
			if c := chunkAt(want, at, levelsUp); !samePosts(got.Posts(c), want.Posts(c)) {
				t.Errorf("%s differs in chunk %v", what, c)
			}
		}
	}
}

func TestACacheWithDrainageAnswersAsItsProject(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		p := smallDrained(shape, func(p *terrain.Planet) {
			p.Drainage.RiverWidth, p.Drainage.Erosion, p.Drainage.Seed = 2, 0.9, new(int64(7))
		})
		planet := compile(t, p, geography(testworld.NewRand(1, p), 8)...)
		cache := cacheOf(t, planet)
		scene, err := ground.Read(cache)
		must(t, err)
		if scene.Planets[0].Snapshot().Approximate() {
			t.Error("the cache needs a bake")
		}
		wantSameDrainage(t, "the cache", scene.Planets[0].Snapshot(), planet.Snapshot())
		if !bytes.Equal(cacheOf(t, scene.Planets...), cache) {
			t.Error("a cache that is read and written again has other bytes")
		}
	})
}

func TestACacheWhoseDrainageIsMissingOrCutShortIsRefused(t *testing.T) {
	payload, format, err := cachefile.Unwrap(cacheOf(t, compile(t, smallDrained("flat", nil))))
	must(t, err)
	planet, section := bytes.Index(payload, []byte("PLNT"))+4, bytes.Index(payload, []byte("DRAN"))+4
	size := int(binary.LittleEndian.Uint64(payload[section:]))
	// resized gives the section another size, and mends the sizes that hold it.
	resized := func(to int) []byte {
		body := append(slices.Clone(payload[section+8:][:size]), 0)[:to]
		data := slices.Concat(payload[:section+8], body, payload[section+8+size:])
		binary.LittleEndian.PutUint64(data[section:], uint64(to))
		binary.LittleEndian.PutUint64(data[planet:], binary.LittleEndian.Uint64(data[planet:])+uint64(to-size))
		return data
	}
	if _, err := ground.DecodePayload(resized(size), format); err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string][]byte{
		"missing": bytes.Replace(payload, []byte("DRAN"), []byte("NOTE"), 1), "empty": resized(0), "halved": resized(size / 2),
		"a byte short": resized(size - 1), "a byte long": resized(size + 1),
		"of another grid": bytes.Replace(payload, []byte(`"resolution":32`), []byte(`"resolution":48`), 1),
	} {
		_, err := ground.DecodePayload(data, format)
		if err == nil || !strings.Contains(err.Error(), "malformed") {
			t.Errorf("a section that is %s gave the error %v", name, err)
		}
	}
}

func TestDrainedGroundHasTheSameBitsWithAnyWorkersAndKernelPath(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	p := smallDrained("sphere", nil)
	list := geography(testworld.NewRand(2, p), 8)
	first := compile(t, p, list...)
	cache, c := cacheOf(t, first), chunkAt(first.Snapshot(), terrain.Place{}, 0)
	want := first.Snapshot().Posts(c)
	for k, path := range kernel.Paths() {
		runtime.GOMAXPROCS(2 + 3*k)
		restore, planet := kernel.Use(path), compile(t, p, list...)
		if !bytes.Equal(cacheOf(t, planet), cache) || !samePosts(planet.Snapshot().Posts(c), want) {
			t.Errorf("it differs on %v with %d workers", path, 2+3*k)
		}
		restore()
	}
}

func TestAPointAloneHasTheGroundAndWaterOfItsPost(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		p := smallDrained(shape, nil)
		w, wet := drain(t, p, geography(testworld.NewRand(3, p), 8)...), 0
		for level := range w.finest() + 1 {
			c, _, _ := w.Shape().Locate(w.riverSites(0)[0].Point, level)
			posts := w.Posts(c)
			for k := level % 2; k < postCount; k += 3 {
				i, j := k%terrain.ChunkPosts, k/terrain.ChunkPosts
				alone, want := w.at(w.Shape().PostPoint(c, i, j), level), postAt(posts, i, j)
				if alone.Height != want.height || alone.Discharge > 0 && alone.Water != want.water {
					t.Fatalf("chunk %v, post %d, %d is %+v, and alone %+v", c, i, j, want, alone)
				}
				if alone.Discharge > 0 {
					wet++
				}
			}
		}
		if wet == 0 {
			t.Error("no post lies in a river")
		}
	})
}

func TestDrainedGroundDoesNotDependOnTheEditsThatLedToIt(t *testing.T) {
	p := smallDrained("flat", nil)
	rng := testworld.NewRand(4, p)
	list := geography(rng, 6)
	planet := compile(t, p, list...)
	for step := range 8 {
		switch k := rng.IntN(len(list)); step % 3 {
		case 0, 1:
			moved := geography(rng, 1)
			moved[0].Serial = list[k].Serial
			must(t, planet.EditBrushes(list[k:k+1], moved))
			list = slices.Concat(list[:k], moved, list[k+1:])
		case 2:
			p = smallDrained("flat", func(p *terrain.Planet) {
				p.Drainage.RiverWidth, p.Drainage.Meanders, p.Drainage.Erosion = rng.LogUniform(0.5, 4), rng.Float64(), []float64{1, 0.7}[rng.IntN(2)]
			})
			must(t, planet.Recompile(p, list))
		}
		// Each revision is looked at while its bake is pending, and half are never baked.
		planet.Snapshot().Posts(chunkAt(planet.Snapshot(), terrain.Place{}, 0))
		if step%2 == 1 {
			wantSameDrainage(t, "the edited planet", baked(t, planet), world(t, p, list...))
		}
	}
}
