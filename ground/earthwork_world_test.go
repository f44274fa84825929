package ground_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

// plot is a part of a planet on which earthworks are drawn, in metres east and north of its middle.
type plot struct {
	settings *terrain.Planet
	shape    *terrain.Shape
	frame    terrain.Frame
}

func newPlot(settings *terrain.Planet, middle terrain.Place) *plot {
	shape := terrain.NewShape(settings)
	return &plot{settings, shape, shape.Frame(middle)}
}

// hills returns ground about 150 m up, with so much relief.
func hills(shape string, seed int64, amplitude float64) *terrain.Planet {
	p := testworld.Level(shape, 150)
	p.Seed, p.Biomes[0].Layers = seed, []terrain.Layer{noiseLayer(terrain.NewLayer().Kind, amplitude, 400)}
	return p
}

// plotShapes are every shape, and a planet of Earth's size.
var plotShapes = append(slices.Clone(testworld.Shapes), "earth")

// randomPlot returns hills of some height, at one of a shape's poles or seams, and the generator that chose them.
func randomPlot(shape string, round int) (*plot, *rand.Rand) {
	rng := rand.New(rand.NewPCG(uint64(slices.Index(plotShapes, shape)), uint64(round)))
	settings := hills(strings.Replace(shape, "earth", "sphere", 1), rng.Int64N(1000), 5+45*rng.Float64())
	if shape == "earth" {
		settings.Radius, settings.TileSize = 6.371e6, 4e6
	}
	landmarks := testworld.Landmarks(settings)
	p := newPlot(settings, landmarks[rng.IntN(len(landmarks))])
	for _, corner := range [][2]float64{{400, 0}, {-400, 0}, {0, 400}, {0, -400}} {
		if !p.shape.Contains(p.frame.At(corner[0], corner[1])) {
			p = newPlot(settings, terrain.Place{})
		}
	}
	return p, rng
}

// eachRandomPlot visits so many plots on each of plotShapes.
func eachRandomPlot(t *testing.T, rounds int, test func(t *testing.T, p *plot, rng *rand.Rand)) {
	for _, shape := range plotShapes {
		t.Run(shape, func(t *testing.T) {
			for round := range rounds {
				p, rng := randomPlot(shape, round)
				if test(t, p, rng); t.Failed() {
					t.Fatalf("in round %d", round)
				}
			}
		})
	}
}

func (p *plot) place(east, north float64) terrain.Place {
	return p.shape.Place(p.frame.At(east, north))
}

func (p *plot) line(operation brushes.Operation, radius float64, offsets ...[2]float64) *brushes.Brush {
	var places []terrain.Place
	for _, at := range offsets {
		places = append(places, p.place(at[0], at[1]))
	}
	return testworld.Spline(places, func(b *brushes.Brush) { b.Operation, b.Radius, b.Curve = operation, radius, "smooth" })
}

func (p *plot) lake(east, north, radius float64) *brushes.Brush {
	return testworld.Stamp(p.place(east, north), func(b *brushes.Brush) { b.Operation, b.Radius = brushes.Lake, radius })
}

// randomLine may bend sharply, double back and cross itself.
func (p *plot) randomLine(rng *rand.Rand, operation brushes.Operation) *brushes.Brush {
	b := p.line(operation, 2+10*rng.Float64(), roll(2+rng.IntN(4), func() [2]float64 { return [2]float64{300*rng.Float64() - 150, 300*rng.Float64() - 150} })...)
	if rng.IntN(4) == 0 {
		b.Curve = "straight"
	}
	return b
}

// patch is the finest ground on a square grid.
type patch struct {
	side    int
	step    float64
	samples []ground.Sample
	paved   []bool // see withRoads
}

// patch samples so far each way from the middle, a metre apart.
func (p *plot) patch(s *ground.Snapshot, reach float64) *patch {
	r := &patch{side: 2*int(reach) + 1, step: 1}
	points := make([]terrain.Vec, r.side*r.side)
	for k := range points {
		points[k] = p.frame.At(r.offset(k))
	}
	r.samples = make([]ground.Sample, len(points))
	s.SampleGrid(points, r.side, p.shape.MaxLevel(), r.samples)
	return r
}

func (r *patch) offset(k int) (east, north float64) {
	return float64(k%r.side-r.side/2) * r.step, float64(k/r.side-r.side/2) * r.step
}

// worst returns the greatest of a measure over each sample and its four neighbours, and where that is.
func (r *patch) worst(measure func(k, neighbour int) float64) (most float64, at [2]float64) {
	for k := r.side; k < len(r.samples)-r.side; k++ {
		if k%r.side == 0 || k%r.side == r.side-1 {
			continue
		}
		for _, neighbour := range [4]int{k - 1, k + 1, k - r.side, k + r.side} {
			if size := measure(k, neighbour); size > most {
				most = size
				at[0], at[1] = r.offset(k)
			}
		}
	}
	return most, at
}

