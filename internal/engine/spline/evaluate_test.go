package spline

import (
	"math/rand/v2"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/coverage"
	"example.com/planetview/terrain"
)

// A ball as large as the world rules out no segment, and lies in no core.
func TestCoverageDoesNotDependOnTheBall(t *testing.T) {
	settings := terrain.NewPlanet()
	shape, rng := terrain.NewShape(&settings), rand.New(rand.NewPCG(1, 2))
	frame, cores := shape.Frame(terrain.Place{20, 30}), 0
	scatter := func(size float64) float64 { return size * (rng.Float64() - 0.5) }
	for range 60 {
		b := brushes.New()
		b.Closed, b.Filled = rng.IntN(2) == 0, rng.IntN(2) == 0
		for range 2 + rng.IntN(4) {
			point := brushes.NewPathPoint(shape.Place(frame.At(scatter(600), scatter(600))))
			point.Width += scatter(0.8)
			b.Path = append(b.Path, point)
		}
		c := New(&b, b.Path, coverage.Falloff{Radius: 110 + scatter(200), InnerRatio: rng.Float64(), Opacity: 0.8}, nil, shape)
		var s Scratch
		var block batch.Batch
		for range 40 {
			east, north := scatter(800), scatter(800)
			block.Reset(batch.BlockSize, 0)
			for i := range block.Len() {
				block.SetPoint(i, frame.At(east+scatter(15), north+scatter(15)))
			}
			block.Bound()
			got, want := coverage.Coverage{N: block.Len()}, coverage.Coverage{N: block.Len()}
			c.Cover(&got, block.Points, block.Bounds, 0, false, &s)
			if c.inCore(s.segments, block.Bounds) {
				cores++
			}
			c.Cover(&want, block.Points, terrain.Ball{Radius: 2 * shape.Radius()}, 0, true, &s)
			for i := range got.N {
				if got.Weight(i) != want.Weight(i) {
					t.Fatalf("near %.0f, %.0f the weight is %v, want %v", east, north, got.Weight(i), want.Weight(i))
				}
			}
		}
	}
	if cores == 0 {
		t.Error("no block lay in a core")
	}
}
