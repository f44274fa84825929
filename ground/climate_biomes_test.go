package ground_test

import (
	"bytes"
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/testing/landform"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

// The biomes of climatic that are not on its grid of climates.
const (
	paintedBiome = 12 + iota
	cliffBiome
	highBiome
)

// climatic returns a drained world of the climate layout. Its biomes have no layers.
func climatic() *terrain.Planet {
	p := terrain.NewPlanet()
	p.SeaLevel, p.Climate, p.Drainage = new(0.0), new(terrain.NewPlanetClimate()), new(terrain.NewDrainage())
	p.Drainage.Resolution, p.BiomeMap.Layout, p.Biomes = new(32), terrain.ClimateLayout, nil
	p.MaxLevel = new(1) // so that scattered points share the drainage's tiles
	p.Continents = &terrain.Continents{Wavelength: 5000, Threshold: 0.3, Blend: 0.2, OceanDepth: 150}
	hills := terrain.NewLayer()
	hills.Amplitude, hills.Wavelength = 300, 2500
	p.Layers = []terrain.Layer{hills}
	add := func(celsius, rain float64, where ...terrain.Condition) {
		b := terrain.NewBiome()
		b.Name, b.Climate.Celsius, b.Climate.Rain, b.Where = fmt.Sprint("B", len(p.Biomes)), &celsius, &rain, where
		b.VertexColor[1] = float64(len(p.Biomes)) / 16
		p.Biomes = append(p.Biomes, b)
	}
	for k := range paintedBiome {
		add(-8+11*float64(k/3)+float64(k%3), []float64{200, 700, 1800}[k%3])
	}
	add(15, 700)
	p.Biomes[paintedBiome].Natural = false
	add(15, 700, terrain.Condition{By: terrain.BySlope, Range: [2]float64{20, 90}, Fade: 4})
	add(24, 900, terrain.Condition{By: terrain.ByHeight, Range: [2]float64{60, 1e15}})
	return &p
}

func changed(p *terrain.Planet, change func(p *terrain.Planet)) *terrain.Planet {
	p = setting.Clone(p)
	change(p)
	return p
}

func addRelief(p *terrain.Planet) {
	for i := range p.Biomes {
		l := terrain.NewLayer()
		l.Amplitude, l.Wavelength, l.Octaves = 4+float64(i), 60+10*float64(i), 3
		p.Biomes[i].Layers = []terrain.Layer{l}
	}
}

// climateBrushes returns one of each kind that the climate layout treats in its own way, near the origin.
func climateBrushes() []*brushes.Brush {
	name := fmt.Sprint("B", paintedBiome)
	return []*brushes.Brush{
		testworld.Stamp(terrain.Place{}, func(b *brushes.Brush) {
			b.Stage, b.Radius, b.HeightDelta, b.Biome = brushes.Geography, 900, 150, name
			b.BiomeStrength, b.Color.R = 0.6, &brushes.Channel{Value: 0.25}
		}),
		testworld.Stamp(terrain.Place{2, 2}, func(b *brushes.Brush) {
			b.AffectHeight, b.Radius, b.Biome, b.BiomeApplication, b.LevelsFromMax = false, 150, "B0", "generation", 1
		}),
		testworld.Stamp(terrain.Place{-1, -1}, func(b *brushes.Brush) { b.Operation, b.Radius = brushes.Smooth, 60 }),
	}
}

var sharedClimatic struct {
	planet *ground.Planet
	list   []*brushes.Brush
}

// climaticWorld returns climatic with its brushes and a change that needs no new bake. The tests share that bake.
func climaticWorld(t *testing.T, change func(p *terrain.Planet)) (*ground.Planet, []*brushes.Brush) {
	t.Helper()
	shared, p := &sharedClimatic, changed(climatic(), change)
	if shared.planet == nil {
		shared.list = climateBrushes()
		shared.planet = compile(t, p, shared.list...)
	}
	must(t, shared.planet.Recompile(p, shared.list))
	baked(t, shared.planet)
	return shared.planet, shared.list
}

func climaticSnapshot(t *testing.T, change func(p *terrain.Planet)) *ground.Snapshot {
	t.Helper()
	planet, _ := climaticWorld(t, change)
	return planet.Snapshot()
}

func unchanged(*terrain.Planet) {}

// awayFromBrushes returns points all over the world but near the origin.
func awayFromBrushes(s *ground.Snapshot, n int) (points []terrain.Vec) {
	for i := range n {
		if point := s.Shape().Spread(i, n); point.Sub(s.Shape().Point(terrain.Place{})).Len() > 1000 {
			points = append(points, point)
		}
	}
	return points
}

func slopeAt(s *ground.Snapshot, point terrain.Vec) float64 {
	f, d := s.Shape().FrameAt(point), s.Shape().Spacing(s.Shape().MaxLevel())/2
	h := samplesOf(s, []terrain.Vec{f.At(d, 0), f.At(-d, 0), f.At(0, d), f.At(0, -d)}, s.Shape().MaxLevel())
	return math.Atan(math.Hypot(h[0].Height-h[1].Height, h[2].Height-h[3].Height)/(2*d)) / degree
}

func TestAPlaceTakesTheNearestBiomeThatQualifies(t *testing.T) {
	for _, c := range []struct {
		warp, least float64
	}{{0, 0.998}, {0.3, 0.9}} {
		s := climaticSnapshot(t, func(p *terrain.Planet) { p.BiomeMap.Warp, p.BiomeMap.Transition = c.warp, c.warp })
		points := awayFromBrushes(s, 3000)
		samples, agreed, seen := samplesOf(s, points, s.Shape().MaxLevel()), 0, map[int]bool{}
		for i, point := range points {
			height, slope := samples[i].Height, slopeAt(s, point)
			climate := s.Climates(points[i:i+1], []float64{height})[0]
			distances := make([]float64, len(s.Settings().Biomes))
			for k, b := range s.Settings().Biomes {
				distances[k] = math.Hypot((*b.Climate.Celsius-climate.Temperature)/5, math.Log2((*b.Climate.Rain+50)/(climate.Rain+50)))
				if !b.Natural || k == cliffBiome && slope < 18 || k == highBiome && height < 60 {
					distances[k] = math.Inf(1)
				}
			}
			if distances[cliffBiome] <= distances[7] { // they have one climate
				distances[7] = math.Inf(1)
			}
			want, got := slices.Index(distances, slices.Min(distances)), int(samples[i].Paint[0].Biome)
			if seen[got] = true; got == want {
				agreed++
			} else if math.Abs(slope-18) > 1 && math.Abs(height-60) > 1 && distances[got]-distances[want] > 0.01+1.8*c.warp {
				t.Fatalf("with a warp of %v, %v in %+v has biome %d, want %d", c.warp, s.Shape().Place(point), climate, got, want)
			}
		}
		if share := float64(agreed) / float64(len(points)); share < c.least || c.warp > 0 && share > 0.99 || !seen[cliffBiome] || !seen[highBiome] || len(seen) < 6 {
			t.Errorf("with a warp of %v, %v of the places have the nearest biome, of %v", c.warp, share, seen)
		}
	}
}

func TestWhereNoBiomeQualifiesThePlaceTakesTheNearest(t *testing.T) {
	plain := climaticSnapshot(t, func(p *terrain.Planet) { p.Biomes[cliffBiome].Where, p.Biomes[highBiome].Where = nil, nil })
	barred := climaticSnapshot(t, func(p *terrain.Planet) {
		for i := range p.Biomes {
			p.Biomes[i].Where = []terrain.Condition{{By: terrain.ByHeight, Range: [2]float64{9000, 9999}}}
		}
		p.Biomes[0].Where[0].Range[0] = 80
	})
	points := awayFromBrushes(plain, 1000)
	want := samplesOf(plain, points, 0)
	for i, got := range samplesOf(barred, points, 0) {
		if got.Height < 79 && got.Paint != want[i].Paint || got.Height > 81 && got.Paint[0] != (ground.BiomeWeight{Weight: 255}) {
			t.Fatalf("at %v m the paint is %v, and without conditions %v", got.Height, got.Paint, want[i].Paint)
		}
	}
}

// addEveryCondition gives some biomes the conditions that climatic lacks.
func addEveryCondition(p *terrain.Planet) {
	addRelief(p)
	for i, c := range []terrain.Condition{
		{By: terrain.ByAspect, Range: [2]float64{270, 90}, Fade: 20}, {By: terrain.ByCurvature, Range: [2]float64{0, 99}, Scale: new(30.0)},
		{By: terrain.ByNoise, Range: [2]float64{0, 0.6}, Scale: new(40.0)}, {By: terrain.ByWater, Range: [2]float64{0, 60}, Invert: true},
		{By: terrain.ByFlow, Range: [2]float64{0, 0.001}}, {By: terrain.ByDeposit, Range: [2]float64{0, 0.1}, Fade: 0.2},
		{By: terrain.ByLatitude, Range: [2]float64{-90, 1}}, {By: terrain.ByTemperature, Range: [2]float64{0, 24}, Fade: 2},
		{By: terrain.ByRain, Range: [2]float64{300, 1e15}},
	} {
		p.Biomes[3+i].Where = []terrain.Condition{c}
	}
}

func TestAPointAloneHasTheClimateBiomesOfItsPost(t *testing.T) {
	s, blended := climaticSnapshot(t, addEveryCondition), 0
	for k, at := range []terrain.Place{{1, 1}, {35, 45}, {-50, 100}, {90, 0}, {20, -70}, {-25, 170}} {
		levelsUp := k % (s.Shape().MaxLevel() + 1)
		c := chunkAt(s, at, levelsUp)
		posts := s.Posts(c)
		for k := 0; k < postCount; k += 7 {
			i, j := k%terrain.ChunkPosts, k/terrain.ChunkPosts
			alone, want := samplesOf(s, []terrain.Vec{s.Shape().PostPoint(c, i, j)}, int(c.Level))[0], postAt(posts, i, j)
			if alone.Height != want.height || alone.Paint != want.paint || alone.Color != want.color {
				t.Fatalf("chunk %v, post %d, %d is %+v, and alone %+v", c, i, j, want, alone)
			}
			blended += min(alone.Paint.Pairs()-1, 1)
		}
	}
	if blended < 100 {
		t.Errorf("only %d posts lie on a border", blended)
	}
}

func TestClimateBiomesAreContinuous(t *testing.T) {
	s := climaticSnapshot(t, unchanged)
	weights := func(point terrain.Vec) (w [highBiome + 1]int) {
		for _, pair := range samplesOf(s, []terrain.Vec{point}, s.Shape().MaxLevel())[0].Paint {
			w[pair.Biome] += int(pair.Weight)
		}
		return w
	}
	step := func(a, b terrain.Vec) (most int) {
		first, second := weights(a), weights(b)
		for k := range first {
			most = max(most, first[k]-second[k])
		}
		return most
	}
	points := awayFromBrushes(s, 60)
	var cliffs int
	for i := range points[1:] {
		a, b := points[i], points[i+1]
		for a.Sub(b).Len() > 1e-3 { // toward the greater change
			if middle := s.Shape().Between(a, b, 0.5); step(a, middle) > step(middle, b) {
				b = middle
			} else {
				a = middle
			}
		}
		// A channel that is widened to the posts has an upright edge, and the biome of steep ground rightly follows that.
		if math.Abs(slopeAt(s, a)-slopeAt(s, b)) > 0.02 {
			cliffs++
		} else if jump := step(a, b); jump > 16 {
			t.Errorf("a weight jumps by %d in a millimetre at %v", jump, s.Shape().Place(a))
		}
	}
	if cliffs > 3 {
		t.Errorf("the slope itself jumps at %d places", cliffs)
	}
}

func TestNoEditOfAClimateBiomeBakesThePlanet(t *testing.T) {
	for name, change := range map[string]func(p *terrain.Planet){
		"climate": func(p *terrain.Planet) { *p.Biomes[7].Climate.Celsius += 3 },
		"added":   func(p *terrain.Planet) { p.Biomes = slices.Insert(p.Biomes, 0, terrain.NewBiome()) },
		"removed": func(p *terrain.Planet) { p.Biomes = slices.Delete(p.Biomes, 1, 2) },
		"where":   addEveryCondition,
		"layers":  addRelief,
		"look": func(p *terrain.Planet) {
			p.Biomes[7].Material.Color[0], p.Biomes[7].VertexColor[0], p.BiomeIndexInRed = 1, 0, true
		},
		"foliage":   func(p *terrain.Planet) { p.Biomes[7].Foliage = []terrain.Foliage{setting.New[terrain.Foliage]()} },
		"ignored":   func(p *terrain.Planet) { p.Biomes[7].BaseHeight, p.Biomes[7].Water.Lakes = 50, 0.5 },
		"biome map": func(p *terrain.Planet) { p.BiomeMap.Warp, p.BiomeMap.Seed = 1, new(int64(3)) },
	} {
		planet, list := climaticWorld(t, unchanged)
		withoutFilter := list[:len(list)-1]
		must(t, planet.Recompile(changed(climatic(), change), withoutFilter))
		if planet.Snapshot().Approximate() {
			t.Errorf("%s: a bake is pending", name)
		}
	}
}

func wantSameClimateBiomes(t *testing.T, what string, got, want *ground.Snapshot) {
	t.Helper()
	for _, at := range []terrain.Place{{-1, -1}, {2, 2}, {40, 120}} {
		for _, levelsUp := range []int{0, want.Shape().MaxLevel()} {
			if c := chunkAt(want, at, levelsUp); !samePosts(got.Posts(c), want.Posts(c)) {
				t.Errorf("%s differs in chunk %v", what, c)
			}
		}
	}
}

func TestClimateBiomesDoNotDependOnEditsWorkersOrTheCache(t *testing.T) {
	planet, list := climaticWorld(t, addRelief)
	cells := changed(climatic(), func(p *terrain.Planet) {
		addRelief(p)
		p.BiomeMap.Layout, p.Climate, p.Biomes[cliffBiome].Where, p.Biomes[highBiome].Where = terrain.Cells, nil, nil, nil
	})
	// The generation brush moves onto the filter, whose ground changes with the biome's relief.
	moved := slices.Clone(list)
	moved[1] = setting.Clone(list[1])
	moved[1].At = list[2].At
	must(t, planet.EditBrushes(list[1:2], moved[1:2]))
	edited := baked(t, planet)
	must(t, planet.Recompile(cells, moved))
	wantSameClimateBiomes(t, "the planet that went to cells", baked(t, planet), world(t, cells, moved...))
	must(t, planet.Recompile(edited.Settings(), moved))

	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(5))
	defer kernel.Use(kernel.Paths()[0])()
	fresh := compile(t, edited.Settings(), moved...)
	cache := cacheOf(t, fresh)
	scene, err := ground.Read(cache)
	must(t, err)
	wantSameClimateBiomes(t, "the edited planet", edited, fresh.Snapshot())
	wantSameClimateBiomes(t, "the planet that came back from cells", baked(t, planet), fresh.Snapshot())
	wantSameClimateBiomes(t, "the cache", scene.Planets[0].Snapshot(), fresh.Snapshot())
	if !bytes.Equal(cacheOf(t, planet), cache) {
		t.Error("the edited planet has another cache")
	}
}

