package erosion

import (
	"context"
	"errors"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/base/setting"
)

// roundGrid has a round mask, and takes its heights from metres east and north of the middle.
func roundGrid(size int, spacing float64, height func(x, y float64) float64) *Grid {
	g := &Grid{width: size, height: size, spacing: spacing}
	for i := range size * size {
		x, y := float64(i%size-size/2), float64(i/size-size/2)
		g.heights = append(g.heights, float32(height(float64(x*spacing), float64(y*spacing))))
		g.inside = append(g.inside, exact.Hypot(x, y) < float64(size)/2)
	}
	return g
}

func coneOf(peak, slope float64) func(x, y float64) float64 {
	return func(x, y float64) float64 { return max(0, peak-float64(slope*exact.Hypot(x, y))) }
}

// raggedGrid is rough, and has gaps in its mask.
func raggedGrid(size int) *Grid {
	r := rand.New(rand.NewPCG(1, 2))
	g := roundGrid(size, 2, func(x, y float64) float64 { return coneOf(float64(size), 1.2)(x, y) + float64(r.IntN(3)) })
	for range size {
		g.inside[r.IntN(len(g.inside))] = false
	}
	return g
}

func filterWith(change func(*brushes.Filter)) *brushes.Filter {
	f := setting.New[brushes.Filter]()
	f.DropletsPerIteration = 200
	if change != nil {
		change(&f)
	}
	return &f
}

func filteredHeights(t testing.TB, op *Filter, f *brushes.Filter, g *Grid) []float32 {
	t.Helper()
	own := *g
	own.heights = slices.Clone(g.heights)
	if err := op.Run(t.Context(), f, &own, func(float64) {}); err != nil {
		t.Fatal(err)
	}
	return own.heights
}

func TestFiltersNeitherSeeNorChangeTheOutside(t *testing.T) {
	for _, op := range Filters {
		g := raggedGrid(90)
		want := filteredHeights(t, op, filterWith(nil), g)
		if slices.Equal(want, g.heights) {
			t.Errorf("%s changed nothing", op.Operation)
		}
		for i, inside := range g.inside {
			if !inside {
				g.heights[i], want[i] = 1e6, 1e6
			}
		}
		if !slices.Equal(filteredHeights(t, op, filterWith(nil), g), want) {
			t.Errorf("%s saw or changed a cliff outside its mask", op.Operation)
		}
	}
}

func TestFiltersWithNothingToDoChangeNothing(t *testing.T) {
	empty := raggedGrid(20)
	clear(empty.inside)
	for _, op := range Filters {
		for name, c := range map[string]struct {
			g *Grid
			f *brushes.Filter
		}{
			"no passes":    {raggedGrid(20), filterWith(func(f *brushes.Filter) { f.Iterations = new(0) })},
			"level ground": {roundGrid(80, 1, func(_, _ float64) float64 { return 123.456 }), filterWith(nil)},
			"one sample":   {roundGrid(1, 1, coneOf(5, 1)), filterWith(nil)},
			"no samples":   {roundGrid(0, 1, nil), filterWith(nil)},
			"no inside":    {empty, filterWith(nil)},
		} {
			if !slices.Equal(filteredHeights(t, op, c.f, c.g), c.g.heights) {
				t.Errorf("%s with %s changed the ground", op.Operation, name)
			}
		}
	}
}

func TestCancellingAFilterLeavesTheGround(t *testing.T) {
	for _, op := range Filters {
		ctx, cancel := context.WithCancel(t.Context())
		g, last := raggedGrid(90), 0.0
		err := op.Run(ctx, filterWith(nil), g, func(done float64) {
			if done < last {
				t.Errorf("%s went back from %v to %v", op.Operation, last, done)
			}
			if last = done; done > 0.3 {
				cancel()
			}
		})
		cancel()
		if !errors.Is(err, context.Canceled) || last > 0.7 || !slices.Equal(g.heights, raggedGrid(90).heights) {
			t.Errorf("%s stopped at %v with %v", op.Operation, last, err)
		}
	}
}

// The project format fixes what the filters do, on every processor.
func TestFiltersAreFrozen(t *testing.T) {
	for op, want := range map[*Filter]uint64{Smooth: 0x4cb3e5eed4cc9f2c, Thermal: 0x568224a566d30bf4, Hydraulic: 0x512ad11678ec9ba1} {
		for _, path := range kernel.Paths() {
			restore, hash := kernel.Use(path), fnv.New64a()
			for _, h := range filteredHeights(t, op, filterWith(nil), raggedGrid(80)) {
				bits := math.Float32bits(h + 0)
				hash.Write([]byte{byte(bits), byte(bits >> 8), byte(bits >> 16), byte(bits >> 24)})
			}
			restore()
			if hash.Sum64() != want {
				t.Errorf("%s on %v hashes to %#x, want %#x", op.Operation, path, hash.Sum64(), want)
			}
		}
	}
}

