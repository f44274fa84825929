package brush_test

import (
	"math"
	"slices"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

// hardFootprints returns a brush of each kind round a place, each with a hard edge at its radius.
func hardFootprints(shape *terrain.Shape, at terrain.Place) map[string]*brushes.Brush {
	frame := shape.Frame(at)
	var corners []terrain.Place
	for _, offset := range [][2]float64{{-700, -500}, {600, -600}, {700, 500}, {-400, 700}} {
		corners = append(corners, shape.Place(frame.At(offset[0], offset[1])))
	}
	kinds := map[string]*brushes.Brush{
		"stamp":  testworld.Stamp(at, func(b *brushes.Brush) { b.Radius = 700 }),
		"open":   testworld.Spline(corners, func(b *brushes.Brush) { b.Radius, b.Curve = 200, "smooth" }),
		"closed": testworld.Spline(corners, func(b *brushes.Brush) { b.Radius, b.Closed = 200, true }),
		"filled": testworld.Spline(corners, func(b *brushes.Brush) { b.Radius, b.Closed, b.Filled = 200, true, true }),
		"stroke": testworld.Spline(corners[:2], func(b *brushes.Brush) { b.Radius, b.Accumulate = 200, true }),
	}
	for _, b := range kinds {
		b.InnerRatio = 1
	}
	return kinds
}

// blockGrid returns a square of points round a place, in blocks of 8 × 8 as a chunk has them.
func blockGrid(shape *terrain.Shape, at terrain.Place, blocks int, spacing float64) (points []terrain.Vec) {
	frame := shape.Frame(at)
	for k := range blocks * blocks * 64 {
		i, j := k/64%blocks*8+k%8, k/64/blocks*8+k/8%8
		points = append(points, frame.At(float64(i-4*blocks)*spacing, float64(j-4*blocks)*spacing))
	}
	return points
}

func TestEdgeNoiseMovesAnOutlineByMuchOfItsAmplitudeAndNoMore(t *testing.T) {
	const amplitude = 90
	testworld.EachShape(t, func(t *testing.T, p *terrain.Planet, shape *terrain.Shape, rng *testworld.Rand) {
		at := rng.Place()
		points := blockGrid(shape, at, 10, 28)
		for name, b := range hardFootprints(shape, at) {
			plain := func(growth float64) []float64 {
				grown := *b
				grown.Radius += growth
				return brush.Influence(&grown, shape, points)
			}
			noisy := *b
			noisy.EdgeNoise = amplitude
			got := brush.Influence(&noisy, shape, points)
			outermost, outer, inner, innermost := plain(amplitude), plain(amplitude/2), plain(-amplitude/2), plain(-amplitude)
			headlands, bays := 0, 0
			for i, w := range got {
				if w > 0 && outermost[i] == 0 || w == 0 && innermost[i] > 0 {
					t.Fatalf("%s: the outline moved too far at %v", name, shape.Place(points[i]))
				}
				if w > 0 && outer[i] == 0 {
					headlands++
				} else if w == 0 && inner[i] > 0 {
					bays++
				}
				// A lone point skips the noise wherever it can, and has the tightest bounds.
				if i%17 == 0 && brush.Influence(&noisy, shape, points[i:i+1])[0] != w {
					t.Fatalf("%s: the influence at %v depends on the batch", name, shape.Place(points[i]))
				}
			}
			if headlands+bays < 3 {
				t.Errorf("%s: %d points of headland and %d of bay lie beyond half the amplitude", name, headlands, bays)
			}
		}
	})
}

// On a linear falloff, w is the distance from the centre, so its second difference is the outline's roughness.
func TestEdgeNoiseHasDetailDownToThePosts(t *testing.T) {
	planet := testworld.Level("sphere", 0)
	planet.Radius, planet.TileSize = 6_371_000, 1e6
	shape := terrain.NewShape(planet)
	b := testworld.Stamp(terrain.Place{20, 30}, func(b *brushes.Brush) {
		b.Radius, b.InnerRatio, b.Falloff, b.EdgeNoise = 2e6, 0, "linear", 2e5
	})
	frame := shape.Frame(*b.At)
	for step := shape.Spacing(shape.MaxLevel()); step < b.EdgeNoise; step *= 8 {
		const places = 200
		sum := 0.0
		for k := range places {
			sin, cos := math.Sincos(2 * math.Pi * float64(k) / places)
			along := func(metres float64) terrain.Vec { return frame.At(1e6*sin+metres*cos, 1e6*cos-metres*sin) }
			w := brush.Influence(b, shape, []terrain.Vec{along(-step), along(0), along(step)})
			sum += math.Abs((w[0]+w[2])/2-w[1]) * b.Radius
		}
		if bend := sum / places / step; bend < 0.15 || bend > 3 {
			t.Errorf("over %.3g m the outline bends by %.3g of that", step, bend)
		}
	}
}

func TestOnlyItsOwnKeysChangeEdgeNoise(t *testing.T) {
	shape := terrain.NewShape(testworld.Level("sphere", 0))
	points := blockGrid(shape, terrain.Place{}, 2, 20)
	influence := func(change func(*brushes.Brush)) []float64 {
		return brush.Influence(testworld.Stamp(terrain.Place{}, func(b *brushes.Brush) {
			b.EdgeNoise = 40
			change(b)
		}), shape, points)
	}
	want := influence(func(*brushes.Brush) {})
	if !slices.Equal(want, influence(func(b *brushes.Brush) { b.ID, b.Name, b.Priority, b.Serial = "a", "b", 3, 4 })) {
		t.Error("renaming or reordering moves the outline")
	}
	if slices.Equal(want, influence(func(b *brushes.Brush) { b.EdgeSeed = 1 })) || slices.Equal(want, influence(func(b *brushes.Brush) { b.EdgeWavelength = 30 })) {
		t.Error("the seed or the wavelength leaves the outline as it is")
	}
	// The default wavelength crosses a power of two here.
	below, above := influence(func(b *brushes.Brush) { b.EdgeNoise = 63.99 }), influence(func(b *brushes.Brush) { b.EdgeNoise = 64.01 })
	for i := range below {
		if math.Abs(below[i]-above[i]) > 0.01 {
			t.Fatalf("2 cm more of noise takes w from %v to %v", below[i], above[i])
		}
	}
}

// The project format fixes the noise, on every processor.
func TestEdgeNoiseIsFrozen(t *testing.T) {
	want := map[string]uint64{"sphere": 0x60d0fe9a8bde94ef, "ring": 0x676eaba8efe89edb, "flat": 0x5605b93ae44c9de8}
	for name, frozen := range want {
		shape, hash := terrain.NewShape(testworld.Level(name, 0)), uint64(0)
		for _, wavelength := range []float64{0, 700} {
			b := testworld.Stamp(terrain.Place{10, 20}, func(b *brushes.Brush) {
				b.Radius, b.InnerRatio, b.EdgeNoise, b.EdgeWavelength, b.EdgeSeed = 400, 0, 90, wavelength, int64(-wavelength)
			})
			for _, w := range brush.Influence(b, shape, blockGrid(shape, *b.At, 2, 40)) {
				hash = exact.Hash(hash, math.Float64bits(w))
			}
		}
		if hash != frozen {
			t.Errorf("%q: %#x", name, hash)
		}
	}
}
