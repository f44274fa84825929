package ground_test

import (
	"math"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

func TestASmoothRoadPassesThroughItsPointsWithoutOvershoot(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		settings := testworld.Level(shape, 0)
		form := terrain.NewShape(settings)
		frame := form.Frame(terrain.Place{0, 179})
		var places []terrain.Place
		for _, offset := range [][2]float64{{0, 0}, {300, 200}, {340, 190}, {900, -300}, {1500, 400}} {
			places = append(places, form.Place(frame.At(offset[0], offset[1])))
		}
		heights := []*float64{nil, new(10.0), new(90.0), nil, new(91.0)}
		road := testworld.Spline(places, func(b *brushes.Brush) {
			b.Curve, b.Radius, b.Operation, b.FlattenToPath, b.FlattenHeight = "smooth", 4, brushes.Flatten, true, 2
			for i := range b.Path {
				b.Path[i].Height = heights[i]
			}
		})
		s := world(t, settings, road)
		for i, want := range map[int]float64{0: 12, 1: 12, 2: 92, 4: 93} {
			wantHeight(t, s, places[i], want, 0.001)
		}
		last := 12.0
		for _, p := range brush.Outline(road, form) {
			h := s.Sample(form.Place(p.Point)).Height
			if h < last || h > 93 {
				t.Fatalf("the road goes from %v to %v, and its points only rise to 93", last, h)
			}
			last = h
		}
	})
}

func TestTheCompiledCurveStaysWithinItsTolerance(t *testing.T) {
	settings := testworld.Level("sphere", 0)
	form := terrain.NewShape(settings)
	curve := func(tolerance float64) *brushes.Brush {
		return testworld.Spline([]terrain.Place{{80, 0}, {85, 100}, {70, -150}, {75, -60}}, func(b *brushes.Brush) {
			b.Curve, b.Closed, b.CurveTolerance = "smooth", true, tolerance
			b.Radius, b.InnerRatio, b.Falloff, b.HeightDelta = 100, 0, "linear", 100 // so height falls by the distance
		})
	}
	for _, tolerance := range []float64{0.01, 0.25, 5} {
		s := world(t, settings, curve(tolerance))
		for _, p := range brush.Outline(curve(0.001), form) {
			wantHeight(t, s, form.Place(p.Point), 100, tolerance+0.002)
		}
	}
}

func TestAFilledSplineFillsItsSmallerSideByEvenOdd(t *testing.T) {
	for name, c := range map[string]struct {
		shape                    string
		outline, inside, outside []terrain.Place
	}{
		"round a pole":      {"sphere", []terrain.Place{{70, 0}, {70, 120}, {70, -120}}, []terrain.Place{{90, 0}}, []terrain.Place{{-90, 0}, {60, 60}}},
		"nearly half":       {"sphere", []terrain.Place{{-3, 0}, {-3, -90}, {-3, 180}, {-3, 90}}, []terrain.Place{{-90, 0}, {-10, 33}}, []terrain.Place{{90, 0}, {0, 45}}},
		"across 180°":       {"sphere", []terrain.Place{{9, 170}, {9, -170}, {-9, -170}, {-9, 170}}, []terrain.Place{{0, 180}}, []terrain.Place{{0, 0}, {12, 180}}},
		"a five-point star": {"flat", []terrain.Place{{1000, 0}, {-809, 588}, {309, -951}, {309, 951}, {-809, -588}}, []terrain.Place{{700, 0}}, []terrain.Place{{0, 0}}},
		"round a ring":      {"ring", []terrain.Place{{900, 0}, {900, 120}, {900, -120}}, []terrain.Place{{1500, 50}}, []terrain.Place{{0, 180}}},
	} {
		t.Run(name, func(t *testing.T) {
			s := world(t, testworld.Level(c.shape, 0), testworld.Spline(c.outline, func(b *brushes.Brush) { b.Closed, b.Filled, b.Radius = true, true, 10 }))
			for _, at := range c.inside {
				wantHeight(t, s, at, 10, 0)
			}
			for _, at := range c.outside {
				wantHeight(t, s, at, 0, 0)
			}
		})
	}
}

