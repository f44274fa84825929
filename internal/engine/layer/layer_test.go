package layer

import (
	"encoding/binary"
	"hash/fnv"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

func TestTheRegisteredKindsAreTheChoicesOfTheSetting(t *testing.T) {
	setting, _ := reflect.TypeFor[terrain.Layer]().FieldByName("Kind")
	choices := strings.Split(setting.Tag.Get("choices"), "|")
	for _, choice := range choices {
		if kinds[terrain.LayerKind(choice)].compile == nil {
			t.Errorf("no file registers the kind %q", choice)
		}
	}
	if len(kinds) != len(choices) {
		t.Errorf("%d kinds are registered, and the choices are %v", len(kinds), choices)
	}
}

// eachNoiseLayer visits every kind of noise with each basis that it has.
func eachNoiseLayer(t *testing.T, test func(t *testing.T, l terrain.Layer)) {
	t.Helper()
	for _, kind := range slices.Sorted(maps.Keys(kinds)) {
		if ReadsImage(kind) {
			continue
		}
		for _, basis := range []string{"gradient", "classic"} {
			l := terrain.NewLayer()
			if l.Kind, l.Basis = kind, basis; kind != terrain.Craters || basis == "gradient" {
				t.Run(string(kind)+"/"+basis, func(t *testing.T) { test(t, l) })
			}
		}
	}
}

func newShape(kind terrain.ShapeKind, radius float64) *terrain.Shape {
	return terrain.NewShape(&terrain.Planet{Shape: kind, Radius: radius, Length: radius, TileSize: radius})
}

func pointsOf(n int, at func(i int) terrain.Vec) (p shapes.Points) {
	for i := range n {
		v := at(i)
		p.X, p.Y, p.Z = append(p.X, v.X), append(p.Y, v.Y), append(p.Z, v.Z)
	}
	return p
}

func scatteredOn(s *terrain.Shape, n int) shapes.Points {
	return pointsOf(n, func(i int) terrain.Vec {
		return s.Scatter(exact.Fraction(exact.Hash(1, uint64(i))), exact.Fraction(exact.Hash(2, uint64(i))))
	})
}

func heightsOf(l terrain.Layer, s *terrain.Shape, p shapes.Points, finest float64) []float64 {
	heights := make([]float64, len(p.X))
	New(&l, 7, s).Add(heights, p, finest, new(Scratch))
	return heights
}

func TestLayersUseTheirAmplitudeAndKeepWithinIt(t *testing.T) {
	eachNoiseLayer(t, func(t *testing.T, l terrain.Layer) {
		for _, kind := range []terrain.ShapeKind{terrain.Sphere, terrain.Ring, terrain.Flat} {
			s := newShape(kind, 50000)
			h := heightsOf(l, s, scatteredOn(s, 4000), 0)
			if low, high := slices.Min(h), slices.Max(h); low < -100 || low > -45 || high > 100 || high < 45 {
				t.Errorf("%s: heights in %.0f..%.0f", kind, low, high)
			}
		}
	})
}

func TestLayersStayBoundedAtTheEndsOfTheirRanges(t *testing.T) {
	eachNoiseLayer(t, func(t *testing.T, l terrain.Layer) {
		for trial := range uint64(60) {
			draws := trial
			pick := func(values ...float64) float64 {
				draws = exact.Hash(draws, 1)
				return values[draws%uint64(len(values))]
			}
			l.Amplitude, l.Wavelength, l.Octaves = pick(0, 0.1, 1e6), pick(5e-324, 1e-3, 100, 1e9), int(pick(1, 24))
			l.Lacunarity, l.Gain, l.Warp = pick(1, 8), pick(0, 1e-30, 0.5, 1), pick(0, 5e-324, 1e7)
			l.Terraces, l.TerraceSharpness = pick(0, 5e-324, 0.07, 6e5), pick(0, 0.5, 1)
			s := newShape([]terrain.ShapeKind{terrain.Sphere, terrain.Ring, terrain.Flat}[trial%3], pick(10, 2e7))
			for _, h := range heightsOf(l, s, scatteredOn(s, 21), 0) {
				if !(math.Abs(h) <= l.Amplitude) {
					t.Fatalf("%+v gives %v", l, h)
				}
			}
		}
	})
}

// A walk from pole to pole, which crosses z = 0, finds no step: the steepest rise shrinks with the stride.
func TestLayersAreContinuous(t *testing.T) {
	s := newShape(terrain.Sphere, 6000)
	eachNoiseLayer(t, func(t *testing.T, l terrain.Layer) {
		l.Octaves, l.Warp = 4, 200
		at := func(share float64) terrain.Vec { return s.Point(terrain.Place{90 - 180*share, 360 * share}) }
		const n = 10000
		h := heightsOf(l, s, pointsOf(n+1, func(i int) terrain.Vec { return at(float64(i) / n) }), 0)
		worst := steepestStride(h)
		near := heightsOf(l, s, pointsOf(101, func(i int) terrain.Vec { return at((float64(worst) + float64(i)/100) / n) }), 0)
		i := steepestStride(near)
		if stride, part := math.Abs(h[worst+1]-h[worst]), math.Abs(near[i+1]-near[i]); part > stride/20 {
			t.Errorf("of a rise of %v m, %v m lies within a hundredth of the way", stride, part)
		}
	})
}

func steepestStride(h []float64) (worst int) {
	for i := range len(h) - 1 {
		if math.Abs(h[i+1]-h[i]) > math.Abs(h[worst+1]-h[worst]) {
			worst = i
		}
	}
	return worst
}

func TestLeavingOutFineOctavesKeepsTheLayersShape(t *testing.T) {
	s := newShape(terrain.Sphere, 50000)
	p := scatteredOn(s, 3000)
	eachNoiseLayer(t, func(t *testing.T, l terrain.Layer) {
		all, coarse := heightsOf(l, s, p, 0), heightsOf(l, s, p, 60)
		var shift, worst float64
		for i := range all {
			shift, worst = shift+(coarse[i]-all[i])/3000, max(worst, math.Abs(coarse[i]-all[i]))
		}
		if worst == 0 || worst > 25 || math.Abs(shift) > 1 {
			t.Errorf("the ground moves by %.2f m on average and %.1f m at most", shift, worst)
		}
	})
}

func TestALayersPointDoesNotDependOnItsBatch(t *testing.T) {
	s := newShape(terrain.Ring, 3000)
	p := scatteredOn(s, 700)
	eachNoiseLayer(t, func(t *testing.T, l terrain.Layer) {
		l.Warp = 100
		r, scratch, got := New(&l, 7, s), new(Scratch), make([]float64, 700)
		for low, n := 0, 1; low < 700; low, n = low+n, 2*n+1 {
			high := min(low+n, 700)
			r.Add(got[low:high], p.Slice(low, high), 0, scratch)
		}
		if !slices.Equal(got, heightsOf(l, s, p, 0)) {
			t.Error("the heights differ")
		}
		if n := testing.AllocsPerRun(2, func() { r.Add(got, p, 0, scratch) }); n > 0 {
			t.Errorf("%v allocations", n)
		}
	})
}

func TestTerracesMoveHeightsOntoTheirSteps(t *testing.T) {
	s := newShape(terrain.Flat, 50000)
	l, p := terrain.NewLayer(), scatteredOn(s, 2000)
	plain := heightsOf(l, s, p, 0)
	if l.Terraces, l.TerraceSharpness = 15, 0; !slices.Equal(heightsOf(l, s, p, 0), plain) {
		t.Error("a sharpness of 0 changed the slope")
	}
	l.TerraceSharpness = 1
	for i, h := range heightsOf(l, s, p, 0) {
		onCliff := math.Abs(math.Remainder(plain[i], 15)) > 7.3
		if want := 15 * math.Round(plain[i]/15); !onCliff && math.Abs(h-want) > 1e-9 {
			t.Fatalf("%v became %v, want %v", plain[i], h, want)
		}
	}
}

func TestWarpDisplacesHorizontallyByAboutItsAmplitude(t *testing.T) {
	s := newShape(terrain.Sphere, 50000)
	l, p := terrain.NewLayer(), scatteredOn(s, 512)
	l.Warp = 100
	q, farthest := newDomainWarp(l.Warp, l.Wavelength, 7, s).apply(p, new(Scratch)), 0.0
	for i := range p.X {
		from := terrain.Vec{X: p.X[i], Y: p.Y[i], Z: p.Z[i]}
		push := terrain.Vec{X: q.X[i], Y: q.Y[i], Z: q.Z[i]}.Sub(from)
		if farthest = max(farthest, push.Len()); math.Abs(push.Dot(s.Up(from))) > 1e-3 {
			t.Fatalf("point %d rises by %v", i, push.Dot(s.Up(from)))
		}
	}
	if farthest < 70 || farthest > 120 {
		t.Errorf("the farthest push is %v m", farthest)
	}
}

// The project format fixes every layer, on every processor.
func TestLayersAreFrozen(t *testing.T) {
	want := map[string]uint64{
		"fbm/gradient":     0x74df381ed8ee0e91,
		"fbm/classic":      0x29d3b27321229b57,
		"ridged/gradient":  0xf0dc82c9cc5d0fdf,
		"ridged/classic":   0x32dabbbb312fbf4b,
		"billow/gradient":  0x4a5ea6c43f65cee9,
		"billow/classic":   0x1339319ba8aeca6a,
		"eroded/gradient":  0x81258bf9b16e705d,
		"eroded/classic":   0x5dbd6ade03427723,
		"dunes/gradient":   0xc598c361fc0df71,
		"dunes/classic":    0xab8e03d670ef0b9e,
		"craters/gradient": 0x3c6ef9e7fa1d2782,
	}
	s := newShape(terrain.Sphere, 6000)
	p := scatteredOn(s, 300)
	eachNoiseLayer(t, func(t *testing.T, l terrain.Layer) {
		l.Warp, l.Terraces = 150, 20
		for _, path := range kernel.Paths() {
			restore, hash := kernel.Use(path), fnv.New64a()
			for _, h := range heightsOf(l, s, p, 0) {
				hash.Write(binary.LittleEndian.AppendUint64(nil, math.Float64bits(h)))
			}
			restore()
			if name := string(l.Kind) + "/" + l.Basis; hash.Sum64() != want[name] {
				t.Errorf("on %v, %q: %#x, want %#x", path, name, hash.Sum64(), want[name])
			}
		}
	})
}

func TestLowPassedHeightsAreLocalMeans(t *testing.T) {
	const count = 4096
	shape := newShape(terrain.Sphere, 1e6)
	points := shapes.Points{X: make([]float64, count), Y: make([]float64, count), Z: make([]float64, count)}
	for i := range count {
		p := shape.Spread(i, count)
		points.X[i], points.Y[i], points.Z[i] = p.X, p.Y, p.Z
	}
	mean := func(heights []float64) (sum float64) {
		for _, h := range heights {
			sum += h / count
		}
		return sum
	}
	eachNoiseLayer(t, func(t *testing.T, l terrain.Layer) {
		t.Helper()
		l.Amplitude, l.Wavelength, l.Octaves = 1000, 1000, 6
		compiled, full, s := New(&l, 1, shape), make([]float64, count), new(Scratch)
		compiled.Add(full, points, 0, s)
		for _, finest := range []float64{200, 2000} {
			filtered := make([]float64, count)
			compiled.AddLowPassed(filtered, points, finest, new(LowPass), s)
			if math.Abs(mean(filtered)-mean(full)) > 20 {
				t.Errorf("at %g m the mean is %.0f m, and in full detail %.0f m", finest, mean(filtered), mean(full))
			}
			if flat := slices.Min(filtered) == slices.Max(filtered); flat != (finest > l.Wavelength) {
				t.Errorf("at %g m the heights run from %.0f to %.0f m", finest, slices.Min(filtered), slices.Max(filtered))
			}
		}
	})
}

func TestLowPassedHeightsAreTheMeansOfTheirCells(t *testing.T) {
	const side, cells = 40, 30
	shape := newShape(terrain.Sphere, 1e6)
	grid := shapes.Of(shape).Grid(256)
	eachNoiseLayer(t, func(t *testing.T, l terrain.Layer) {
		t.Helper()
		l.Amplitude, l.Wavelength, l.Octaves = 1000, 0.6*grid.CellWidth, 4
		compiled, s := New(&l, 1, shape), new(Scratch)
		var misses [2]float64 // without the grid, and with it
		for cell := range cells {
			x, y := float64(100+cell), float64(100+2*cell)
			points, full, mean := batch.ResizedPoints(shapes.Points{}, side*side), make([]float64, side*side), 0.0
			for k := range full {
				p := grid.Point(1, x+(float64(k%side)+0.5)/side, y+(float64(k/side)+0.5)/side)
				points.X[k], points.Y[k], points.Z[k] = p.X, p.Y, p.Z
			}
			compiled.Add(full, points, 0, s)
			for _, h := range full {
				mean += h / (side * side)
			}
			for k, filter := range []*LowPass{{}, {Cells: &grid}} {
				var filtered [1]float64
				compiled.AddLowPassed(filtered[:], points.Slice(cell, cell+1), grid.CellWidth/2, filter, s)
				misses[k] += math.Abs(filtered[0]-mean) / cells
			}
		}
		share := 0.7
		if l.Kind == terrain.Craters { // they are much smaller than their wavelength, and so average out anyway
			share = 1
		}
		if misses[1] > share*misses[0]+0.1 {
			t.Errorf("it misses a cell's mean by %.1f m, and by %.1f m without the grid", misses[1], misses[0])
		}
	})
}
