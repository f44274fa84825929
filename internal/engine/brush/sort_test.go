package brush

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSortingByRankAgreesWithComparing(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{0, 63, 64, 1000} {
		var list []*Primitive
		for serial := range uint64(n) {
			priorities := []float64{0, math.Copysign(0, -1), float64(r.IntN(40) - 20), r.NormFloat64(), -math.MaxFloat64, math.MaxFloat64}
			p := &Primitive{order: order{r.IntN(9) == 0, priorities[r.IntN(len(priorities))], []string{"", "a", "b"}[r.IntN(3)], serial}}
			list = append(list, p)
			if r.IntN(3) == 0 {
				list = append(list, list[r.IntN(len(list))])
			}
		}
		want := slices.SortedFunc(slices.Values(list), comparePrimitives)
		if sortPrimitives(list); !slices.Equal(list, want) {
			t.Errorf("%d primitives come out in another order", n)
		}
	}
}
