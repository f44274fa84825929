package ground_test

import (
	"context"
	"errors"
	"math"
	"runtime"
	"sync"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

var filters = []brushes.Operation{brushes.Smooth, brushes.Thermal, brushes.Hydraulic}

// cone is 150 m high and 100 m in radius.
func cone(at terrain.Place) *brushes.Brush {
	return testworld.Stamp(at, func(b *brushes.Brush) { b.InnerRatio, b.Falloff, b.HeightDelta = 0, "linear", 150 })
}

func filter(at terrain.Place, operation brushes.Operation) *brushes.Brush {
	return testworld.Stamp(at, func(b *brushes.Brush) {
		b.Operation, b.Radius, b.Priority, b.Filter.DropletsPerIteration = operation, 60, 1, 200
	})
}

func TestAFilterChangesTheGroundInsideItsMaskAlone(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		settings := testworld.Level(shape, 20)
		at, rng := testworld.Landmarks(settings)[0], testworld.NewRand(1, settings)
		before := world(t, settings, cone(at))
		for _, operation := range filters {
			stamp, idle, line := filter(at, operation), filter(at, operation), filter(at, operation)
			idle.Filter.Strength = 0
			line.At, line.Radius, line.Path = nil, 20, []brushes.PathPoint{brushes.NewPathPoint(at), brushes.NewPathPoint(rng.Near(at, 90))}
			for _, b := range []*brushes.Brush{stamp, line, idle} {
				after, changed := world(t, settings, cone(at), b), 0
				for range 300 {
					place := rng.Near(at, 100)
					if after.Sample(place) == before.Sample(place) {
						continue
					}
					if changed++; brush.Influence(b, after.Shape(), []terrain.Vec{after.Shape().Point(place)})[0] == 0 {
						t.Fatalf("%s changed %v, outside its mask", operation, place)
					}
				}
				if b == idle && changed > 0 || b != idle && changed < 30 {
					t.Errorf("%s at strength %v changed %d places", operation, b.Filter.Strength, changed)
				}
			}
		}
	})
}

func TestSmoothingDoesNotSeeACliffOutsideItsMask(t *testing.T) {
	cliff := testworld.Stamp(terrain.Place{0, 160.5}, func(b *brushes.Brush) { b.InnerRatio, b.HeightDelta = 1, 500 })
	smoothing := filter(terrain.Place{}, brushes.Smooth)
	smoothing.InnerRatio, smoothing.Filter.Radius = 1, new(20)
	s := world(t, testworld.Level("flat", 20), cliff, smoothing)
	for east := 0.0; east <= 60; east += 0.25 {
		wantHeight(t, s, terrain.Place{0, east}, 20, 0)
	}
	wantHeight(t, s, terrain.Place{0, 61}, 520, 0)
}

func TestFilterStrengthScalesTheChange(t *testing.T) {
	settings, at := testworld.Level("sphere", 0), terrain.Place{0.01, 0.02}
	for _, operation := range filters {
		half := filter(terrain.Place{}, operation)
		half.Filter.Strength = 0.5
		before := world(t, settings, cone(terrain.Place{})).Sample(at).Height
		full := world(t, settings, cone(terrain.Place{}), filter(terrain.Place{}, operation)).Sample(at).Height
		if math.Abs(full-before) < 0.01 {
			t.Errorf("%s does nothing", operation)
		}
		wantHeight(t, world(t, settings, cone(terrain.Place{}), half), at, (before+full)/2, 0.0011)
	}
}

func TestAFilterReadsEarlierBrushesAndNotLaterOnes(t *testing.T) {
	settings, peak := testworld.Level("sphere", 0), cone(terrain.Place{})
	once := world(t, settings, peak, filter(terrain.Place{}, brushes.Smooth)).Sample(terrain.Place{}).Height
	twice := world(t, settings, peak, filter(terrain.Place{}, brushes.Smooth), filter(terrain.Place{}, brushes.Smooth)).Sample(terrain.Place{}).Height
	if !(twice < once && once < 149) {
		t.Errorf("a 150 m peak is %v smoothed once and %v twice", once, twice)
	}
	peak.Priority = 2
	wantHeight(t, world(t, settings, peak, filter(terrain.Place{}, brushes.Smooth)), terrain.Place{}, 150, 0)
}

