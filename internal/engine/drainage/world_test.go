package drainage

import (
	"math"
	"testing"

	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

// configOf returns the settings of a 6 km world with a sea, on a grid that is quick to bake and to refine.
func configOf(shape string, change func(p *terrain.Planet)) *Config {
	p := testworld.Level(shape, 0)
	p.SeaLevel, p.MaxLevel, p.Drainage = new(0.0), new(2), new(terrain.NewDrainage())
	if p.Drainage.Resolution = new(32); change != nil {
		change(p)
	}
	return NewConfig(p, terrain.NewShape(p))
}

// hills is a base that is about four fifths land, with hollows deep enough for lakes.
func hills(p terrain.Vec) float64 {
	return 150 + 350*valueNoise(1, p.Scale(1/3000.0)) + 170*valueNoise(2, p.Scale(1/900.0))
}

func readHills(points []terrain.Vec, _ float64, out Base) {
	for i, p := range points {
		out.Heights[i] = hills(p)
	}
	batch.Filled(out.Erosion, len(out.Erosion), 1)
	batch.Filled(out.Runoff, len(out.Runoff), EvenRunoff)
}

func bakeHills(t *testing.T, c *Config) *Network {
	t.Helper()
	n, err := Bake(t.Context(), c, readHills, func(float64) {})
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func eachConfig(t *testing.T, test func(t *testing.T, c *Config)) {
	for _, shape := range testworld.Shapes {
		t.Run(shape, func(t *testing.T) { test(t, configOf(shape, nil)) })
	}
}

func eachNetwork(t *testing.T, test func(t *testing.T, n *Network)) {
	eachConfig(t, func(t *testing.T, c *Config) { test(t, bakeHills(t, c)) })
}

// landmarksOf returns the points where faces of the grid meet, and a world's other edge cases.
func landmarksOf(shape *terrain.Shape) (points []terrain.Vec) {
	for _, at := range testworld.Landmarks(&terrain.Planet{Shape: shape.Kind(), Radius: shape.Radius(), Length: shape.Length()}) {
		points = append(points, shape.Point(at))
	}
	return points
}

// pointBits holds the bits of each of a point's channels.
type pointBits [6]uint64

func drainedHills(n *Network, points []terrain.Vec, spacing float64, cache *TileCache, s *Scratch) *batch.Batch {
	var b batch.Batch
	b.Reset(len(points), spacing)
	b.Clear(len(points))
	for i, p := range points {
		b.SetPoint(i, p)
		b.Height[i] = hills(p)
	}
	b.Bound()
	n.Apply(&b, batch.Height|batch.OnDemand, n.Erosion, Region{}, cache, s)
	return &b
}

func applyToHills(n *Network, points []terrain.Vec, spacing float64, cache *TileCache, s *Scratch) []pointBits {
	b, out := drainedHills(n, points, spacing, cache, s), make([]pointBits, len(points))
	planes := [][]float64{b.Height}
	for _, c := range []batch.Channels{batch.Water, batch.Discharge, batch.Flow, batch.WaterDistance, batch.Deposit} {
		planes = append(planes, b.ScalarPlane(c))
	}
	for k, plane := range planes {
		for i, value := range plane {
			out[i][k] = math.Float64bits(value)
		}
	}
	return out
}
