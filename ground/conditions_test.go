package ground_test

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/format/cachefile"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

func where(by terrain.Measure, low, high, fade float64) terrain.Condition {
	return terrain.Condition{By: by, Range: [2]float64{low, high}, Fade: fade}
}

// marker raises the ground by its factor, in metres, within 400 m of a place.
func marker(at terrain.Place, conditions ...terrain.Condition) *brushes.Brush {
	return testworld.Stamp(at, func(b *brushes.Brush) {
		b.Radius, b.InnerRatio, b.HeightDelta, b.Priority, b.Where = 500, 0.8, 1, 9, conditions
	})
}

// dome is 60 m high and 100 m in radius, and has every slope up to 42°.
func dome(at terrain.Place) *brushes.Brush {
	return testworld.Stamp(at, func(b *brushes.Brush) { b.InnerRatio, b.HeightDelta = 0, 60 })
}

// pond has water within 25 m of a place, on level ground at 5 m.
func pond(at terrain.Place) *brushes.Brush {
	return testworld.Stamp(at, func(b *brushes.Brush) {
		b.Radius, b.InnerRatio, b.Falloff, b.HeightDelta, b.WaterLevel = 50, 0, "linear", -4, new(3.0)
	})
}

func heightAt(s *ground.Snapshot, point terrain.Vec) float64 {
	return samplesOf(s, []terrain.Vec{point}, s.Shape().MaxLevel())[0].Height
}

func formula(c terrain.Condition, v float64) float64 {
	return smooth((v-c.Range[0]+c.Fade)/c.Fade) * smooth((c.Range[1]+c.Fade-v)/c.Fade)
}

func TestABrushsConditionsFollowTheFormulaOnTheGroundBeforeIt(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		settings, at := testworld.Level(shape, 5), terrain.Place{20, 30}
		paint := testworld.Stamp(at, func(b *brushes.Brush) { b.AffectHeight, b.InnerRatio, b.Biome = false, 0, "Desert" })
		later := testworld.Stamp(at, func(b *brushes.Brush) { b.HeightDelta, b.Priority = 70, 10 })
		before, plain := world(t, settings, dome(at), paint), world(t, settings, dome(at), paint, later)
		rng := testworld.NewRand(1, settings)
		wide, curved, desert := where(terrain.BySlope, 20, 30, 10), where(terrain.ByCurvature, 0.3, 9, 0.6), where(terrain.ByBiome, 0.6, 1, 0.5)
		wide.Scale, curved.Scale, desert.Biome = new(40.0), new(10.0), "Desert"
		for _, c := range []terrain.Condition{where(terrain.ByHeight, 20, 40, 9), where(terrain.BySlope, 20, 30, 10), where(terrain.ByAspect, -45, 45, 40), wide, curved, desert} {
			s, partly := world(t, settings, dome(at), paint, later, marker(at, c)), 0
			for range 60 {
				place := rng.Near(at, 90)
				frame, step := s.Shape().Frame(place), 1.0
				if c.Scale != nil {
					step = *c.Scale / 2
				}
				h := func(east, north float64) float64 { return heightAt(before, frame.At(east, north)) }
				east, north := (h(step, 0)-h(-step, 0))/(2*step), (h(0, step)-h(0, -step))/(2*step)
				v := map[terrain.Measure]float64{
					terrain.ByHeight: h(0, 0), terrain.BySlope: math.Atan(math.Hypot(east, north)) * 180 / math.Pi,
					terrain.ByAspect:    math.Atan2(-east, -north) * 180 / math.Pi,
					terrain.ByCurvature: h(0, 0) - (h(10, 0)+h(-10, 0)+h(0, 10)+h(0, -10))/4,
					terrain.ByBiome:     smooth(1 - s.Shape().Distance(frame.Origin, s.Shape().Point(at))/100),
				}[c.By]
				got, want := s.Sample(place).Height-plain.Sample(place).Height, formula(c, v)
				shown, err := s.Factors([]terrain.Condition{c}, marker(at), []terrain.Vec{frame.Origin}, s.Shape().MaxLevel())
				if must(t, err); math.Abs(got-want) > 0.02 || c.By == terrain.ByHeight && math.Abs(shown[0]-want) > 0.02 {
					t.Fatalf("%+v at %v: the factor is %v, and Factors gives %v; want %v", c, place, got, shown, want)
				}
				if want > 0.05 && want < 0.95 {
					partly++
				}
			}
			if partly < 3 {
				t.Errorf("%+v: only %d places lie in the fade", c, partly)
			}
		}
	})
}

