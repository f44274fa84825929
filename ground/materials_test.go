package ground_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

func surface(material string, where ...terrain.Condition) terrain.Surface {
	return terrain.Surface{Material: material, Opacity: 1, Where: where}
}

func within(by terrain.Measure, low, high, fade float64) terrain.Condition {
	return terrain.Condition{By: by, Range: [2]float64{low, high}, Fade: fade}
}

func plainMaterial(name string) terrain.GroundMaterial {
	m := terrain.NewGroundMaterial()
	m.Name = name
	return m
}

func materialStamp(at terrain.Place, radius float64, material string) *brushes.Brush {
	return testworld.Stamp(at, func(b *brushes.Brush) { b.AffectHeight, b.Radius, b.Material = false, radius, material })
}

// surfaced returns a varied world in which half the biomes have surfaces of every kind, and half have tables.
func surfaced(shape string) *terrain.Planet {
	p := testworld.Varied(shape)
	p.Materials = []terrain.GroundMaterial{plainMaterial("Chalk")}
	wide := within(terrain.ByCurvature, 0.2, 1e15, 0.2)
	wide.Scale = new(20.0)
	for i := range p.Biomes {
		b := &p.Biomes[i]
		if b.Material.SnowLine, b.Material.RockSlope = new(120.0), 20; i%2 == 0 {
			b.Surfaces = []terrain.Surface{
				surface("builtin:moss", within(terrain.ByAspect, 315, 45, 20)),
				surface("builtin:dirt", within(terrain.ByNoise, 0, 0.3, 0.1)),
				surface("builtin:scree", within(terrain.ByCurvature, 0.002, 1e15, 0.002)),
				surface("builtin:gravel", within(terrain.ByHeight, 40, 45, 5), wide),
				surface("Chalk", within(terrain.BySlope, 15, 90, 4)),
			}
		}
	}
	return p
}

func coversAt(s *ground.Snapshot, points []terrain.Vec, level int) []ground.Cover {
	cover := make([]ground.Cover, len(points))
	s.SampleCover(points, 0, level, make([]ground.Sample, len(points)), cover)
	return cover
}

// weightsAt returns the weights at a place by name.
func weightsAt(s *ground.Snapshot, at terrain.Place) map[string]int {
	return named(s, coversAt(s, []terrain.Vec{s.Shape().Point(at)}, s.Shape().MaxLevel())[0])
}

func named(s *ground.Snapshot, c ground.Cover) map[string]int {
	weights, palette := map[string]int{}, s.Palette()
	for _, pair := range c[:c.Pairs()] {
		weights[palette[pair.Material].Name] = int(pair.Weight)
	}
	return weights
}

func wantWeights(t *testing.T, s *ground.Snapshot, at terrain.Place, want map[string]int) {
	t.Helper()
	got := weightsAt(s, at)
	same := len(got) == len(want)
	for name, weight := range want {
		same = same && max(got[name]-weight, weight-got[name]) <= 1
	}
	if !same {
		t.Errorf("the materials at %v are %v, want %v", at, got, want)
	}
}

// Samples evaluate their neighbours and chunks read their own, so this also shows that chunks agree on shared posts.
func TestPostsSamplesAndTheCacheHaveTheSameCover(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		settings := surfaced(shape)
		landmarks := testworld.Landmarks(settings)
		steep := materialStamp(landmarks[1], 300, "builtin:basalt")
		steep.Where = []terrain.Condition{within(terrain.BySlope, 5, 90, 3)}
		planet := compile(t, settings, materialStamp(landmarks[0], 60, "Chalk"), steep)
		s := baked(t, planet)
		cached := openCache(t, cacheOf(t, planet)).Snapshot()
		for n, at := range []terrain.Place{landmarks[0], landmarks[1], landmarks[len(landmarks)-2], landmarks[2]} {
			c := chunkAt(s, at, n)
			posts, fromCache, copied := s.PostsWithCover(c), cached.PostsWithCover(c), make([]ground.Cover, 64*64)
			posts.CopyCover(copied)
			var points []terrain.Vec
			var want []ground.Cover
			eachPost(func(i, j int) {
				cover, sum := posts.Cover(i, j), 0
				for _, pair := range cover {
					if sum += int(pair.Weight); pair.Weight > 0 && !s.MaterialUsed(int(pair.Material)) {
						t.Fatalf("post %d, %d has %v, which is not in use", i, j, pair)
					}
				}
				heaviestFirst := slices.IsSortedFunc(cover[:], func(a, b ground.MaterialWeight) int { return int(b.Weight) - int(a.Weight) })
				if sum != 255 || !heaviestFirst || cover != fromCache.Cover(i, j) || cover != copied[j*64+i] {
					t.Fatalf("post %d, %d of %v has %v, in the cache %v, and copied %v", i, j, c, cover, fromCache.Cover(i, j), copied[j*64+i])
				}
				if (i%63 == 0 || j%63 == 0 || (i+3*j)%13 == 0) && s.Shape().PostExists(c, i, j) {
					points, want = append(points, s.Shape().PostPoint(c, i, j)), append(want, cover)
				}
			})
			for k, got := range coversAt(s, points, int(c.Level)) {
				if got != want[k] {
					t.Fatalf("at %v in %v a sample has %v, and the post %v", s.Shape().Place(points[k]), c, got, want[k])
				}
			}
		}
	})
}

