package ground_test

import (
	"math"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

// bank is a spline 100 m high that runs north on a flat world, and whose plain falloff loses a metre in a metre.
func bank(change func(*brushes.Brush)) *brushes.Brush {
	return testworld.Spline([]terrain.Place{{-400, 0}, {400, 0}}, func(b *brushes.Brush) {
		b.Radius, b.InnerRatio, b.Falloff, b.HeightDelta = 100, 0, "linear", 100
		change(b)
	})
}

func TestAProfileReshapesEachSideAndStrengthScalesIt(t *testing.T) {
	s := world(t, testworld.Level("flat", 0), bank(func(b *brushes.Brush) {
		b.Profile = []brushes.ProfilePoint{{Influence: 0.6, Value: 0.9}, {Influence: 0.5, Value: 0.1, Left: new(0.7)}}
		b.Opacity, b.Path[0].Strength, b.Path[1].Strength = 0.5, 0.8, 0.8
	}))
	for east, value := range map[float64]float64{0: 1, 20: 0.95, 45: 0.5, 50: 0.1, 75: 0.05, 101: 0, -20: 0.95, -50: 0.7, -75: 0.35} {
		wantHeight(t, s, terrain.Place{30, east}, 40*value, 0.001)
	}
	wantHeight(t, s, terrain.Place{450, 0}, 40*0.4, 0.001) // past the end, the mean of the sides
}

func TestBranchesStayWithinThePlainFalloffAndLeaveNoStep(t *testing.T) {
	s := world(t, testworld.Level("flat", 0), bank(func(b *brushes.Brush) { b.Branches = 0.5 }))
	for _, east := range []float64{-70, -30, 0, 30, 70} {
		plain := 100 - math.Abs(east)
		body, points := max(2*plain-100, 0), make([]terrain.Vec, 1600)
		for k := range points {
			points[k] = s.Shape().Point(terrain.Place{float64(k)/2 - 400, east})
		}
		samples, low, high := make([]ground.Sample, len(points)), 100.0, 0.0
		s.SamplePoints(points, s.Shape().MaxLevel(), samples)
		for k, got := range samples {
			if k > 0 && math.Abs(got.Height-samples[k-1].Height) > 1.5 || k%16 == 0 && s.Sample(s.Shape().Place(points[k])) != got {
				t.Fatalf("at %v there is a step, or the height depends on the batch", s.Shape().Place(points[k]))
			}
			low, high = min(low, got.Height), max(high, got.Height)
		}
		if low < body-0.001 || high > plain+0.001 || high-low < 0.7*(plain-body) {
			t.Errorf("%v m east the heights run from %v to %v, want most of %v to %v", east, low, high, body, plain)
		}
	}
}

func TestCrossSectionsAreFrozenAndTheCacheHasThem(t *testing.T) {
	frozen := map[string]uint64{"sphere": 0x9c3bc260d8d03324, "ring": 0x7316e558b0753130, "outside": 0x7316e558b0753130, "flat": 0x1a0190cc38634eef}
	eachShape(t, func(t *testing.T, shape string) {
		settings := testworld.Level(shape, 0)
		rng := testworld.NewRand(5, settings)
		profile := []brushes.ProfilePoint{{Influence: 0.3, Value: 0.1, Left: new(0.4)}, {Influence: 0.4, Value: 0.7}}
		shaped := func(b *brushes.Brush) {
			b.Radius, b.InnerRatio, b.Branches, b.BranchSeed, b.Profile = 150, 0.1, 0.5, 3, profile
		}
		scale := map[bool]float64{true: 60, false: 1}[shape == "flat"]
		planet := compile(t, settings, testworld.Stamp(terrain.Place{}, shaped),
			testworld.Spline([]terrain.Place{{-2 * scale, -scale}, {0, scale}, {2 * scale, 0}}, shaped))
		scene, err := ground.Read(cacheOf(t, planet))
		must(t, err)
		s, hash := baked(t, planet), uint64(0)
		f := s.Shape().Frame(terrain.Place{})
		for range 300 {
			at := s.Shape().Place(f.At(float64(rng.IntN(400)-200), float64(rng.IntN(400)-200)))
			got := s.Sample(at)
			if opened := scene.Planets[0].Snapshot().Sample(at); opened != got {
				t.Fatalf("at %v the cache gives %v, want %v", at, opened, got)
			}
			hash = exact.Hash(hash, math.Float64bits(got.Height))
		}
		if hash != frozen[shape] {
			t.Errorf("the ground has moved: its hash is %#x", hash)
		}
	})
}
