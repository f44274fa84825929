package shapes_test

import (
	"math"
	"testing"

	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

func TestManyPointsOfAFrameHaveTheBitsOfEachAlone(t *testing.T) {
	const n = 37
	for _, kind := range []string{"sphere", "ring", "flat"} {
		settings := testworld.Level(kind, 0)
		shape, rng := terrain.NewShape(settings), testworld.NewRand(1, settings)
		for try := range 300 {
			frame, reach := shapes.NewFrame(shape, rng.Place()), 3*shape.Radius()/math.Pow(1.5, float64(try%30))
			p := shapes.Points{X: make([]float64, n), Y: make([]float64, n), Z: make([]float64, n)}
			var east, north [n]float64
			for i := 1; i < n; i++ { // the first is the origin
				east[i], north[i] = reach*(2*rng.Float64()-1), reach*(2*rng.Float64()-1)
			}
			frame.Points(p, east[:], north[:])
			for i := range n {
				if got, want := (terrain.Vec{X: p.X[i], Y: p.Y[i], Z: p.Z[i]}), frame.At(east[i], north[i]); got != want {
					t.Fatalf("on a %s, (%g, %g) is at %v, want %v", kind, east[i], north[i], got, want)
				}
			}
		}
	}
}