func TestSmoothingAveragesTheInsideWithinItsRadius(t *testing.T) {
	g := raggedGrid(40)
	for _, radius := range []int{1, 3, 32} {
		want := g.heights
		for range 2 {
			from := want
			want = slices.Clone(from)
			for i := range from {
				sum, count := 0.0, 0.0
				for j, h := range from {
					if x, y := i%40-j%40, i/40-j/40; g.inside[j] && x*x+y*y <= radius*radius {
						sum, count = sum+float64(h), count+1
					}
				}
				if g.inside[i] {
					want[i] = float32(sum / count)
				}
			}
		}
		for i, h := range filteredHeights(t, Smooth, &brushes.Filter{Iterations: new(2), Radius: &radius}, g) {
			if math.Abs(float64(h-want[i])) > 1e-4 {
				t.Fatalf("radius %d, sample %d: %v, want %v", radius, i, h, want[i])
			}
		}
	}
}

func TestThermalBringsASteepConeToTheTalusAngleAndKeepsItsVolume(t *testing.T) {
	g := roundGrid(101, 2, coneOf(80, 2))
	h := filteredHeights(t, Thermal, &brushes.Filter{Iterations: new(300), TalusAngle: 30}, g)
	var before, after float64
	for i := range h {
		before, after = before+float64(g.heights[i]), after+float64(h[i])
	}
	if math.Abs(after/before-1) > 1e-5 {
		t.Errorf("the volume went from %v to %v", before, after)
	}
	const middle = 50*101 + 50
	for _, way := range [][2]int{{5, 0}, {4, 3}, {-3, 4}, {0, -5}} {
		step := way[1]*101 + way[0]
		if angle := math.Atan(float64(h[middle+step]-h[middle+4*step])/30) / exact.Degree; math.Abs(angle-30) > 0.5 {
			t.Errorf("toward %v the slope is %.2f°", way, angle)
		}
	}
}

func TestThermalLeavesGentlerGround(t *testing.T) {
	for angle, slope := range map[float64]float64{30: 0.57, 90: 1e4} {
		g := roundGrid(61, 2, coneOf(50*slope, slope))
		if !slices.Equal(filteredHeights(t, Thermal, &brushes.Filter{TalusAngle: angle}, g), g.heights) {
			t.Errorf("a talus angle of %v° moved a slope of %v", angle, slope)
		}
	}
}

func TestHydraulicFollowsItsSeedAndEverySetting(t *testing.T) {
	g := raggedGrid(50)
	usual := filteredHeights(t, Hydraulic, filterWith(nil), g)
	if !slices.Equal(usual, filteredHeights(t, Hydraulic, filterWith(nil), g)) {
		t.Error("two runs differ")
	}
	for name, change := range hydraulicEnds {
		if slices.Equal(usual, filteredHeights(t, Hydraulic, filterWith(func(f *brushes.Filter) { change(f, 1) }), g)) {
			t.Errorf("%s does nothing", name)
		}
	}
}

// hydraulicEnds sets each setting to the low end of its range, 0, or the high end, 1.
var hydraulicEnds = map[string]func(f *brushes.Filter, end int){
	"seed":        func(f *brushes.Filter, end int) { f.Seed = [2]int64{math.MinInt64, math.MaxInt64}[end] },
	"radius":      func(f *brushes.Filter, end int) { f.Radius = new(1 + 7*end) },
	"lifetime":    func(f *brushes.Filter, end int) { f.MaxLifetime = 1 + 127*end },
	"inertia":     func(f *brushes.Filter, end int) { f.Inertia = float64(end) },
	"rain":        func(f *brushes.Filter, end int) { f.RainAmount = float64(100 * end) },
	"speed":       func(f *brushes.Filter, end int) { f.InitialSpeed = float64(100 * end) },
	"capacity":    func(f *brushes.Filter, end int) { f.SedimentCapacity = float64(100 * end) },
	"least":       func(f *brushes.Filter, end int) { f.MinSedimentCapacity = float64(100 * end) },
	"erosion":     func(f *brushes.Filter, end int) { f.ErosionRate = float64(end) },
	"deposition":  func(f *brushes.Filter, end int) { f.DepositionRate = float64(end) },
	"evaporation": func(f *brushes.Filter, end int) { f.EvaporationRate = float64(end) },
	"gravity":     func(f *brushes.Filter, end int) { f.Gravity = float64(100 * end) },
}