func openCache(t *testing.T, file []byte) *ground.Planet {
	t.Helper()
	scene, err := ground.Read(file)
	must(t, err)
	return scene.Planets[0]
}

// Factors is the slow, scalar evaluation of the same conditions.
func TestASurfacesWeightIsItsFactor(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		inverted, scaled := within(terrain.ByHeight, 20, 60, 15), within(terrain.BySlope, 6, 14, 3)
		inverted.Invert, scaled.Scale = true, new(30.0)
		for _, c := range []terrain.Condition{
			inverted, scaled, within(terrain.BySlope, 8, 16, 6), within(terrain.ByAspect, 300, 20, 40), within(terrain.ByNoise, 0.2, 0.5, 0.2),
			within(terrain.ByCurvature, 0.003, 1, 0.02), {By: terrain.ByBiome, Biome: "Forest", Range: [2]float64{0.8, 1}, Fade: 0.7},
		} {
			settings := testworld.Varied(shape)
			for i := range settings.Biomes {
				settings.Biomes[i].Surfaces = []terrain.Surface{surface("builtin:sand"), surface("builtin:ice", c)}
			}
			s, rng := world(t, settings), testworld.NewRand(1, settings)
			points := roll(100, func() terrain.Vec { return s.Shape().Point(rng.Place()) })
			factors, err := s.Factors([]terrain.Condition{c}, nil, points, s.Shape().MaxLevel())
			must(t, err)
			var errors, sum float64
			for k, cover := range coversAt(s, points, s.Shape().MaxLevel()) {
				errors, sum = errors+math.Abs(float64(named(s, cover)["builtin:ice"])/255-factors[k]), sum+factors[k]
			}
			if errors > 0.02*sum+0.2 || sum < 2 {
				t.Errorf("by %s, the factors sum to %.2f, and the weights differ from them by %.2f", c.By, sum, errors)
			}
		}
	})
}

func TestLaterSurfacesAndThenBrushesCoverEarlierOnes(t *testing.T) {
	settings := testworld.Level("flat", 10)
	settings.Materials = []terrain.GroundMaterial{plainMaterial("Chalk")}
	half := surface("builtin:sand")
	half.Opacity = 0.5
	settings.Biomes[0].Surfaces = []terrain.Surface{half, surface("Chalk", within(terrain.ByHeight, 15, 20, 10))}
	thin := materialStamp(terrain.Place{1000, 0}, 100, "builtin:mud")
	thin.Opacity = 0.2
	tooLow := materialStamp(terrain.Place{0, 0}, 100, "builtin:mud")
	tooLow.Where = []terrain.Condition{within(terrain.ByHeight, 11, 12, 0)}
	desert := testworld.Stamp(terrain.Place{2000, 0}, func(b *brushes.Brush) { b.AffectHeight, b.Biome, b.BiomeStrength = false, "Desert", 0.6 })
	s := world(t, settings, thin, tooLow, desert, materialStamp(terrain.Place{3000, 0}, 100, "builtin:mud"), materialStamp(terrain.Place{3000, 0}, 100, "Chalk"))
	wantWeights(t, s, terrain.Place{0, 0}, map[string]int{"Chalk": 127, "builtin:sand": 64, "Plains/ground": 64})
	wantWeights(t, s, terrain.Place{1000, 0}, map[string]int{"Chalk": 102, "builtin:sand": 51, "Plains/ground": 51, "builtin:mud": 51})
	wantWeights(t, s, terrain.Place{2000, 0}, map[string]int{"Desert/ground": 153, "Chalk": 51, "builtin:sand": 25, "Plains/ground": 25})
	wantWeights(t, s, terrain.Place{3000, 0}, map[string]int{"Chalk": 255})
}

