package exact

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestPowersAndLogarithmsMatchTheStandardLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10000 {
		x, power := 60*random.Float64()-30, 8*random.Float64()-4
		base := math.Exp(x)
		if math.Abs(Exp(x)/base-1) > 1e-13 || math.Abs(Log2(base)-math.Log2(base)) > 1e-13 || math.Abs(Pow(base, power)/math.Pow(base, power)-1) > 1e-12 {
			t.Fatalf("at %v and %v: Exp %v, Log2 %v, Pow %v", x, power, Exp(x), Log2(base), Pow(base, power))
		}
	}
	if Pow(0, 2) != 0 || Pow(0, 0) != 1 || Log2(8) != 3 || Exp(0) != 1 || !math.IsInf(Exp(1e9), 1) {
		t.Error("a special value is wrong")
	}
}