func TestBrushesPaintOverClimateBiomes(t *testing.T) {
	s := climaticSnapshot(t, unchanged)
	if got := s.Sample(terrain.Place{}); got.Paint[0] != (ground.BiomeWeight{Biome: paintedBiome, Weight: 153}) || got.Color[0] != 64 {
		t.Errorf("the geography brush leaves %+v", got)
	}
	// A generation brush takes its own outline on every level, beneath the geography brush's paint.
	frame := s.Shape().Frame(terrain.Place{2, 2})
	for level := range s.Shape().MaxLevel() + 1 {
		for metres, want := range map[float64]bool{0: true, 70: true, 150: false} {
			paint := samplesOf(s, []terrain.Vec{frame.At(0, metres)}, level)[0].Paint
			if got := paint.Pairs() == 2 && (paint[0].Biome == 0 || paint[1].Biome == 0); got != want {
				t.Errorf("%v m from the generation brush, level %d has %v", metres, level, paint)
			}
		}
	}
}

func TestBiomeReliefKeepsClearOfWater(t *testing.T) {
	for _, drained := range []bool{true, false} {
		var smooth, rough *ground.Snapshot
		if drained {
			smooth, rough = climaticSnapshot(t, unchanged), climaticSnapshot(t, addRelief)
		} else {
			plateau := testworld.Stamp(terrain.Place{}, func(b *brushes.Brush) {
				b.Stage, b.Operation, b.Radius, b.FlattenHeight = brushes.Geography, brushes.Flatten, 600, 40
			})
			basin := testworld.Stamp(terrain.Place{}, func(b *brushes.Brush) {
				b.Stage, b.Operation, b.Radius, b.HeightDelta, b.WaterLevel = brushes.Geography, brushes.Subtract, 200, 10, new(36.0)
			})
			planet := compile(t, undrained(climatic()), plateau, basin)
			smooth = baked(t, planet)
			must(t, planet.Recompile(changed(smooth.Settings(), addRelief), []*brushes.Brush{plateau, basin}))
			rough = baked(t, planet)
		}
		sites := awayFromBrushes(smooth, 12)
		if !drained {
			sites = append(sites, smooth.Shape().Point(terrain.Place{}))
		} else if rivers, err := smooth.Rivers(t.Context(), ground.RiverQuery{}); err == nil {
			for _, river := range rivers[:6] {
				sites = append(sites, river.Vertices[len(river.Vertices)/2].Point, river.Vertices[len(river.Vertices)-1].Point)
			}
		}
		const side = 48
		most, banks := 0.0, 0
		for _, site := range sites {
			level := smooth.Shape().MaxLevel()
			width := side * smooth.Shape().Spacing(level)
			before, after := landform.SampleSquare(smooth, site, width, side, level), landform.SampleSquare(rough, site, width, side, level)
			for k := 1; k < side*side; k++ {
				was, is, beside := before.Samples[k], after.Samples[k], before.Samples[k-1]
				if was.HasWater != is.HasWater || was.HasWater && was.Height != is.Height {
					t.Fatalf("drained %v: relief turns %+v into %+v", drained, was, is)
				}
				if most = max(most, math.Abs(is.Height-was.Height)); k%side > 0 && beside.HasWater && !was.HasWater {
					if banks++; is.Height < min(was.Height, beside.Water)-0.001 || beside.Discharge > 0 && is.Height != was.Height {
						t.Fatalf("drained %v: beside %+v, relief moves a bank from %v to %v", drained, beside, was.Height, is.Height)
					}
				}
			}
		}
		if most < 2 || banks < 50 {
			t.Errorf("drained %v: the relief reaches %v m, and there are %d banks", drained, most, banks)
		}
	}
}