func TestAMaskSpansASplineAndRepeatsTopForward(t *testing.T) {
	// The spline runs east, so the image's left column lies to the north.
	s := world(t, testworld.Level("flat", 0), testworld.Spline([]terrain.Place{{0, 0}, {0, 1000}}, func(b *brushes.Brush) {
		b.Texture, b.Mask, b.InnerRatio = "mask.png", field.New(2, 2, []float32{1, 0.75, 0.5, 0.25}), 1
	}))
	for _, repeat := range []float64{0, 200, 600} {
		for at, want := range map[terrain.Place]float64{{50, 150}: 10, {-50, 150}: 7.5, {50, 50}: 5, {-50, 50}: 2.5} {
			wantHeight(t, s, terrain.Place{at[0], at[1] + repeat}, want, 0)
		}
	}
}

func stroke(places ...terrain.Place) *brushes.Brush {
	return testworld.Spline(places, func(b *brushes.Brush) { b.Accumulate = true })
}

func TestOnePassOfAStrokeEqualsAPlainSplineHoweverItIsCut(t *testing.T) {
	settings := testworld.Level("flat", 0)
	plain := world(t, settings, testworld.Spline([]terrain.Place{{0, 0}, {0, 1000}}, func(*brushes.Brush) {}))
	s := world(t, settings, stroke(terrain.Place{0, 0}, terrain.Place{0, 3}, terrain.Place{0, 410}, terrain.Place{0, 420}, terrain.Place{0, 1000}))
	rng := testworld.NewRand(1, settings)
	for range 300 {
		at := terrain.Place{rng.Between(-110, 110), rng.Between(-110, 1110)}
		wantHeight(t, s, at, plain.Sample(at).Height, 0.0011)
	}
}

func TestScrubbingAndDwellingBuildHeightButOtherEffectsStopAtOne(t *testing.T) {
	settings, middle := testworld.Level("flat", 0), terrain.Place{0, 500}
	scrub := stroke(terrain.Place{0, 0}, terrain.Place{0, 1000}, terrain.Place{0, 0}, terrain.Place{0, 1000})
	wantHeight(t, world(t, settings, scrub), middle, 30, 0)
	scrub.Operation, scrub.FlattenHeight = brushes.Flatten, 8
	wantHeight(t, world(t, settings, scrub), middle, 8, 0)
	scrub.Operation, scrub.Accumulate = brushes.Add, false
	wantHeight(t, world(t, settings, scrub), middle, 10, 0)
	dab := stroke(middle)
	dab.Path[0].Dwell = 1.5
	wantHeight(t, world(t, settings, dab), middle, 25, 0)
}

func TestAGrowingStrokeReportsItsTipAndStaysExact(t *testing.T) {
	for _, curve := range []string{"straight", "smooth"} {
		settings := testworld.Level("flat", 0)
		var places []terrain.Place
		var drawn []*brushes.Brush
		planet := compile(t, settings)
		for k := range 40 {
			places = append(places, terrain.Place{150 * math.Sin(float64(k)/2), 60 * float64(k)})
			before, next := planet.Snapshot(), stroke(places...)
			next.Curve = curve
			must(t, planet.EditBrushes(drawn, []*brushes.Brush{next}))
			drawn = []*brushes.Brush{next}
			s := planet.Snapshot()
			changes := s.ChangesSince(before.Revision())
			if k > 12 && changes.Touches(terrain.Ball{Center: s.Shape().Point(places[0])}) {
				t.Fatalf("%s: point %d rebuilds the start of the stroke", curve, k)
			}
			for _, at := range places {
				if at[0] += 70; s.Sample(at) != before.Sample(at) && !changes.Touches(terrain.Ball{Center: s.Shape().Point(at)}) {
					t.Fatalf("%s: point %d moves the ground at %v unreported", curve, k, at)
				}
			}
		}
	}
}

func TestARiverFollowsItsPointsHeights(t *testing.T) {
	s := world(t, testworld.Level("flat", 0), testworld.Spline([]terrain.Place{{0, 0}, {0, 1000}}, func(b *brushes.Brush) {
		b.AffectHeight, b.WaterLevel, b.Path[0].Height, b.Path[1].Height = false, new(1.0), new(30.0), new(-10.0)
	}))
	for at, want := range map[terrain.Place]ground.Sample{{0, 250}: {Water: 21, HasWater: true}, {0, 900}: {}, {101, 250}: {}} {
		if got := s.Sample(at); got.Water != want.Water || got.HasWater != want.HasWater {
			t.Errorf("at %v the water is %v, want %v", at, got.Water, want.Water)
		}
	}
}
