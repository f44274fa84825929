package spline

import (
	"math/rand/v2"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
)

func TestTheEstimateOfVerticesIsNearTheTruth(t *testing.T) {
	planet := setting.New[terrain.Planet]()
	shape, random := terrain.NewShape(&planet), rand.New(rand.NewPCG(1, 2))
	for _, curve := range []string{"smooth", "straight"} {
		for _, tolerance := range []float64{0.001, 0.25, 10} {
			for _, span := range []float64{0.1, 5, 60} {
				b := setting.New[brushes.Brush]()
				b.Curve, b.CurveTolerance = curve, tolerance
				for range 20 {
					b.Path = append(b.Path, brushes.PathPoint{At: terrain.Place{span * random.Float64(), span * random.Float64()}, Width: 1})
				}
				got, truth := EstimateVertices(&b, shape), float64(len(Tessellate(&b, b.Path, shape)))
				if got < truth/3 || got > 3*truth {
					t.Errorf("%s, tolerance %g, over %g°: %.0f vertices are estimated, and %.0f made", curve, tolerance, span, got, truth)
				}
			}
		}
	}
}
