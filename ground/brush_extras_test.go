package ground_test

import (
	"bytes"
	"context"
	"math"
	"slices"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/format/cachefile"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

func noiseLayer(kind terrain.LayerKind, amplitude, wavelength float64) terrain.Layer {
	l := terrain.NewLayer()
	l.Kind, l.Amplitude, l.Wavelength = kind, amplitude, wavelength
	return l
}

// roughened gives a brush edge noise and, now and then, layers.
func roughened(rng *testworld.Rand, b *brushes.Brush) *brushes.Brush {
	b.EdgeNoise, b.EdgeSeed = min(b.Radius*rng.LogUniform(0.05, 3), 400), rng.Int64N(3)
	if rng.IntN(3) == 0 {
		b.Layers = []terrain.Layer{noiseLayer(terrain.Ridged, 30, 200), withFiles(testworld.Level("sphere", 0)).Layers[0]}
	}
	return b
}

func TestEditsOfNoisyAndLayeredBrushesEqualAFullRebuildAndTheCache(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		settings := testworld.Varied(shape)
		settings.BiomeMap.CellResolution = 48
		rng, near := testworld.NewRand(3, settings), testworld.Landmarks(settings)[2]
		list := append(roll(20, rng.Brush), roll(2, rng.Filter)...)
		for _, b := range list {
			gathered(rng, roughened(rng, b), near)
		}
		planet, err := ground.Compile(settings, list)
		must(t, err)
		places := roll(300, func() terrain.Place { return rng.Near(near, 1200) })
		for step := range 12 {
			before, next := baked(t, planet), randomEdit(rng, list, near)
			must(t, planet.EditBrushes(without(list, next), without(next, list)))
			list = next
			after := baked(t, planet)
			changes := after.ChangesSince(before.Revision())
			for _, at := range places {
				if !changes.Touches(terrain.Ball{Center: after.Shape().Point(at)}) && before.Sample(at) != after.Sample(at) {
					t.Fatalf("step %d changed %v, which the journal leaves out", step, at)
				}
			}
		}
		reseeded := setting.Clone(settings)
		reseeded.Seed++
		must(t, planet.Recompile(reseeded, list))
		fresh, err := ground.Compile(reseeded, list)
		must(t, err)
		cache := cacheOf(t, planet)
		scene, err := ground.Read(cache)
		must(t, err)
		for _, at := range places {
			want := baked(t, fresh).Sample(at)
			if edited, opened := baked(t, planet).Sample(at), scene.Planets[0].Snapshot().Sample(at); edited != want || opened != want {
				t.Fatalf("at %v the edited planet gives %v and its cache %v, want %v", at, edited, opened, want)
			}
		}
		payload, _, err := cachefile.Unwrap(cache)
		must(t, err)
		if !bytes.Contains(payload, []byte("brush edge noise")) || !bytes.Contains(payload, []byte("brush layers")) || bytes.Contains(payload, []byte("secret")) {
			t.Error("the cache lacks a required feature, or holds a path")
		}
		if !bytes.Equal(cacheOf(t, scene.Planets...), cache) {
			t.Error("a cache that is read and written again has other bytes")
		}
	})
}

func TestAGrowingStrokeReportsAllThatItsEdgeNoiseReaches(t *testing.T) {
	settings := testworld.Level("flat", 0)
	stroke := func(points int) *brushes.Brush {
		return testworld.Spline([]terrain.Place{{0, -90}, {0, -60}, {0, -30}, {0, 0}, {0, 30}, {0, 60}}[:points], func(b *brushes.Brush) {
			b.Accumulate, b.Radius, b.EdgeNoise = true, 20, 150
		})
	}
	planet := compile(t, settings, stroke(5))
	before := planet.Snapshot()
	must(t, planet.EditBrushes([]*brushes.Brush{stroke(5)}, []*brushes.Brush{stroke(6)}))
	after, farthest := planet.Snapshot(), 0.0
	for k := range 10_000 {
		at := terrain.Place{float64(k/100)*4 - 200, float64(k%100)*4 - 150}
		if before.Sample(at) == after.Sample(at) {
			continue
		}
		farthest = max(farthest, math.Hypot(at[0], at[1]-45))
		if !after.ChangesSince(before.Revision()).Touches(terrain.Ball{Center: after.Shape().Point(at)}) {
			t.Fatalf("the journal leaves out %v", at)
		}
	}
	if farthest < 70 {
		t.Errorf("nothing changed beyond %v m, so the noise went untested", farthest)
	}
}

