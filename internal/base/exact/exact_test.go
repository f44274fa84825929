package exact

import (
	"cmp"
	"math"
	"testing"
)

func TestSortKeysSortAsTheirNumbersDo(t *testing.T) {
	numbers := []float64{math.Inf(-1), -1e30, -1, -1e-40, math.Copysign(0, -1), 0, 1e-40, 0.5, 1, 1e30, math.Inf(1)}
	for _, a := range numbers {
		for _, b := range numbers {
			want := cmp.Compare(a, b)
			if cmp.Compare(SortKey(a), SortKey(b)) != want || cmp.Compare(SortKey32(float32(a)), SortKey32(float32(b))) != want {
				t.Errorf("the keys of %v and %v are in another order", a, b)
			}
		}
	}
}
