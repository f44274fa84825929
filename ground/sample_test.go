package ground_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

// nearBrushes returns places of which most lie under one of the brushes.
func nearBrushes(rng *testworld.Rand, list []*brushes.Brush, n int) []terrain.Place {
	return roll(n, func() terrain.Place {
		b := list[rng.IntN(len(list))]
		switch {
		case rng.IntN(5) == 0:
			return rng.Place()
		case b.At != nil:
			return rng.Near(*b.At, min(1.2*(b.Radius+b.Border), 5000))
		}
		return rng.Near(b.Path[rng.IntN(len(b.Path))].At, rng.LogUniform(1, 6)*b.Radius)
	})
}

func TestSamplesEqualTheSlowEvaluator(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		for seed, count := range []int{40, 300, 3000} {
			settings := testworld.Varied(shape)
			rng := testworld.NewRand(uint64(seed), settings)
			list := roll(count, rng.Brush)
			s, slow := world(t, settings, list...), newOracle(settings, list)
			for _, at := range nearBrushes(rng, list, min(400, 200_000/count)) {
				if !s.Shape().Contains(s.Shape().Point(at)) {
					continue
				}
				if fault := disagreement(s.Sample(at), slow.at(at)); fault != "" {
					t.Errorf("%d brushes, at %v: %s", count, at, fault)
				}
			}
		}
	})
}

func disagreement(got ground.Sample, want truth) string {
	const rounding = 0.0006 // metres
	switch {
	case !(math.Abs(got.Height-want.height) <= rounding):
		return fmt.Sprintf("height %v, want %v", got.Height, want.height)
	case got.Hole != want.hole:
		return fmt.Sprintf("hole %v", got.Hole)
	case got.HasWater && math.Abs(got.Water-want.water) > rounding, !got.HasWater && want.water > want.height+2*rounding:
		return fmt.Sprintf("water %v, want %v", got.Water, want.water)
	}
	for c, value := range want.color {
		if math.Abs(float64(got.Color[c])-255*value) > 0.501 {
			return fmt.Sprintf("colour %v, want %v", got.Color, want.color)
		}
	}
	heaviest := slices.SortedFunc(slices.Values(want.weights), func(a, b float64) int { return cmp.Compare(b, a) })
	kept, sum := heaviest[0]+heaviest[1]+heaviest[2]+heaviest[3], 0
	for k, pair := range got.Paint {
		sum += int(pair.Weight)
		if math.Abs(float64(pair.Weight)-255*heaviest[k]/kept) >= 1 || k > 0 && pair.Weight > got.Paint[k-1].Weight ||
			pair.Weight > 0 && math.Abs(want.weights[pair.Biome]-heaviest[k]) > 1e-6 {
			return fmt.Sprintf("paint %v, want %v", got.Paint, want.weights)
		}
	}
	if sum != 255 {
		return fmt.Sprintf("paint %v does not sum to 255", got.Paint)
	}
	return ""
}

func TestASampleIsTheSameInAnyBatch(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		settings := testworld.Varied(shape)
		rng := testworld.NewRand(5, settings)
		scribble := stroke(roll(50, func() terrain.Place { return rng.Near(terrain.Place{}, 100) })...)
		scribble.Radius, scribble.Curve = 10, "smooth"
		list := append(roll(150, rng.Brush), rng.Filter(), rng.Filter(), scribble)
		s := world(t, settings, list...)
		var points []terrain.Vec
		for _, at := range append(nearBrushes(rng, list, 30), terrain.Place{}) {
			points = append(points, roll(37, func() terrain.Vec { return s.Shape().Point(rng.Near(at, 90)) })...)
		}
		for _, level := range []int{0, s.Shape().MaxLevel()} {
			listed, gridded, alone := make([]ground.Sample, len(points)), make([]ground.Sample, len(points)), make([]ground.Sample, 1)
			s.SamplePoints(points, level, listed)
			s.SampleGrid(points, 37, level, gridded)
			millimetres := make([]int32, len(points))
			s.SampleHeights(points, 37, level, millimetres)
			for i := range points {
				if float64(millimetres[i])/1000 != listed[i].Height {
					t.Fatalf("level %d, point %d: %d mm as a height alone, and %v", level, i, millimetres[i], listed[i])
				}
				if s.SamplePoints(points[i:i+1], level, alone); alone[0] != listed[i] || alone[0] != gridded[i] {
					t.Fatalf("level %d, point %d: alone %v, in a list %v, in a grid %v", level, i, alone[0], listed[i], gridded[i])
				}
			}
		}
	})
}

func TestBrushesApplyByPriorityThenIDThenFileOrder(t *testing.T) {
	flatten := func(id string, priority, height float64) *brushes.Brush {
		return testworld.Stamp(terrain.Place{}, func(b *brushes.Brush) {
			b.ID, b.Priority, b.Operation, b.FlattenHeight = id, priority, brushes.Flatten, height
		})
	}
	for name, list := range map[string][]*brushes.Brush{
		"priority":             {flatten("a", 0.5, 7), flatten("", 0.25, 1)},
		"id, bytewise":         {flatten("a", 0, 7), flatten("Z", 0, 1)},
		"no id comes last":     {flatten("", 0, 7), flatten("zzz", 0, 1)},
		"no ids in file order": {flatten("", 0, 1), flatten("", 0, 7)},
	} {
		t.Run(name, func(t *testing.T) {
			wantHeight(t, world(t, testworld.Level("sphere", 0), list...), terrain.Place{}, 7, 0)
		})
	}
}

