package ground_test

import (
	"context"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

func drainedHills(resolution int) *terrain.Planet {
	settings, hills := testworld.Level("sphere", 100), terrain.NewLayer()
	hills.Wavelength, hills.Amplitude = settings.Radius/2, settings.Radius/20
	settings.Layers, settings.Drainage = []terrain.Layer{hills}, new(terrain.NewDrainage())
	settings.Drainage.Resolution = &resolution
	return settings
}

func highland(settings *terrain.Planet, latitude float64) *brushes.Brush {
	return testworld.Stamp(terrain.Place{latitude, 0}, func(b *brushes.Brush) {
		b.Stage, b.Radius, b.HeightDelta = brushes.Geography, settings.Radius/4, settings.Radius/20
	})
}

// changesOf returns a channel that holds a value whenever a planet has changed since it was last read.
func changesOf(planet *ground.Planet) <-chan struct{} {
	changed := make(chan struct{}, 1)
	planet.OnChange(func() {
		select {
		case changed <- struct{}{}:
		default:
		}
	})
	return changed
}

func TestADragIsPreviewedThenBakedAndUndoneAtOnce(t *testing.T) {
	for name, resolution := range map[string]int{"a grid that is its own preview": 32, "a grid with a coarser preview": 160} {
		t.Run(name, func(t *testing.T) {
			settings := drainedHills(resolution)
			first := []*brushes.Brush{highland(settings, 0)}
			planet := compile(t, settings, first...)
			before, changed := baked(t, planet), changesOf(planet)
			c := chunkAt(before, terrain.Place{5, 0}, 0)
			planet.SetDragging(true)
			list := first
			for _, latitude := range []float64{3, 6} {
				moved := []*brushes.Brush{highland(settings, latitude)}
				planet.BakeInBackground(false)
				must(t, planet.EditBrushes(list, moved))
				stale := planet.Snapshot()
				for planet.BakeInBackground(true); planet.Snapshot() == stale; {
					<-changed
				}
				if s := planet.Snapshot(); !s.DrainagePending() || samePosts(s.Posts(c), stale.Posts(c)) ||
					!s.ChangesSince(stale.Revision()).Touches(s.Shape().ChunkBall(c)) {
					t.Fatal("the drag's bake was no preview")
				}
				list = moved
			}
			for planet.SetDragging(false); planet.Snapshot().Approximate(); {
				<-changed
			}
			after := planet.Snapshot()
			if !samePosts(after.Posts(c), world(t, settings, list...).Posts(c)) || samePosts(after.Posts(c), before.Posts(c)) {
				t.Error("the ground after the drag is not that of a full rebuild")
			}

			planet.BakeInBackground(false)
			must(t, planet.EditBrushes(list, first))
			if s := planet.Snapshot(); s.Approximate() || !samePosts(s.Posts(c), before.Posts(c)) {
				t.Error("the undo did not bring the ground back at once")
			}
			must(t, planet.EditBrushes(first, list))
			if s := planet.Snapshot(); s.Approximate() || !samePosts(s.Posts(c), after.Posts(c)) {
				t.Error("the redo did not bring the ground back at once")
			}
		})
	}
}

func TestWhichEditsNeedABakeOfTheDrainage(t *testing.T) {
	settings := drainedHills(16)
	planet := compile(t, settings)
	baked(t, planet)
	for _, operation := range append(filters, brushes.Add, brushes.Flatten, brushes.Cutout) {
		b := highland(settings, 0)
		b.Stage, b.Operation, b.Biome = brushes.Surface, operation, settings.Biomes[1].Name
		if must(t, planet.Recompile(settings, []*brushes.Brush{b})); planet.Snapshot().DrainagePending() {
			t.Errorf("a surface brush with the operation %s needs one", operation)
		}
	}
	for key, test := range map[string]struct {
		change func(*terrain.Drainage)
		bakes  bool
	}{
		"seed":          {func(d *terrain.Drainage) { d.Seed = new(int64(9)) }, true},
		"resolution":    {func(d *terrain.Drainage) { d.Resolution = new(32) }, true},
		"erosion":       {func(d *terrain.Drainage) { d.Erosion = 0.5 }, true},
		"lakes":         {func(d *terrain.Drainage) { d.Lakes = false }, true},
		"river_width":   {func(d *terrain.Drainage) { d.RiverWidth = 3 }, false},
		"river_density": {func(d *terrain.Drainage) { d.RiverDensity = 0.1 }, false},
		"meanders":      {func(d *terrain.Drainage) { d.Meanders = 0 }, false},
	} {
		edited := drainedHills(16)
		test.change(edited.Drainage)
		if must(t, planet.Recompile(edited, nil)); planet.Snapshot().DrainagePending() != test.bakes {
			t.Errorf("whether %s needs one is not %v", key, test.bakes)
		}
		c := chunkAt(planet.Snapshot(), terrain.Place{}, 0)
		if !samePosts(baked(t, planet).Posts(c), world(t, edited).Posts(c)) {
			t.Errorf("after a change of %s the ground differs from a full rebuild", key)
		}
		if must(t, planet.Recompile(settings, nil)); planet.Snapshot().Approximate() {
			t.Errorf("undoing a change of %s needs one", key)
		}
	}
}

// A brush that reads the ground may also change what lies beneath it: the biome map, the climate or the drainage. Its bake must
// not make it pending again.
func TestEveryBrushThatReadsTheGroundBakesOnce(t *testing.T) {
	settings := drainedHills(16)
	settings.Climate = new(terrain.NewPlanetClimate())
	for _, stage := range []brushes.Stage{brushes.Surface, brushes.Geography} {
		var list []*brushes.Brush
		for _, operation := range []brushes.Operation{
			brushes.Add, brushes.Flatten, brushes.Cutout, brushes.Land, brushes.Sea, brushes.Smooth, brushes.River, brushes.Lake, brushes.Road,
		} {
			b := testworld.Spline([]terrain.Place{{0, 0}, {0, 1}, {1, 1}}, func(b *brushes.Brush) {
				b.Operation, b.Stage, b.Radius, b.Closed = operation, stage, 10, operation == brushes.Lake
				b.HeightReference, b.WaterLevel, b.Warming, b.Erosion = brushes.FromGround, new(2.0), 3, new(0.5)
				b.Biome, b.BiomeApplication, b.Layers = settings.Biomes[0].Name, "generation", []terrain.Layer{terrain.NewLayer()}
			})
			if ground.CheckBrush(b, settings, terrain.NewShape(settings)) != nil {
				b.HeightReference = brushes.FromDatum
			}
			list = append(list, b)
		}
		planet := compile(t, settings, list...)
		pending, _ := planet.Baking()
		first := planet.Snapshot().Revision()
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		planet.OnChange(func() {
			if int(planet.Snapshot().Revision()-first) > pending {
				cancel()
			}
		})
		if _, err := planet.Exact(ctx); err != nil {
			t.Errorf("%s brushes took more than their %d bakes: %v", stage, pending, err)
		}
	}
}