func TestATableLaysGroundBeachSnowAndRock(t *testing.T) {
	settings := testworld.Level("flat", 50)
	settings.SeaLevel = new(0.0)
	table := &settings.Biomes[0].Material
	table.HighColor, table.HeightRange, table.SnowLine = &[3]float64{1, 0, 0}, [2]float64{100, 200}, new(1000.0)
	at := func(k int) terrain.Place { return terrain.Place{float64(k) * 500, 0} }
	var list []*brushes.Brush
	for k, height := range []float64{-20, 2.5, 50, 150, 1000, 1200} {
		list = append(list, testworld.Stamp(at(k), func(b *brushes.Brush) { b.Operation, b.FlattenHeight, b.Falloff = brushes.Flatten, height, "linear" }))
	}
	s := world(t, settings, list...)
	for k, want := range []map[string]int{
		{"Plains/beach": 255}, {"Plains/beach": 128, "Plains/ground": 127}, {"Plains/ground": 255},
		{"Plains/ground": 128, "Plains/high": 127}, {"Plains/snow": 128, "Plains/high": 127}, {"Plains/snow": 255},
	} {
		wantWeights(t, s, at(k), want)
	}
	wantWeights(t, s, terrain.Place{at(5)[0] + 75, 0}, map[string]int{"Plains/rock": 255})
}

func TestARoadIsAsphaltUnlessItNamesAMaterial(t *testing.T) {
	for material, want := range map[string]string{"": "builtin:asphalt", "builtin:gravel": "builtin:gravel", terrain.NoMaterial: "Plains/ground"} {
		settings := testworld.Level("flat", 0)
		settings.BiomeIndexInRed = true
		s := world(t, settings, testworld.Spline([]terrain.Place{{0, 0}, {200, 0}}, func(b *brushes.Brush) {
			b.Operation, b.Radius, b.Border, b.Material = brushes.Road, 4, 30, material
		}))
		wantWeights(t, s, terrain.Place{100, 1}, map[string]int{want: 255})
		wantWeights(t, s, terrain.Place{100, 8}, map[string]int{"Plains/ground": 255})
	}
}

func TestAPlanetHas255MaterialsBesideThoseOf255Biomes(t *testing.T) {
	settings := testworld.Level("flat", 50)
	settings.SeaLevel, settings.Biomes = new(0.0), settings.Biomes[:0]
	var list []*brushes.Brush
	at := func(k int) terrain.Place { return terrain.Place{float64(k%16) * 30, float64(k/16) * 30} }
	for k := range 255 {
		b := terrain.NewBiome()
		b.Name, b.Natural, b.BaseHeight = fmt.Sprint("b", k), k == 254, 50
		b.Material.HighColor, b.Material.HeightRange, b.Material.SnowLine = new([3]float64), [2]float64{100, 200}, new(1000.0)
		settings.Biomes, settings.Materials = append(settings.Biomes, b), append(settings.Materials, plainMaterial(fmt.Sprint("m", k)))
		list = append(list, materialStamp(at(k), 10, fmt.Sprint("m", k)))
	}
	s := openCache(t, cacheOf(t, compile(t, settings, list...))).Snapshot()
	var points []terrain.Vec
	for k := range 255 {
		points = append(points, s.Shape().Point(at(k)))
	}
	for k, cover := range coversAt(s, points, s.Shape().MaxLevel()) {
		if got := named(s, cover); got[fmt.Sprint("m", k)] != 255 {
			t.Fatalf("stamp %d has %v", k, got)
		}
	}
	wantWeights(t, s, terrain.Place{-500, 0}, map[string]int{"b254/ground": 255})
}

