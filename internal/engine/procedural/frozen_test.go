package procedural_test

import (
	"math"
	"testing"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/procedural"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

// ripples is a ground of plain arithmetic, so that no other stage's results come into the hashes below.
type ripples struct{ shape *terrain.Shape }

func wave(metres, length float64) float64 {
	sin, _ := exact.SinCos(metres / length)
	return sin
}

func (ripples) height(p terrain.Vec) float64 {
	return 80 + float64(100*wave(p.X, 400)) + float64(20*wave(p.Y+p.Z, 70))
}

func (r ripples) Shape() *terrain.Shape { return r.shape }
func (ripples) Temperatures(dst, atSeaLevel, heights []float64) {
	for i := range dst {
		dst[i] = atSeaLevel[i] - heights[i]/50
	}
}

func (r ripples) Survey(points []terrain.Vec, _ float64, heights, hidden []float64) {
	for i, p := range points {
		heights[i], hidden[i] = r.height(p), max(0.2*wave(p.Z, 900), 0)
	}
}

// batch returns points all over the world, with every channel that the climate layout reads.
func (r ripples) batch(finest float64) *procedural.Batch {
	const n = 4000
	b := new(procedural.Batch)
	b.Reset(n, finest)
	b.Clear(n)
	for i := range n {
		p := r.shape.Spread(i, n)
		b.SetPoint(i, p)
		b.Height[i], b.ScalarPlane(batch.BaseHeight)[i] = r.height(p), 80+float64(100*wave(p.X, 400))
		b.ScalarPlane(batch.SeaLevelTemperature)[i], b.ScalarPlane(batch.Rain)[i] = 25-math.Abs(p.Y)/200, 800+float64(700*wave(p.Z, 1500))
		b.ScalarPlane(batch.WaterDistance)[i] = math.Abs(2000 * wave(p.Y, 500))
		if p.X > 3000 {
			b.ScalarPlane(batch.Water)[i] = 30
		}
	}
	b.Bound()
	return b
}

func hashPlanes(hash uint64, planes ...[]float64) uint64 {
	for _, plane := range planes {
		for _, value := range plane {
			hash = exact.Hash(hash, math.Float64bits(value))
		}
	}
	return hash
}

// A released project's ground never moves, so these hashes never change.
func TestClimateBiomesAndTheSmoothBlendAreFrozen(t *testing.T) {
	p := testworld.Varied("sphere")
	r, got := ripples{terrain.NewShape(p)}, map[string]uint64{}
	for _, transition := range []float64{0.3, 1.5} {
		smooth, b := *p, r.batch(0)
		smooth.BiomeMap.Blend, smooth.BiomeMap.Transition = terrain.SmoothBlend, transition
		procedural.New(&smooth, nil).BiomeWeights(b)
		got["smooth blend"] = hashPlanes(got["smooth blend"], b.Weights...)
	}
	p.BiomeMap.Layout = terrain.ClimateLayout
	for i, where := range [][]terrain.Condition{
		{{By: terrain.BySlope, Range: [2]float64{12, 90}}, {By: terrain.ByAspect, Range: [2]float64{200, 90}, Fade: 20}},
		{{By: terrain.ByNoise, Range: [2]float64{0.3, 1}}, {By: terrain.ByHeight, Range: [2]float64{20, 170}}},
		{{By: terrain.ByCurvature, Range: [2]float64{-1, 1}, Scale: new(40.0)}, {By: terrain.ByLatitude, Range: [2]float64{0, 9}, Invert: true}},
	} {
		p.Biomes[i].Where = where
	}
	g := procedural.New(p, nil)
	for _, finest := range []float64{0, 40} {
		b := r.batch(finest)
		b.WeighBy(g.ClimateMap(), r)
		got["weights"] = hashPlanes(got["weights"], b.Weights...)
		b = r.batch(finest)
		b.WeighBy(g.ReliefMap(), r)
		g.AddBiomeRelief(b)
		got["relief"] = hashPlanes(got["relief"], b.Height)
	}
	for name, want := range map[string]uint64{"smooth blend": 0xd727dc7752a45b49, "weights": 0xdde63e2e2684cdc8, "relief": 0x6f95b020a8bf2c26} {
		if got[name] != want {
			t.Errorf("the hash of the %s is %#x, want %#x", name, got[name], want)
		}
	}
}