func TestHydraulicStaysWithinTheGroundAtTheEndsOfItsRanges(t *testing.T) {
	for trial := range uint64(150) {
		f := filterWith(nil)
		for name, change := range hydraulicEnds {
			hash := trial
			for _, letter := range name {
				hash = exact.Hash(hash, uint64(letter))
			}
			change(f, min(int(hash%4), 1))
		}
		g := raggedGrid([]int{6, 30, 80}[trial%3])
		g.spacing = []float64{1e-300, 1e-3, 2, 1e7, 2}[trial%5]
		for i := range g.heights {
			g.heights[i] *= []float32{1, 1e4}[trial%2]
		}
		low, high := slices.Min(g.heights), slices.Max(g.heights)
		if h := filteredHeights(t, Hydraulic, f, g); !(slices.Min(h) >= low && slices.Max(h) <= high) {
			t.Fatalf("%+v took heights in %v..%v to %v..%v", f, low, high, slices.Min(h), slices.Max(h))
		}
	}
}

func TestHydraulicCutsGulliesAndLaysFansWithoutPitsOrSpikes(t *testing.T) {
	const size = 121
	g := roundGrid(size, 2, coneOf(50, 0.6))
	h := filteredHeights(t, Hydraulic, new(setting.New[brushes.Filter]()), g)
	ring := func(radius float64) (changes []float32) {
		for degrees := range 360 {
			sin, cos := exact.SinCosDegrees(float64(degrees))
			i := int(60.5+radius*sin)*size + int(60.5+radius*cos)
			changes = append(changes, h[i]-g.heights[i])
		}
		return changes
	}
	if flank := ring(25); slices.Min(flank) > -2 || slices.Max(flank)-slices.Min(flank) < 1.5 {
		t.Errorf("the flank changed by %v..%v m", slices.Min(flank), slices.Max(flank))
	}
	if foot := ring(45); slices.Max(foot) < 0.5 {
		t.Errorf("the foot gained at most %v m", slices.Max(foot))
	}
	for i := size + 1; i < len(h)-size-1; i++ {
		round := slices.Concat(h[i-size-1:i-size+2], h[i+size-1:i+size+2], []float32{h[i-1], h[i+1]})
		if summit := g.heights[i] > 45; !summit && (h[i] < slices.Min(round)-0.15 || h[i] > slices.Max(round)+0.15) {
			t.Errorf("(%d, %d) is at %v among %v", i%size, i/size, h[i], round)
		}
	}
}

// The grid is large enough for droplets to start on it in bands.
func TestHydraulicErodesAConeAlikeOnEveryBearing(t *testing.T) {
	const size = 301
	g := roundGrid(size, 1, coneOf(70, 0.55))
	var onAxes, onDiagonals, north, south float64
	for seed := range int64(3) {
		f := setting.New[brushes.Filter]()
		f.Seed = seed
		for i, h := range filteredHeights(t, Hydraulic, &f, g) {
			x, y, cut := float64(i%size-size/2), float64(i/size-size/2), math.Abs(float64(h-g.heights[i]))
			if math.Cos(4*math.Atan2(y, x)) > 0 {
				onAxes += cut
			} else {
				onDiagonals += cut
			}
			if y > 0 {
				north += cut
			} else if y < 0 {
				south += cut
			}
		}
	}
	if math.Abs(onAxes/onDiagonals-1) > 0.1 || math.Abs(north/south-1) > 0.1 {
		t.Errorf("it cuts %.2f times as much along the axes as between them, and %.2f in the north as in the south", onAxes/onDiagonals, north/south)
	}
}

func TestHydraulicCaps(t *testing.T) {
	for _, c := range []struct {
		iterations, each, count int
		capped                  bool
	}{{14, 5000, 70000, false}, {1, 70001, 70000, true}, {1000, 1e9, 70000, true}, {0, 1e9, 0, false}} {
		f := brushes.Filter{Iterations: &c.iterations, DropletsPerIteration: c.each}
		if count, capped := dropletCount(&f); count != c.count || capped != c.capped {
			t.Errorf("%+v gives %d, %v", c, count, capped)
		}
	}
	run := func(radius, lifetime, each int) []float32 {
		f := filterWith(func(f *brushes.Filter) { f.Radius, f.MaxLifetime, f.DropletsPerIteration = &radius, lifetime, each })
		return filteredHeights(t, Hydraulic, f, raggedGrid(24))
	}
	if !slices.Equal(run(8, 128, 5000), run(32, 1000, 1e6)) {
		t.Error("settings past the caps had an effect")
	}
}