func TestABiomeOfSlopesWithoutLayersKeepsTheReliefRoundIt(t *testing.T) {
	smooth := climaticSnapshot(t, unchanged)
	rough := climaticSnapshot(t, func(p *terrain.Planet) {
		swell := terrain.NewLayer()
		swell.Amplitude, swell.Wavelength, swell.Octaves = 6, 3000, 1
		for i := range p.Biomes { // all but the one that follows slopes
			if i != cliffBiome {
				p.Biomes[i].Layers = []terrain.Layer{swell}
			}
		}
	})
	everywhere := climaticSnapshot(t, func(p *terrain.Planet) {
		p.Biomes = setting.Clone(rough.Settings()).Biomes
		p.Biomes[cliffBiome].Layers = p.Biomes[0].Layers
	})
	points, onCliffs := awayFromBrushes(smooth, 1500), 0
	base, want := samplesOf(smooth, points, 1), samplesOf(everywhere, points, 1)
	for i, got := range samplesOf(rough, points, 1) {
		if math.Abs(got.Height-want[i].Height) > 0.0011 {
			t.Fatalf("under %v the ground is at %v, want %v", got.Paint, got.Height, want[i].Height)
		}
		if got.Paint[0].Biome == cliffBiome && got.Height != base[i].Height {
			onCliffs++
		}
	}
	if onCliffs < 10 {
		t.Errorf("only %d points of the biome without layers have relief", onCliffs)
	}
}