func TestASlopeConditionSeesWhatAnEarlierOneDid(t *testing.T) {
	settings, at := testworld.Level("sphere", 5), terrain.Place{20, 30}
	first := cone(at)
	first.Where = []terrain.Condition{where(terrain.BySlope, 0, 1, 0)}
	s := world(t, settings, first, marker(at, where(terrain.BySlope, 55, 57, 0)))
	frame := s.Shape().Frame(at)
	if flank, foot := heightAt(s, frame.At(50, 0)), heightAt(s, frame.At(150, 0)); flank != 81 || foot != 5 {
		t.Errorf("the cone's flank is at %v m and the plain at %v m, want 81 and 5", flank, foot)
	}
}

func TestWaterIsMeasuredToDrawnShoresAndTheSea(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		at := terrain.Place{20, 30}
		for _, sea := range []bool{false, true} {
			settings, basin := testworld.Level(shape, 5), pond(at)
			if sea {
				settings.SeaLevel, basin.WaterLevel = basin.WaterLevel, nil
			}
			for _, reach := range []float64{5, 120} {
				c := where(terrain.ByWater, 0, reach, reach)
				plain, s := world(t, settings, basin), world(t, settings, basin, marker(at, c))
				frame := s.Shape().Frame(at)
				for k := range 40 {
					distance := 20 + float64(k)/16*reach
					point := frame.At(distance*math.Sin(float64(k)), distance*math.Cos(float64(k)))
					if got, want := heightAt(s, point)-heightAt(plain, point), formula(c, max(distance-25, 0)); math.Abs(got-want) > 0.02 {
						t.Fatalf("%v m from the shore the factor is %v, want %v", distance-25, got, want)
					}
				}
			}
		}
	})
}

func TestDepositIsWhatAFilterLaidDown(t *testing.T) {
	settings, at := testworld.Level("sphere", 5), terrain.Place{20, 30}
	thermal, c := filter(at, brushes.Thermal), where(terrain.ByDeposit, 1, 1e15, 1)
	thermal.Radius = 200
	planet := compile(t, settings, cone(at), thermal, marker(at, c))
	steep, slumped, laid := world(t, settings, cone(at)), world(t, settings, cone(at), thermal), 0
	for _, s := range []*ground.Snapshot{baked(t, planet), reopen(t, cacheOf(t, planet)).Snapshot()} {
		frame := s.Shape().Frame(at)
		for k := range 75 {
			point := frame.At(2*float64(k), 0)
			got, want := heightAt(s, point)-heightAt(slumped, point), formula(c, max(heightAt(slumped, point)-heightAt(steep, point), 0))
			if math.Abs(got-want) > 0.005 {
				t.Fatalf("%d m out the factor is %v, want %v", 2*k, got, want)
			}
			laid += int(want)
		}
	}
	if laid == 0 {
		t.Error("the filter laid nothing down")
	}
}

func TestConditionsLimitEveryKindOfBrush(t *testing.T) {
	at := terrain.Place{0, 30}
	north, south := terrain.Place{4, 30}, terrain.Place{-4, 30}
	for name, change := range map[string]func(*brushes.Brush){
		"land":       func(b *brushes.Brush) { b.Operation = brushes.Land },
		"generation": func(b *brushes.Brush) { b.AffectHeight, b.Biome, b.BiomeApplication = false, "Desert", "generation" },
		"smooth":     func(b *brushes.Brush) { b.Operation, b.Filter.Spacing = brushes.Smooth, new(40.0) },
		"cutout":     func(b *brushes.Brush) { b.Operation = brushes.Cutout },
		"colour":     func(b *brushes.Brush) { b.AffectHeight, b.Color.R = false, &brushes.Channel{} },
		"lake":       func(b *brushes.Brush) { b.Operation = brushes.Lake },
		"geography":  func(b *brushes.Brush) { b.Stage = brushes.Geography },
	} {
		settings := testworld.Level("sphere", 5)
		settings.SeaLevel, settings.BiomeMap.CellResolution = new(0.0), 32
		if name == "land" {
			settings.Continents = &terrain.Continents{Wavelength: 5000, Threshold: -1, Blend: 0.01, OceanDepth: 150}
		}
		b := testworld.Stamp(at, func(b *brushes.Brush) { b.Radius, b.InnerRatio, b.Priority = 1500, 0.9, 1; change(b) })
		limited := *b
		limited.Where = []terrain.Condition{where(terrain.ByLatitude, 0, 90, 0)}
		none, all, s := world(t, settings, dome(north), dome(south)), world(t, settings, dome(north), dome(south), b), world(t, settings, dome(north), dome(south), &limited)
		if all.Sample(south) == none.Sample(south) || s.Sample(south) != none.Sample(south) || s.Sample(north) != all.Sample(north) {
			t.Errorf("%s: north is %+v, want %+v; south is %+v, want %+v", name, s.Sample(north), all.Sample(north), s.Sample(south), none.Sample(south))
		}
	}
}

