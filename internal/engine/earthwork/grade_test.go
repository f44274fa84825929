package earthwork

import (
	"math"
	"math/rand/v2"
	"testing"
)

// slowLeastSquares is Dykstra's method: it projects on each limit in turn, and remembers what each has taken.
func slowLeastSquares(targets, rises []float64) []float64 {
	levels, taken := append([]float64(nil), targets...), make([]float64, len(rises))
	for range 20000 {
		for i, rise := range rises {
			step := levels[i+1] - levels[i] + 2*taken[i]
			excess := (step - max(-rise, min(step, rise))) / 2
			levels[i], levels[i+1], taken[i] = levels[i]+excess-taken[i], levels[i+1]-excess+taken[i], excess
		}
	}
	return levels
}

func randomProfile(rng *rand.Rand) (targets, rises []float64) {
	targets = []float64{100 * rng.Float64()}
	for range 1 + rng.IntN(25) {
		targets, rises = append(targets, targets[len(rises)]+4*rng.NormFloat64()), append(rises, float64(rng.IntN(4))*rng.Float64())
	}
	return targets, rises
}

func TestLeastSquaresFindsTheNearestLevels(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 40 {
		targets, rises := randomProfile(rng)
		want := slowLeastSquares(targets, rises)
		for i, got := range leastSquares(targets, rises) {
			if math.Abs(got-want[i]) > 1e-6 {
				t.Fatalf("level %d is %v, want %v, for %v and the rises %v", i, got, want[i], targets, rises)
			}
		}
	}
}

func TestAFitKeepsItsRisesTiesAndFloors(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		targets, rises := randomProfile(rng)
		n := len(targets)
		g, floors, caps := grading{rises, map[int][]int{}}, make([]float64, n), make([]float64, n)
		for range rng.IntN(4) {
			i, j := rng.IntN(n), rng.IntN(n)
			g.tied[i], g.tied[j] = append(g.tied[i], j), append(g.tied[j], i)
		}
		for i := range n {
			floors[i], caps[i] = targets[i]+2-40*rng.Float64(), targets[i]-2+80*rng.Float64()
		}
		levels := g.fit(targets, floors, caps)
		for i, level := range levels {
			if level < floors[i] || i > 0 && math.Abs(level-levels[i-1]) > rises[i-1]+1e-9 {
				t.Fatalf("level %d of %v breaks the floors %v or the rises %v", i, levels, floors, rises)
			}
			for _, j := range g.tied[i] {
				if math.Abs(level-levels[j]) > 1e-9 {
					t.Fatalf("levels %d and %d of %v are tied", i, j, levels)
				}
			}
		}
	}
}
