package worldcheck

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

// newUndrainedWorld returns low hills on a disc, whose places are metres.
func newUndrainedWorld(t *testing.T, seed int64) *world {
	settings, hills := testworld.Level("flat", 100), terrain.NewLayer()
	hills.Wavelength, hills.Amplitude = 300, 8
	settings.Seed, settings.Layers = seed, []terrain.Layer{hills}
	planet, err := ground.Compile(settings, nil)
	if err != nil {
		t.Fatal(err)
	}
	return &world{t: t, planet: planet, shape: planet.Snapshot().Shape()}
}

func drawnRiver(radius float64, path ...terrain.Place) *brushes.Brush {
	return testworld.Spline(path, func(b *brushes.Brush) { b.Operation, b.Radius = brushes.River, radius })
}

func drawnLake(at terrain.Place, radius float64) *brushes.Brush {
	return testworld.Stamp(at, func(b *brushes.Brush) { b.Operation, b.Radius = brushes.Lake, radius })
}

func pit(at terrain.Place, radius, depth float64) *brushes.Brush {
	return testworld.Stamp(at, func(b *brushes.Brush) { b.Operation, b.Radius, b.HeightDelta = brushes.Subtract, radius, depth })
}

func TestABrushThatBreaksDrawnWaterIsNamedUntilItComesFirst(t *testing.T) {
	w := newUndrainedWorld(t, 1)
	canyon, slit := pit(terrain.Place{}, 30, 15), testworld.Spline([]terrain.Place{{-40, -2}, {40, -2}, {40, 2}, {-40, 2}}, func(b *brushes.Brush) {
		b.Operation, b.Closed, b.Curve, b.WaterLevel = brushes.Lake, true, "straight", new(85.0)
	})
	canyon.LowerRivers = true
	for name, c := range map[string]struct {
		brush *brushes.Brush
		words string
		near  terrain.Place
	}{
		"a hill on the river":    {w.stamp(w.shape.Point(terrain.Place{}), 30, 30), "dams a drawn river", terrain.Place{}},
		"a pit in its bank":      {pit(terrain.Place{15, 0}, 15, 15), "standing in the air", terrain.Place{5, 0}},
		"a pit in a lake's bank": {pit(terrain.Place{270, 0}, 20, 25), "standing in the air", terrain.Place{270, 0}},
		"a canyon":               {canyon, "runs uphill", terrain.Place{0, -30}},
		"a thin, low lake":       {slit, "runs uphill", terrain.Place{0, -2}},
	} {
		lake, river := drawnLake(terrain.Place{200, 0}, 70), drawnRiver(5, terrain.Place{0, 100}, terrain.Place{0, -100})
		if at := w.want(c.words, c.brush, lake, river); math.Hypot(at[0]-c.near[0], at[1]-c.near[1]) > 20 {
			t.Errorf("%s is reported at %v", name, at)
		}
		first := *c.brush
		first.Priority = -1
		w.wantNone(name+" with a lower priority", lake, river, &first)
	}
}

func TestBrushesThatLeaveDrawnWaterAloneGetNoWarning(t *testing.T) {
	w := newUndrainedWorld(t, 1)
	for name, b := range map[string]*brushes.Brush{
		"a hill beside the river": w.stamp(w.shape.Point(terrain.Place{40, 100}), 30, 30),
		"a rock in it":            w.stamp(w.shape.Point(terrain.Place{0, 100}), 3, 5),
		"a pool in it":            pit(terrain.Place{0, 100}, 4, 3),
		"an island on its way":    w.stamp(w.shape.Point(terrain.Place{}), 15, 20),
		"a lake on it":            drawnLake(terrain.Place{0, 120}, 30),
		"a branch":                drawnRiver(3, terrain.Place{80, 180}, terrain.Place{0, 100}),
		"a road over it":          testworld.Spline([]terrain.Place{{-80, 100}, {80, 100}}, func(b *brushes.Brush) { b.Operation, b.Radius = brushes.Road, 4 }),
	} {
		w.wantNone(name, drawnLake(terrain.Place{}, 60), drawnRiver(6, terrain.Place{0, 180}, terrain.Place{0, -100}), b)
	}
}

// The survey looks at a few places, and this test at every metre.
func TestNoRandomBrushBreaksDrawnWaterWithoutAWarning(t *testing.T) {
	const reach, side = 110, 221
	broken := 0
	for seed := range 120 {
		w, rng := newUndrainedWorld(t, int64(seed)), rand.New(rand.NewPCG(1, uint64(seed)))
		place := func() terrain.Place { return terrain.Place{120*rng.Float64() - 60, 120*rng.Float64() - 60} }
		later := []*brushes.Brush{pit(place(), 5+40*rng.Float64(), 12*rng.Float64()), drawnLake(place(), 5+30*rng.Float64())}[seed%2]
		later.LowerRivers = seed%4 == 0
		list := []*brushes.Brush{drawnLake(place(), 30), drawnRiver(2+5*rng.Float64(), terrain.Place{0, 100}, terrain.Place{0, -100}), later}
		if w.warnings(list[:2]...) != nil {
			continue
		}
		points, samples := make([]terrain.Vec, side*side), make([]ground.Sample, side*side)
		for i := range points {
			points[i] = w.shape.Point(terrain.Place{float64(i%side - reach), float64(reach - i/side)})
		}
		w.with(list...).SampleGrid(points, side, w.shape.MaxLevel(), samples)
		highestWall, climb, lowest := 0.0, 0.0, math.Inf(1)
		for i := side; i < len(samples)-side; i++ {
			for _, k := range [4]int{i - 1, i + 1, i - side, i + side} {
				if !samples[k].HasWater {
					highestWall = max(highestWall, wall(&samples[i], &samples[k]))
				}
			}
			if i%side == reach && i/side > reach-100 && i/side < reach+100 && samples[i].HasWater {
				lowest = min(lowest, samples[i].Water)
				climb = max(climb, samples[i].Water-lowest)
			}
		}
		warnings := w.warnings(list...)
		// Water that goes down with the ground may be steep, and is no wall.
		if isBroken := highestWall > 2 && !later.LowerRivers || climb > 1.2; isBroken && warnings == nil || warnings != nil && highestWall < 0.1 && climb < 0.8 {
			t.Errorf("seed %d: there is a wall of %.2f m and a climb of %.2f m, with the warnings %v", seed, highestWall, climb, warnings)
		} else if isBroken {
			broken++
		}
	}
	if broken < 10 {
		t.Errorf("only %d brushes broke anything", broken)
	}
}