func TestAConditionTooEarlyOrOnAMissingStageIsRefused(t *testing.T) {
	for _, c := range []struct {
		by     terrain.Measure
		change func(*brushes.Brush)
		want   string
	}{
		{terrain.ByRain, func(*brushes.Brush) {}, "[planet.climate]"},
		{terrain.ByFlow, func(*brushes.Brush) {}, "[planet.drainage]"},
		{terrain.ByBiome, func(*brushes.Brush) {}, "no biome"},
		{terrain.ByWater, func(b *brushes.Brush) { b.Stage = brushes.Geography }, "later stage"},
		{terrain.ByTemperature, func(b *brushes.Brush) { b.Warming = 3 }, "later stage"},
		{terrain.ByHeight, func(b *brushes.Brush) { b.Operation = brushes.Sea }, "later stage"},
	} {
		settings, b := testworld.Level("sphere", 5), marker(terrain.Place{}, where(c.by, 0, 1, 0))
		c.change(b)
		if got := ground.CheckBrush(b, settings, terrain.NewShape(settings)); len(got) != 1 || !strings.Contains(got[0].Message, c.want) {
			t.Errorf("%s gives %v, want one problem with %q", c.by, got, c.want)
		}
	}
	settings := planted(testworld.Level("sphere", 5), func(r *terrain.Foliage) { r.Where = &[]terrain.Condition{where(terrain.ByRain, 0, 1, 0)} })
	if got := settings.Check(); len(got) == 0 || got[0].Key != "biome[0].foliage[0].where[0].by" {
		t.Errorf("a rule on the rain gives %v", got)
	}
}

func TestFoliageGrowsAsItsConditionsHoldOnTheFinishedGround(t *testing.T) {
	at := terrain.Place{20, 30}
	grown := func(conditions ...terrain.Condition) (*ground.Snapshot, []ground.Instance) {
		s := world(t, planted(testworld.Level("sphere", 5), func(r *terrain.Foliage) { r.Where = &conditions }), pond(at))
		return s, plantsAround(t, s, at, 150)
	}
	s, all := grown()
	_, reeds := grown(where(terrain.ByWater, 0, 5, 0))
	for _, plant := range all {
		fromShore := s.Shape().Distance(s.Shape().Point(placeOf(s, plant)), s.Shape().Point(at)) - 25
		if math.Abs(fromShore-5) > 0.1 && slices.Contains(reeds, plant) != (fromShore < 5) || len(reeds) < 40 {
			t.Fatalf("%d reeds are wrong about a place %v m from the shore", len(reeds), fromShore)
		}
	}
	_, half := grown(where(terrain.ByHeight, 105, 200, 200))
	wantDensity(t, half, 500*(1-25*25/(150*150.0)))
}