func TestCoarseLevelsShowTheShareOfSteepGround(t *testing.T) {
	skipSurveyIfShort(t)
	for _, drained := range []bool{true, false} {
		// The drainage's finest valleys are then several levels too fine for level 0.
		s := climaticSnapshot(t, func(p *terrain.Planet) {
			p.TileSize, p.MaxLevel, p.Biomes = 5000, new(5), []terrain.Biome{p.Biomes[7], p.Biomes[cliffBiome], p.Biomes[0], p.Biomes[paintedBiome]}
			p.Biomes[2].Natural, p.Biomes[1].Where[0].Range[0] = false, 35
			if !drained {
				p.Drainage = nil
			}
		})
		var points []terrain.Vec
		for _, site := range awayFromBrushes(s, 16) {
			if !samplesOf(s, []terrain.Vec{site}, 0)[0].HasWater {
				points = append(points, landform.SampleSquare(s, site, 400, 16, 0).Points...)
			}
		}
		share := func(samples []ground.Sample) (sum float64) {
			for _, sample := range samples {
				for _, pair := range sample.Paint {
					sum += float64(pair.Biome) * float64(pair.Weight) / 255 / float64(len(samples))
				}
			}
			return sum
		}
		overview := make([]ground.Sample, len(points))
		s.SampleOverview(points, 16, overview)
		shares := []float64{share(overview)}
		for level := range s.Shape().MaxLevel() + 1 {
			shares = append(shares, share(samplesOf(s, points, level)))
		}
		fine, tolerance := shares[len(shares)-1], map[bool]float64{true: 0.1, false: 0.005}[drained]
		if fine < 0.1 || slices.Max(shares) > fine+tolerance || slices.Min(shares) < fine-tolerance {
			t.Errorf("drained %v: from the overview to the finest level, the shares are %.3f", drained, shares)
		}
	}
}