// worstWall returns how far water stands over the dry ground beside it, less what it falls there itself.
func (r *patch) worstWall() (wall float64, at [2]float64) {
	return r.worst(func(k, neighbour int) float64 {
		wet, beside := &r.samples[k], &r.samples[neighbour]
		if !wet.HasWater || beside.HasWater {
			return 0
		}
		fall := 0.0
		for _, other := range [8]int{k - 1, k + 1, k - r.side - 1, k - r.side, k - r.side + 1, k + r.side - 1, k + r.side, k + r.side + 1} {
			if r.samples[other].HasWater {
				fall = max(fall, math.Abs(r.samples[other].Water-wet.Water))
			}
		}
		return wet.Water - beside.Height - min(fall, 1.5)
	})
}

func (r *patch) wantNoWall(t *testing.T) {
	t.Helper()
	if wall, at := r.worstWall(); wall > 0.25 {
		t.Errorf("water stands %.2f m over the ground beside it at %v", wall, at)
	}
}

func (r *patch) wantNothingRaised(t *testing.T, before *patch) {
	t.Helper()
	if raised, at := r.worst(func(k, _ int) float64 { return r.samples[k].Height - before.samples[k].Height }); raised > 0 {
		t.Errorf("the ground is raised by %.3f m at %v", raised, at)
	}
}

// course returns points about a metre apart along a brush's curve, so far to the right of it.
func (p *plot) course(b *brushes.Brush, aside float64) (points []terrain.Vec) {
	fine := *b
	fine.CurveTolerance = 0.05
	outline := brush.Outline(&fine, p.shape)
	for i := 1; i < len(outline); i++ {
		from, to := outline[i-1].Point, outline[i].Point
		right, steps := to.Sub(from).Cross(p.shape.Up(from)).Unit(), math.Ceil(to.Sub(from).Len())
		for k := 0.5; k < steps; k++ {
			point, _ := p.shape.Drop(p.shape.Between(from, to, k/steps).Add(right.Scale(aside)))
			points = append(points, point)
		}
	}
	return points
}

func finest(s *ground.Snapshot, points []terrain.Vec) []ground.Sample {
	return samplesOf(s, points, s.Shape().MaxLevel())
}

// wantFalling requires water all along a river that never climbs, and returns it.
func (p *plot) wantFalling(t *testing.T, s *ground.Snapshot, river *brushes.Brush) []ground.Sample {
	t.Helper()
	points := p.course(river, 0)
	samples, lowest := finest(s, points), math.Inf(1)
	for i, at := range samples {
		if east, north := p.frame.Offset(points[i]); !at.HasWater || at.Water > lowest+0.002 {
			t.Fatalf("at %.1f, %.1f the river has %+v, after water at %v", east, north, at, lowest)
		}
		lowest = min(lowest, at.Water)
	}
	return samples
}

func (p *plot) wantGrade(t *testing.T, s *ground.Snapshot, road *brushes.Brush, limit float64) {
	t.Helper()
	points := p.course(road, 0)
	samples := finest(s, points)
	for i := 2; i < len(points); i++ {
		first, second := points[i-1].Sub(points[i-2]), points[i].Sub(points[i-1])
		run := first.Len() + second.Len()
		if first.Unit().Dot(second.Unit()) < 0.99 { // a chord cuts a corner, and the way along the road is two steps at most
			run = 2
		}
		if rise := math.Abs(samples[i].Height - samples[i-2].Height); rise > limit*run+0.002 {
			east, north := p.frame.Offset(points[i])
			t.Fatalf("the road's grade is %.3f, past %.3f, at %.1f, %.1f", rise/run, limit, east, north)
		}
	}
}

func wantNoWarning(t *testing.T, s *ground.Snapshot, list ...*brushes.Brush) {
	t.Helper()
	for _, b := range list {
		if warnings := s.EarthworkWarnings(b); warnings != nil {
			t.Errorf("the %s has the warnings %v", b.Operation, warnings)
		}
	}
}

// wantWarning requires one with some words, within a distance of a place on the plot.
func (p *plot) wantWarning(t *testing.T, s *ground.Snapshot, b *brushes.Brush, words string, east, north, within float64) {
	t.Helper()
	for _, w := range s.EarthworkWarnings(b) {
		if strings.Contains(w.Message, words) && p.shape.Distance(p.shape.Point(w.At), p.frame.At(east, north)) <= within {
			return
		}
	}
	t.Errorf("the warnings are %+v, want %q near %v", s.EarthworkWarnings(b), words, p.place(east, north))
}