func TestEdgeNoiseLeavesARoadsHeightsSmooth(t *testing.T) {
	s := world(t, testworld.Level("flat", 0), testworld.Spline([]terrain.Place{{0, 0}, {0, 1000}}, func(b *brushes.Brush) {
		b.Operation, b.FlattenToPath, b.InnerRatio, b.EdgeNoise = brushes.Flatten, true, 1, 60
		b.Path[0].Height, b.Path[1].Height = new(0.0), new(100.0)
	}))
	for east := 0.0; east <= 1000; east += 7 {
		wantHeight(t, s, terrain.Place{20, east}, east/10, 1e-3)
	}
}

func TestABrushsLayersAreABiomesTimesItsInfluence(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		layers := []terrain.Layer{noiseLayer(terrain.Eroded, 80, 500), noiseLayer(terrain.FBM, 20, 90), withFiles(testworld.Level(shape, 0)).Layers[0]}
		layers[1].Seed = new(int64(4))
		settings, inBiome := testworld.Level(shape, 0), testworld.Level(shape, 0)
		inBiome.Biomes[0].Layers = layers
		whole, rng := world(t, inBiome), testworld.NewRand(1, settings)
		stamp := func(change func(*brushes.Brush)) *ground.Snapshot {
			return world(t, settings, testworld.Stamp(terrain.Place{}, func(b *brushes.Brush) {
				b.Radius, b.Opacity, b.EdgeNoise = 900, 0.8, 100
				change(b)
			}))
		}
		influence := stamp(func(b *brushes.Brush) { b.HeightDelta = 1000 })
		for base, s := range map[float64]*ground.Snapshot{
			0:  stamp(func(b *brushes.Brush) { b.Layers, b.AffectHeight = layers, false }),
			50: stamp(func(b *brushes.Brush) { b.Layers, b.Operation, b.FlattenHeight = layers, brushes.Flatten, 50 }),
		} {
			for range 100 {
				at := rng.Near(terrain.Place{}, 1100)
				wantHeight(t, s, at, (base+whole.Sample(at).Height)*influence.Sample(at).Height/1000, 2e-3)
			}
		}
	})
}

func TestALandBrushsLayersComeBeforeEveryOtherBrush(t *testing.T) {
	land := testworld.Stamp(terrain.Place{}, func(b *brushes.Brush) {
		b.Operation, b.Priority, b.Radius, b.Layers = brushes.Land, 1, 2000, []terrain.Layer{noiseLayer(terrain.FBM, 100, 300)}
	})
	flat := testworld.Stamp(terrain.Place{}, func(b *brushes.Brush) { b.Operation, b.Stage, b.FlattenHeight = brushes.Flatten, brushes.Geography, 7 })
	if s := world(t, testworld.Level("sphere", 0), land); s.Sample(terrain.Place{}).Height == 0 {
		t.Error("they add nothing")
	}
	wantHeight(t, world(t, testworld.Level("sphere", 0), land, flat), terrain.Place{}, 7, 0)
}

// A layer that is finer than the drainage's grid must reach it as its mean, or the grid would read it as noise.
func TestTheDrainageReadsABrushsLayersAsItReadsABiomes(t *testing.T) {
	layers := []terrain.Layer{noiseLayer(terrain.Ridged, 200, 150)}
	inBiome := drainedHills(16)
	inBiome.Biomes[0].Layers = layers
	want := world(t, inBiome)
	got := world(t, drainedHills(16), testworld.Stamp(terrain.Place{}, func(b *brushes.Brush) {
		b.Stage, b.AffectHeight, b.Radius, b.InnerRatio, b.Layers = brushes.Geography, false, 1e5, 1, layers
	}))
	for _, at := range roll(50, testworld.NewRand(1, inBiome).Place) {
		wantHeight(t, got, at, want.Sample(at).Height, 0.01)
	}
}