// conditioned gives most brushes one or two conditions that they can have.
func conditioned(rng *testworld.Rand, settings *terrain.Planet, b *brushes.Brush) *brushes.Brush {
	choices := []terrain.Condition{
		where(terrain.ByHeight, 20, 90, 30), where(terrain.BySlope, 5, 30, 5), where(terrain.BySlope, 8, 90, 0), where(terrain.ByAspect, 300, 100, 20),
		where(terrain.ByNoise, 0, 0.6, 0.1), where(terrain.ByDeposit, 0, 0.05, 0.1), where(terrain.ByWater, 20, 1e15, 10),
		{By: terrain.BySlope, Range: [2]float64{0, 15}, Fade: 10, Scale: new(60.0)}, {By: terrain.ByCurvature, Range: [2]float64{0, 9}, Fade: 0.5, Scale: new(25.0)},
		{By: terrain.ByBiome, Range: [2]float64{0, 0.2}, Fade: 0.6, Biome: settings.Biomes[1].Name},
		where(terrain.ByRain, 0, 700, 500), where(terrain.ByFlow, 0, 0.01, 0.1), where(terrain.ByTemperature, 0, 15, 20),
	}
	c := *b
	for range rng.IntN(4) {
		tried := c
		if tried.Where = append(slices.Clip(c.Where), choices[rng.IntN(len(choices))]); ground.CheckBrush(&tried, settings, terrain.NewShape(settings)) == nil {
			c = tried
		}
	}
	return &c
}

// wantPostsOfTheirOwn compares a chunk's posts with samples of their points, in another order and batch.
func wantPostsOfTheirOwn(t *testing.T, s *ground.Snapshot, c terrain.ChunkID) {
	t.Helper()
	var points []terrain.Vec
	along := []int{63, 0, 1, 7, 8, 30, 62}
	for k := range len(along) * len(along) {
		points = append(points, s.Shape().PostPoint(c, along[k%len(along)], along[k/len(along)]))
	}
	posts, samples := s.Posts(c), samplesOf(s, points, int(c.Level))
	for k, got := range samples {
		i, j := along[k%len(along)], along[k/len(along)]
		if got.Height != posts.Height(i, j) || got.Paint != posts.Paint(i, j) || k%5 == 0 && got != samplesOf(s, points[k:k+1], int(c.Level))[0] {
			t.Fatalf("post %d, %d of %v is %+v, and its sample %+v", i, j, c, postAt(posts, i, j), got)
		}
	}
}

func TestConditionsGiveOneGroundWhateverTheBatchTheHistoryAndTheCache(t *testing.T) {
	drained := climatic()
	drained.MaxLevel = new(3)
	for name, settings := range map[string]*terrain.Planet{"sphere": testworld.Varied("sphere"), "flat": testworld.Varied("flat"), "drained": drained} {
		t.Run(name, func(t *testing.T) {
			settings.BiomeMap.CellResolution = 48
			rng, near := testworld.NewRand(3, settings), testworld.Landmarks(settings)[2]
			next := func() *brushes.Brush {
				b := rng.Brush()
				if rng.IntN(8) == 0 {
					b = rng.Filter()
				}
				if b.Warming = 0; name != "drained" && rng.IntN(5) == 0 {
					b.Stage = brushes.Geography
				}
				if name == "drained" && (b.Operation == brushes.Land || b.Operation == brushes.Sea) { // each would bake the planet
					b.Operation = brushes.Add
				}
				return conditioned(rng, settings, gathered(rng, b, near))
			}
			list := roll(24, next)
			planet, err := ground.Compile(settings, list)
			must(t, err)
			viewer := map[terrain.ChunkID]*ground.Posts{}
			for k := range 6 {
				c := chunkAt(planet.Snapshot(), rng.Near(near, 300), k/4*2)
				viewer[c] = baked(t, planet).Posts(c)
			}
			for range 8 {
				at, added := rng.IntN(len(list)), next()
				must(t, planet.EditBrushes(list[at:at+1], []*brushes.Brush{added}))
				list[at] = added
				s := baked(t, planet)
				for c, posts := range viewer {
					if s.ChangesSince(posts.Revision()).Touches(s.Shape().ChunkBall(c)) {
						viewer[c] = s.Posts(c)
					}
				}
			}
			fresh, err := ground.Compile(settings, list)
			must(t, err)
			cache := cacheOf(t, fresh)
			payload, _, err := cachefile.Unwrap(cache)
			if must(t, err); !bytes.Equal(cacheOf(t, planet), cache) || !bytes.Contains(payload, []byte("brush conditions")) {
				t.Fatal("the caches differ, or do not require the feature")
			}
			reopened := reopen(t, cache).Snapshot()
			for c, posts := range viewer {
				if !samePosts(posts, fresh.Snapshot().Posts(c)) || !samePosts(posts, reopened.Posts(c)) {
					t.Fatalf("chunk %v is out of date, or differs in the cache", c)
				}
				wantPostsOfTheirOwn(t, reopened, c)
			}
		})
	}
}