func TestLevelsFromMaxLimitsABrushToTheFinestLevels(t *testing.T) {
	s := world(t, testworld.Level("sphere", 0), testworld.Stamp(terrain.Place{}, func(b *brushes.Brush) { b.LevelsFromMax = 2 }))
	centre, out := []terrain.Vec{s.Shape().Point(terrain.Place{})}, make([]ground.Sample, 1)
	for level, want := range []float64{0, 0, 10, 10} {
		if s.SamplePoints(centre, level+s.Shape().MaxLevel()-3, out); out[0].Height != want {
			t.Errorf("%d levels above the finest the height is %v, want %v", 3-level, out[0].Height, want)
		}
	}
	s = world(t, testworld.Level("sphere", 0), testworld.Stamp(terrain.Place{}, func(b *brushes.Brush) { b.LevelsFromMax = 21 }))
	if s.SampleOverview(centre, 1, out); out[0].Height != 0 {
		t.Error("the far planet shows a brush that is limited to some levels")
	}
}

func TestHeightIsHeldAfterEveryStep(t *testing.T) {
	lift := func(delta float64) *brushes.Brush {
		return testworld.Stamp(terrain.Place{}, func(b *brushes.Brush) { b.HeightDelta = delta })
	}
	wantHeight(t, world(t, testworld.Level("sphere", 0), lift(2e6), lift(-10)), terrain.Place{}, 1e6-10, 0)
	wantHeight(t, world(t, testworld.Level("sphere", 0), lift(-2e6)), terrain.Place{}, -5994, 0)
	wantHeight(t, world(t, testworld.Level("ring", 0), lift(2e6)), terrain.Place{}, 5994, 0)
	wantHeight(t, world(t, testworld.Level("flat", 0), lift(-2e6)), terrain.Place{}, -1e6, 0)
}

func TestRedUnpacksToTheIndexOfAll255Biomes(t *testing.T) {
	settings := testworld.Level("flat", 0)
	settings.BiomeIndexInRed, settings.BiomeMap.Layout, settings.Biomes = true, terrain.Rings, nil
	for i := range 255 {
		b := terrain.NewBiome()
		b.Name, b.RingRadius, b.BlendRadius = fmt.Sprint(i), new(float64(20*(i+1))), 4
		settings.Biomes = append(settings.Biomes, b)
	}
	s := world(t, settings, testworld.Stamp(terrain.Place{}, func(b *brushes.Brush) { b.Radius, b.Color.R = 9000, &brushes.Channel{Value: 1} }))
	for i := range 255 {
		if got := s.Sample(terrain.Place{float64(20*i + 18), 0}); int(got.Color[0]) != i || int(got.Paint[0].Biome) != i {
			t.Errorf("in ring %d red is %d and the heaviest biome %d", i, got.Color[0], got.Paint[0].Biome)
		}
	}
}

func TestPastTheRimIsAHole(t *testing.T) {
	for shape, rim := range map[string]float64{"flat": 6000, "ring": 2000} {
		s := world(t, testworld.Level(shape, 0))
		if s.Sample(terrain.Place{rim, 0}).Hole || !s.Sample(terrain.Place{rim + 0.01, 0}).Hole {
			t.Errorf("the %s world does not end at %v m", shape, rim)
		}
	}
}

func TestHeightRangeBoundsTheGroundWithinAQuarter(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		planet := compile(t, testworld.Varied(shape))
		s := planet.Snapshot()
		lowest, highest := math.Inf(1), math.Inf(-1)
		for _, root := range s.Shape().Roots() {
			low, high := s.Posts(root).HeightRange()
			lowest, highest = min(lowest, low), max(highest, high)
		}
		if low, high := s.HeightRange(); high < highest || high > 1.25*highest || low > lowest || low < 1.25*lowest {
			t.Errorf("the range is %v to %v, and the ground runs from %v to %v", low, high, lowest, highest)
		}

		spike := testworld.Stamp(terrain.Place{10, 20}, func(b *brushes.Brush) { b.Radius, b.HeightDelta = 3, 2000 })
		must(t, planet.EditBrushes(nil, []*brushes.Brush{spike}))
		for _, s := range []*ground.Snapshot{planet.Snapshot(), world(t, testworld.Varied(shape), spike)} {
			if _, high := s.HeightRange(); high < s.Sample(*spike.At).Height {
				t.Errorf("the range ends at %v, below a narrow spike", high)
			}
		}
		must(t, planet.EditBrushes([]*brushes.Brush{spike}, nil))
		if _, high := planet.Snapshot().HeightRange(); high > 1.25*highest {
			t.Errorf("the range still ends at %v once the spike is gone", high)
		}
	})
}

func TestALaterLakeReplacesOnlyTheWaterOverGroundThatItCovers(t *testing.T) {
	path := []terrain.Place{{0, 0}, {0, 50}}
	lake := func(level float64) *brushes.Brush {
		return testworld.Spline(path, func(b *brushes.Brush) { b.AffectHeight, b.WaterLevel = false, &level })
	}
	river := lake(-5)
	river.Path[0].Height, river.Path[1].Height = new(0.0), new(-1.0)
	for name, test := range map[string]struct {
		later *brushes.Brush
		want  float64 // 0 is dry
	}{"a lower lake": {lake(4), 4}, "a buried lake": {lake(-5), 20}, "a river's bank": {river, 0}} {
		if got := world(t, testworld.Level("flat", 0), lake(20), test.later).Sample(path[0]); got.Water != test.want || got.HasWater != (test.want != 0) {
			t.Errorf("under %s the water is %v, want %v", name, got.Water, test.want)
		}
	}
}
