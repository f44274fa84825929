package condition_test

import (
	"math"
	"testing"

	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/condition"
	"example.com/planetview/internal/engine/layer"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

// formula is a ground whose height is a function of the point.
type formula struct {
	planet  *terrain.Planet
	shape   *terrain.Shape
	height  func(terrain.Vec) float64
	finest  float64
	surveys int
}

func newFormula(p *terrain.Planet, height func(terrain.Vec) float64) *formula {
	return &formula{planet: p, shape: terrain.NewShape(p), height: height}
}

func (f *formula) Shape() *terrain.Shape { return f.shape }
func (f *formula) Temperatures(dst, atSeaLevel, heights []float64) {
	for i := range dst {
		dst[i] = atSeaLevel[i] - heights[i]/100
	}
}

func (f *formula) Survey(points []terrain.Vec, _ float64, heights, hidden []float64) {
	f.surveys++
	for i, point := range points {
		heights[i], hidden[i] = f.height(point), 0
	}
}

// factors gives each scalar channel and the second biome a multiple of the height.
func (f *formula) factors(points []terrain.Vec, edges condition.Edges, where ...terrain.Condition) []float64 {
	var b batch.Batch
	b.Reset(len(points), f.finest)
	b.Clear(len(points))
	for i, point := range points {
		b.SetPoint(i, point)
		b.Height[i] = f.height(point)
		b.WeightPlane(1)[i] = b.Height[i] / 1000
		for k, c := range []batch.Channels{batch.Deposit, batch.Flow, batch.WaterDistance, batch.SeaLevelTemperature, batch.Rain} {
			b.ScalarPlane(c)[i] = float64(k+2) * b.Height[i]
		}
	}
	var probe condition.Probe
	probe.Reset(f, &b, 0, len(points), new(layer.Scratch))
	factor, share := make([]float64, len(points)), make([]float64, len(points))
	if !condition.Compile(where, f.planet, f.shape, edges).Evaluate(&probe, factor, share) {
		clear(factor)
	}
	for i := range factor {
		factor[i] *= share[i]
	}
	return factor
}

func smooth(x float64) float64 {
	x = max(0, min(x, 1))
	return x * x * (3 - 2*x)
}

func by(m terrain.Measure, low, high, fade float64) terrain.Condition {
	return terrain.Condition{By: m, Range: [2]float64{low, high}, Fade: fade, Biome: "Desert"}
}

func TestEveryMeasureFollowsTheFormula(t *testing.T) {
	p := testworld.Level("sphere", 0)
	f := newFormula(p, func(point terrain.Vec) float64 { return 500 + point.Y/12 })
	latitude := func(point terrain.Vec) float64 { return math.Asin(point.Y / p.Radius) }
	times := func(k float64) func(terrain.Vec) float64 {
		return func(point terrain.Vec) float64 { return k * f.height(point) }
	}
	const scale = 300
	for m, value := range map[terrain.Measure]func(terrain.Vec) float64{
		terrain.ByHeight: f.height, terrain.ByDeposit: times(2), terrain.ByFlow: times(3), terrain.ByWater: times(4),
		terrain.ByTemperature: times(4.99), terrain.ByRain: times(6), terrain.ByBiome: times(0.001),
		terrain.ByLatitude: func(point terrain.Vec) float64 { return latitude(point) * 180 / math.Pi },
		terrain.BySlope: func(point terrain.Vec) float64 {
			return math.Atan(2*p.Radius*math.Cos(latitude(point))*math.Sin(scale/2/p.Radius)/12/scale) * 180 / math.Pi
		},
		terrain.ByCurvature: func(point terrain.Vec) float64 { return point.Y / 12 * (1 - math.Cos(scale/p.Radius)) },
	} {
		points, least, most := make([]terrain.Vec, 300), math.Inf(1), math.Inf(-1)
		for i := range points {
			points[i] = f.shape.Spread(i, len(points))
			least, most = min(least, value(points[i])), max(most, value(points[i]))
		}
		span := most - least
		for _, fade := range []float64{0, 0.2 * span} {
			c := by(m, least+0.4*span, least+0.7*span, fade)
			c.Scale, c.Invert = new(float64(scale)), fade == 0
			for i, got := range f.factors(points, condition.HardEdges, c) {
				v := value(points[i])
				want := smooth((v-c.Range[0]+fade)/fade) * smooth((c.Range[1]+fade-v)/fade)
				if c.Invert {
					want = 1 - want
				}
				if !(math.Abs(got-want) < 1e-6) {
					t.Fatalf("%s = %v in %v with a fade of %v gives %v, want %v", m, v, c.Range, fade, got, want)
				}
			}
		}
	}
}

func TestEdges(t *testing.T) {
	f := newFormula(testworld.Level("flat", 0), func(point terrain.Vec) float64 { return point.X })
	for _, c := range []struct {
		edges         condition.Edges
		fade          float64
		heights, want []float64
	}{
		{condition.HardEdges, 0, []float64{99.999, 100, 200, 200.001}, []float64{0, 1, 1, 0}},
		{condition.SoftEdges, 0, []float64{99, 100, 101, 198, 200, 202}, []float64{0, 0.5, 1, 1, 0.5, 0}},
		{condition.SoftEdges, 1, []float64{99.5, 200.5}, []float64{0.5, 0.5}},
		{condition.SoftEdges, 40, []float64{60, 80, 100, 200, 240}, []float64{0, 0.5, 1, 1, 0}},
	} {
		for i, height := range c.heights {
			if got := f.factors([]terrain.Vec{{X: height}}, c.edges, by(terrain.ByHeight, 100, 200, c.fade))[0]; got != c.want[i] {
				t.Errorf("edges %v with a fade of %v give %v at %v m, want %v", c.edges, c.fade, got, height, c.want[i])
			}
		}
	}
}

func TestAnAspectWrapsThroughNorth(t *testing.T) {
	testworld.EachShape(t, func(t *testing.T, p *terrain.Planet, s *terrain.Shape, rng *testworld.Rand) {
		frame := s.Frame(rng.Near(terrain.Place{}, 1000))
		for heading, want := range map[float64]float64{0: 1, 44: 1, 50: 0.5, 56: 0, 180: 0, 310: 0.5, 359: 1} {
			sin, cos := math.Sincos(heading * math.Pi / 180)
			f := newFormula(p, func(point terrain.Vec) float64 {
				east, north := frame.Offset(point)
				return -0.2 * (east*sin + north*cos)
			})
			for _, c := range []terrain.Condition{by(terrain.ByAspect, 315, 45, 10), by(terrain.ByAspect, -45, 45, 10)} {
				if got := f.factors([]terrain.Vec{frame.Origin}, condition.HardEdges, c)[0]; math.Abs(got-want) > 1e-6 {
					t.Errorf("ground that faces %v gives %v in %v, want %v", heading, got, c.Range, want)
				}
			}
		}
		level := newFormula(p, func(terrain.Vec) float64 { return 3 })
		for high, want := range map[float64]float64{359: 0, 360: 1} {
			if got := level.factors([]terrain.Vec{frame.Origin}, condition.HardEdges, by(terrain.ByAspect, 0, high, 0))[0]; got != want {
				t.Errorf("level ground gives %v in 0 to %v", got, high)
			}
		}
	})
}

func TestNoiseTakesTheShareOfItsRangeOnEveryLevel(t *testing.T) {
	f := newFormula(testworld.Level("sphere", 0), func(terrain.Vec) float64 { return 0 })
	points := make([]terrain.Vec, 8000)
	for i := range points {
		points[i] = f.shape.Spread(i, len(points))
	}
	for _, f.finest = range []float64{0, 30, 1000} {
		for _, span := range [][2]float64{{0, 0.1}, {0, 0.3}, {0.4, 0.6}, {0.5, 1}} {
			c, mean := by(terrain.ByNoise, span[0], span[1], 0), 0.0
			c.Scale = new(60.0)
			for _, factor := range f.factors(points, condition.HardEdges, c) {
				mean += factor / float64(len(points))
			}
			if math.Abs(mean-(span[1]-span[0])) > 0.03 {
				t.Errorf("with posts %v m apart, %v takes %v of the ground", f.finest, span, mean)
			}
		}
	}
}

func TestNeighboursAreSurveyedOnceAndOnlyIfTheRestHolds(t *testing.T) {
	for high, want := range map[float64]int{-1: 0, 100: 1} {
		f := newFormula(testworld.Level("flat", 0), func(point terrain.Vec) float64 { return point.X })
		f.factors([]terrain.Vec{{X: 5}}, condition.HardEdges, by(terrain.BySlope, 40, 50, 0), by(terrain.ByAspect, 0, 90, 0), by(terrain.ByHeight, -10, high, 0))
		if f.surveys != want {
			t.Errorf("with heights up to %v there are %d surveys, want %d", high, f.surveys, want)
		}
	}
}