func TestTheHeightRangeHoldsThePeaksOfABrushsLayers(t *testing.T) {
	settings := testworld.Level("sphere", 0)
	settings.Radius, settings.TileSize = 6_371_000, 1e6
	for name, b := range map[string]*brushes.Brush{
		"stamp":  testworld.Stamp(terrain.Place{1, 1}, func(*brushes.Brush) {}),
		"spline": testworld.Spline([]terrain.Place{{1, 0.8}, {1, 1.2}}, func(*brushes.Brush) {}),
	} {
		b.AffectHeight, b.Radius, b.Layers = false, 4000, []terrain.Layer{noiseLayer(terrain.Ridged, 1000, 6000)}
		s, highest := world(t, settings, b), 0.0
		for k := range 400 * 30 {
			highest = max(highest, s.Sample(terrain.Place{0.97 + 0.002*float64(k%30), 0.8 + 0.001*float64(k/30)}).Height)
		}
		if _, high := s.HeightRange(); highest < 300 || high < highest || high > 1.3*highest {
			t.Errorf("%s: the range ends at %v, and the ground at %v", name, high, highest)
		}
	}
}

func TestABrushChangesTheClimateByItsInfluenceAndBakesOnlyTheRivers(t *testing.T) {
	settings := drainedHills(16)
	settings.SeaLevel, settings.Climate = new(50.0), new(setting.New[terrain.PlanetClimate]())
	undrained := setting.Clone(settings)
	undrained.Drainage = nil
	hill := func(warming, rainFactor float64) []*brushes.Brush {
		b := highland(settings, 0)
		b.Warming, b.RainFactor, b.Opacity, b.LevelsFromMax = warming, rainFactor, 0.5, 1
		return []*brushes.Brush{b}
	}
	planet := compile(t, undrained, hill(0, 1)...)
	points := []terrain.Vec{planet.Snapshot().Shape().Point(terrain.Place{}), planet.Snapshot().Shape().Point(terrain.Place{40, 0})}
	climates := func(s *ground.Snapshot) []ground.Climate { return s.Climates(points, []float64{100, 100}) }
	before := climates(baked(t, planet))
	must(t, planet.Recompile(undrained, hill(-8, 3)))
	if planet.Snapshot().Approximate() {
		t.Error("the edit needs a bake of the climate")
	}
	after := climates(planet.Snapshot())
	if math.Abs(after[0].Temperature-before[0].Temperature+4) > 1e-3 || math.Abs(after[0].Rain/before[0].Rain-2) > 1e-3 || after[1] != before[1] {
		t.Errorf("the climates were %+v, and are %+v", before, after)
	}
	scene, err := ground.Read(cacheOf(t, planet))
	if must(t, err); !slices.Equal(climates(scene.Planets[0].Snapshot()), after) {
		t.Error("the cache has another climate")
	}

	must(t, planet.Recompile(settings, hill(0, 1)))
	baked(t, planet)
	if must(t, planet.Recompile(settings, hill(0, 3))); !planet.Snapshot().DrainagePending() {
		t.Error("the rivers do not follow the rain")
	}
	if must(t, planet.Recompile(settings, hill(0, 1))); planet.Snapshot().Approximate() {
		t.Error("the undo needs a bake")
	}
}

func TestAFilterThatChangesTheClimateIsBakedOnce(t *testing.T) {
	planet := compile(t, testworld.Level("sphere", 0), testworld.Stamp(terrain.Place{}, func(b *brushes.Brush) {
		b.Operation, b.Filter.Spacing, b.RainFactor = brushes.Smooth, new(10.0), 2
	}))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	planet.OnChange(func() {
		if planet.Snapshot().Approximate() {
			cancel()
		}
	})
	if _, err := planet.Exact(ctx); err != nil {
		t.Error("its own result made it pending again")
	}
}