func TestStackedSlopesAgreeOnEveryEdgeOfTheGrid(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		settings := testworld.Varied(shape)
		for _, at := range append(testworld.Landmarks(settings)[1:], terrain.Place{20, 30}) {
			steep := where(terrain.BySlope, 20, 90, 20)
			s := world(t, settings, dome(at), marker(at, steep), marker(at, where(terrain.ByHeight, 90, 1e15, 400)), marker(at, steep, where(terrain.ByAspect, 0, 90, 120)))
			wantPostsOfTheirOwn(t, s, chunkAt(s, at, 0))
			wantPostsOfTheirOwn(t, s, chunkAt(s, at, 2))
		}
	})
}

func TestConditionsReadADrawnRiver(t *testing.T) {
	settings, at := testworld.Level("sphere", 5), terrain.Place{20, 30}
	shape := terrain.NewShape(settings)
	frame := shape.Frame(at)
	river := testworld.Spline([]terrain.Place{shape.Place(frame.At(-300, 0)), shape.Place(frame.At(300, 0))}, func(b *brushes.Brush) {
		b.Operation, b.Radius, b.Priority = brushes.River, 6, 1
	})
	beneath := marker(at, where(terrain.BySlope, 10, 90, 0))
	beneath.Priority = 0
	plain, s := world(t, settings, river), world(t, settings, beneath, river, marker(at, where(terrain.ByWater, 0, 10, 0)), marker(at, where(terrain.BySlope, 89, 90, 0)))
	for north, want := range map[float64]float64{0: 1, 14: 1, 18: 0, -18: 0} {
		if got := heightAt(s, frame.At(0, north)) - heightAt(plain, frame.At(0, north)); math.Abs(got-want) > 0.002 {
			t.Errorf("%v m from the river's middle the factor is %v, want %v", north, got, want)
		}
	}
	s = world(t, settings, beneath, river, marker(at, where(terrain.BySlope, 30, 90, 30)))
	wantPostsOfTheirOwn(t, s, chunkAt(s, at, 0))
}

func TestAnEditReachesAsFarAsConditionsCarryIt(t *testing.T) {
	settings, at := testworld.Level("sphere", 5), terrain.Place{20, 30}
	frame := terrain.NewShape(settings).Frame(at)
	beside := terrain.NewShape(settings).Place(frame.At(170, 0))
	wide := where(terrain.ByCurvature, 0.1, 9, 0.1)
	wide.Scale = new(170.0)
	for _, c := range []terrain.Condition{wide, where(terrain.ByWater, 0, 100, 100)} {
		smoothing := filter(beside, brushes.Smooth)
		smoothing.Priority = 20
		planet, added := compile(t, settings, marker(at, c), smoothing), pond(at)
		before := baked(t, planet)
		added.Serial = 2
		must(t, planet.EditBrushes(nil, []*brushes.Brush{added}))
		reported := planet.Snapshot().ChangesSince(before.Revision()).Touches(terrain.Ball{Center: frame.At(-170, 0)})
		got, want := baked(t, planet).Sample(beside), world(t, settings, marker(at, c), smoothing, pond(at)).Sample(beside)
		if !reported || got != want || got == before.Sample(beside) {
			t.Errorf("%s: reported is %v, and the filter leaves %v m, want %v", c.By, reported, got.Height, want.Height)
		}
	}
}

func TestCoarseLevelsKeepABrushsShare(t *testing.T) {
	settings, at := testworld.Level("sphere", 5), terrain.Place{20, 30}
	settings.Layers = []terrain.Layer{noiseLayer(terrain.NewLayer().Kind, 4, 20)}
	paint := marker(at, where(terrain.BySlope, 20, 90, 0))
	paint.AffectHeight, paint.Biome, paint.Radius = false, "Desert", 3000
	s := world(t, settings, paint)
	share := func(levelsUp int) (sum float64) {
		posts := s.Posts(chunkAt(s, at, levelsUp))
		eachPost(func(i, j int) {
			for _, pair := range posts.Paint(i, j) {
				sum += float64(pair.Biome) * float64(pair.Weight) / 255 / 4096
			}
		})
		return sum
	}
	if fine, coarse := share(0), share(3); fine < 0.1 || fine > 0.9 || math.Abs(fine-coarse) > 0.08 {
		t.Errorf("the share is %v on the finest level and %v three above", fine, coarse)
	}
}