func TestALookRebuildsNoChunkAndARuleDoes(t *testing.T) {
	white := &terrain.Texture{Width: 1, Height: 1, RGBA: []byte{255, 255, 255, 255}}
	for name, c := range map[string]struct {
		change   func(*terrain.Planet, *brushes.Brush)
		rebuilds bool
	}{
		"colour": {func(p *terrain.Planet, _ *brushes.Brush) { p.Materials[0].Color[0] = 0 }, false},
		"maps":   {func(p *terrain.Planet, _ *brushes.Brush) { p.Materials[0].Maps.Normal = white }, false},
		"size":   {func(p *terrain.Planet, _ *brushes.Brush) { p.Materials[0].Size = new(9.0) }, false},
		"base":   {func(p *terrain.Planet, _ *brushes.Brush) { p.Materials[0].Base = "builtin:ice" }, false},
		"table":  {func(p *terrain.Planet, _ *brushes.Brush) { p.Biomes[1].Material.Rock[0] = 1 }, false},
		"name": {func(p *terrain.Planet, b *brushes.Brush) {
			p.Materials[0].Name, b.Material = "Lime", "Lime"
			for i := 0; i < len(p.Biomes); i += 2 {
				p.Biomes[i].Surfaces[4].Material = "Lime"
			}
		}, false},
		"rock slope": {func(p *terrain.Planet, _ *brushes.Brush) { p.Biomes[1].Material.RockSlope++ }, true},
		"surface":    {func(p *terrain.Planet, _ *brushes.Brush) { p.Biomes[0].Surfaces[0].Material = "Chalk" }, true},
		"brush":      {func(_ *terrain.Planet, b *brushes.Brush) { b.Material = "builtin:ice" }, true},
	} {
		planet := compile(t, surfaced("sphere"), materialStamp(terrain.Place{}, 100, "Chalk"))
		before, settings, stamp := planet.Snapshot(), surfaced("sphere"), materialStamp(terrain.Place{}, 100, "Chalk")
		c.change(settings, stamp)
		must(t, planet.Recompile(settings, []*brushes.Brush{stamp}))
		after := planet.Snapshot()
		if changes := after.ChangesSince(before.Revision()); (changes.Everything || len(changes.Regions) > 0) != c.rebuilds {
			t.Errorf("after a change of %s the journal has %+v", name, changes)
		}
		if !c.rebuilds && slices.Equal(after.Palette(), before.Palette()) {
			t.Errorf("a change of %s leaves the palette as it was", name)
		}
	}
}

func TestCoarseLevelsKeepTheShareOfSteepGround(t *testing.T) {
	settings, relief := testworld.Level("sphere", 0), terrain.NewLayer()
	relief.Amplitude, relief.Wavelength, relief.Octaves = 12, 100, 5
	settings.Biomes[0].Layers = []terrain.Layer{relief}
	settings.Biomes[0].Surfaces = []terrain.Surface{surface("builtin:grass"), surface("builtin:granite", within(terrain.BySlope, 25, 90, 2))}
	pad := testworld.Stamp(terrain.Place{}, func(b *brushes.Brush) { b.Operation, b.Radius = brushes.Flatten, 200 })
	s, rng := world(t, settings, pad), testworld.NewRand(1, settings)
	points := roll(2000, func() terrain.Vec { return s.Shape().Point(rng.Near(terrain.Place{20, 20}, 1500)) })
	granite := slices.IndexFunc(s.Palette(), func(m ground.Material) bool { return m.Name == "builtin:granite" })
	var finest float64
	for level := s.Shape().MaxLevel(); level >= 0; level-- {
		share := 0.0
		for _, cover := range coversAt(s, points, level) {
			for _, pair := range cover {
				if int(pair.Material) == granite {
					share += float64(pair.Weight) / 255 / float64(len(points))
				}
			}
		}
		if level == s.Shape().MaxLevel() {
			finest = share
		}
		if math.Abs(share-finest) > 0.02 || finest < 0.05 {
			t.Errorf("level %d is %.3f rock, and the finest %.3f", level, share, finest)
		}
		if onPad := named(s, coversAt(s, []terrain.Vec{s.Shape().Point(terrain.Place{})}, level)[0]); onPad["builtin:grass"] != 255 {
			t.Errorf("on level %d the level pad has %v", level, onPad)
		}
	}
}

func TestALevelledPadAmongValleysHasNoRockOnAnyLevel(t *testing.T) {
	settings := testworld.Level("sphere", 150)
	settings.Layers, settings.Drainage = []terrain.Layer{noiseLayer(terrain.NewLayer().Kind, 100, 2000)}, new(terrain.NewDrainage())
	settings.SeaLevel, settings.Drainage.Resolution = new(100.0), new(32)
	settings.Biomes[0].Surfaces = []terrain.Surface{surface("builtin:grass"), surface("builtin:granite", within(terrain.BySlope, 10, 90, 2))}
	bare, points := world(t, settings), roll(100, testworld.NewRand(1, settings).Place)
	var rocky []terrain.Place
	for _, at := range points {
		if named(bare, coversAt(bare, []terrain.Vec{bare.Shape().Point(at)}, 0)[0])["builtin:granite"] > 100 {
			rocky = append(rocky, at)
		}
	}
	if len(rocky) == 0 {
		t.Fatal("the valleys have no rock")
	}
	s := world(t, settings, testworld.Stamp(rocky[0], func(b *brushes.Brush) { b.Operation, b.Radius = brushes.Flatten, 200 }))
	for level := range s.Shape().MaxLevel() + 1 {
		if onPad := named(s, coversAt(s, []terrain.Vec{s.Shape().Point(rocky[0])}, level)[0]); onPad["builtin:grass"] != 255 {
			t.Errorf("on level %d the pad has %v", level, onPad)
		}
	}
}