func TestAnEditRebakesOnlyTheFiltersAboveItAndTheJournalReportsThem(t *testing.T) {
	here, there := terrain.Place{}, terrain.Place{0, 30}
	peak := cone(here)
	planet := compile(t, testworld.Level("sphere", 0), peak, filter(here, brushes.Thermal), cone(there), filter(there, brushes.Thermal))
	exact := baked(t, planet)
	taller := *peak
	taller.HeightDelta = 200
	must(t, planet.EditBrushes([]*brushes.Brush{peak}, []*brushes.Brush{&taller}))

	waiting := planet.Snapshot()
	if pending, _ := planet.Baking(); pending != 1 || !waiting.Approximate() {
		t.Fatalf("%d filters are pending, want 1", pending)
	}
	if !waiting.Posts(chunkAt(waiting, here, 0)).Approximate() || waiting.Posts(chunkAt(waiting, there, 0)).Approximate() {
		t.Error("the posts under the outdated filter, and those alone, must be approximate")
	}
	wantHeight(t, waiting, here, exact.Sample(here).Height+50, 0.0011) // the last result still shows

	final := baked(t, planet)
	changes := final.ChangesSince(waiting.Revision())
	if !changes.Touches(terrain.Ball{Center: final.Shape().Point(here)}) || changes.Touches(terrain.Ball{Center: final.Shape().Point(there)}) {
		t.Error("the journal must report the baked filter alone")
	}
	if final.Posts(chunkAt(final, here, 0)).Approximate() {
		t.Error("the posts are still approximate")
	}
}

func TestBakingCanBeCancelled(t *testing.T) {
	planet := compile(t, testworld.Level("sphere", 0), filter(terrain.Place{}, brushes.Hydraulic))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := planet.Exact(ctx); !errors.Is(err, context.Canceled) || !planet.Snapshot().Approximate() {
		t.Errorf("a cancelled bake gave %v", err)
	}
}

func TestBackgroundBakingCatchesUpWithADragWhileOthersRead(t *testing.T) {
	settings := testworld.Varied("sphere")
	list := []*brushes.Brush{cone(terrain.Place{}), filter(terrain.Place{}, brushes.Hydraulic), filter(terrain.Place{0, 0.3}, brushes.Smooth)}
	planet := compile(t, settings, list...)
	changed := changesOf(planet)
	planet.BakeInBackground(true)
	c := chunkAt(planet.Snapshot(), terrain.Place{}, 0)
	var readers sync.WaitGroup
	for k := range 30 {
		moved := cone(terrain.Place{float64(k) / 100, 0})
		must(t, planet.EditBrushes(list[:1], []*brushes.Brush{moved}))
		list[0] = moved
		readers.Go(func() {
			planet.Snapshot().Posts(c).Mesh()
			planet.Snapshot().HeightRange()
		})
		runtime.Gosched()
	}
	readers.Wait()
	for planet.Snapshot().Approximate() {
		<-changed
	}
	if !samePosts(planet.Snapshot().Posts(c), world(t, settings, list...).Posts(c)) {
		t.Error("the ground differs from a full rebuild")
	}
}

func TestAnErodedCubeCornerIsTheSameWithAnyNumberOfWorkersAndInTheCache(t *testing.T) {
	corner := terrain.Place{35.264389682754654, 45}
	build := func(workers int) *ground.Planet {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(workers))
		planet := compile(t, testworld.Varied("sphere"), cone(corner), filter(corner, brushes.Hydraulic), filter(corner, brushes.Thermal))
		baked(t, planet)
		return planet
	}
	scene, err := ground.Read(cacheOf(t, build(1)))
	must(t, err)
	s := build(5).Snapshot()
	for _, at := range []terrain.Place{{35.5, 45}, {35.1, 44.8}, {35.1, 45.2}} {
		if c := chunkAt(s, at, 0); !samePosts(s.Posts(c), scene.Planets[0].Snapshot().Posts(c)) {
			t.Errorf("chunk %v differs", c)
		}
	}
}