func TestConditionsAndSharedGridsAreFrozen(t *testing.T) {
	settings, at := testworld.Varied("sphere"), terrain.Place{20, 30}
	thermal, lake := filter(at, brushes.Thermal), dome(at)
	thermal.Filter.Shared, thermal.Radius = true, 150
	lake.HeightDelta, lake.Radius, lake.WaterLevel = -500, 30, new(0.0)
	list := []*brushes.Brush{cone(at), lake, thermal}
	for _, c := range []terrain.Condition{
		where(terrain.BySlope, 30, 40, 30), where(terrain.ByAspect, 0, 90, 90), where(terrain.ByCurvature, 0, 9, 0.1),
		where(terrain.ByDeposit, 2, 1e15, 2), where(terrain.ByWater, 0, 10, 20), where(terrain.ByWater, 0, 10, 200),
	} {
		list = append(list, marker(at, c))
	}
	s, hash := world(t, settings, list...), uint64(0)
	for _, levelsUp := range []int{0, 2} {
		posts := s.Posts(chunkAt(s, at, levelsUp))
		eachPost(func(i, j int) { hash = exact.Hash(hash, math.Float64bits(posts.Height(i, j))) })
	}
	if want := uint64(0xe69eb24e96900bd0); hash != want {
		t.Errorf("the hash is %#x, want %#x: released ground has moved", hash, want)
	}
}

// With the climate layout a geography brush paints long after it has shaped the ground, and warming has a stage of its own.
func TestEarlyBrushesPaintAndWarmByTheGroundThatTheyRead(t *testing.T) {
	settings, at := testworld.Level("sphere", 5), terrain.Place{20, 30}
	settings.Climate, settings.BiomeMap.Layout = new(terrain.NewPlanetClimate()), terrain.ClimateLayout
	hill, steep := dome(at), where(terrain.BySlope, 20, 90, 0)
	paint, level, warm := marker(at, steep), marker(at), marker(at, steep)
	hill.Stage, paint.Stage, paint.AffectHeight, paint.Biome = brushes.Geography, brushes.Geography, false, "Desert"
	level.Operation, warm.AffectHeight, warm.Warming, warm.Priority = brushes.Flatten, false, 30, 10
	s := world(t, settings, hill, paint, level, warm)
	frame := s.Shape().Frame(at)
	flank, foot := s.Shape().Place(frame.At(50, 0)), s.Shape().Place(frame.At(110, 0))
	if onFlank, atFoot := s.Sample(flank).Paint[0], s.Sample(foot).Paint[0]; onFlank.Biome != 1 || atFoot.Biome != 0 {
		t.Errorf("the flank has %v and the foot %v", onFlank, atFoot)
	}
	if warming := climateAt(s, flank).Temperature - climateAt(s, foot).Temperature; math.Abs(warming-30) > 1 {
		t.Errorf("the flank is %v °C warmer, want 30", warming)
	}
	wantPostsOfTheirOwn(t, s, chunkAt(s, at, 0))
}

func TestAWaterConditionThatSpansTheWorldFindsTheNearestShore(t *testing.T) {
	settings := testworld.Level("sphere", 5)
	lake := func(longitude float64) *brushes.Brush {
		return testworld.Stamp(terrain.Place{0, longitude}, func(b *brushes.Brush) { b.Radius, b.AffectHeight, b.WaterLevel = 1000, false, new(9.0) })
	}
	s := world(t, settings, lake(0), lake(100))
	for longitude, degrees := range map[float64]float64{30: 30, 60: 40, 170: 70, -100: 100} {
		shore := 2 * settings.Radius * math.Sin((degrees*math.Pi/180-1000/settings.Radius)/2) // along the chord
		for low, want := range map[float64]float64{shore - 300: 1, shore + 300: 0} {
			at := []terrain.Vec{s.Shape().Point(terrain.Place{0, longitude})}
			if got, err := s.Factors([]terrain.Condition{where(terrain.ByWater, low, 1e9, 0)}, nil, at, s.Shape().MaxLevel()); err != nil || got[0] != want {
				t.Errorf("at %v°, from %.0f m on, the factor is %v: %v", longitude, low, got, err)
			}
		}
	}
}
