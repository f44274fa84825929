package exact

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestTrigonometryAgreesWithTheStandardLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		x, y := 2*random.Float64()-1, math.Ldexp(2*random.Float64()-1, random.IntN(40)-20)
		sin, cos := SinCos(4 * x)
		for name, pair := range map[string][2]float64{
			"sin": {sin, math.Sin(4 * x)}, "cos": {cos, math.Cos(4 * x)}, "atan2": {Atan2(y, x), math.Atan2(y, x)},
			"asin": {math.Sin(Asin(x)), x}, "hypot": {Hypot(x, y) / math.Hypot(x, y), 1},
		} {
			if !(math.Abs(pair[0]-pair[1]) < 2e-15) {
				t.Fatalf("%s of %v, %v is %v, want %v", name, x, y, pair[0], pair[1])
			}
		}
	}
}

func TestDegreesAreExactAtRightAnglesAndSymmetric(t *testing.T) {
	for angle, want := range map[float64][2]float64{0: {0, 1}, 90: {1, 0}, 180: {0, -1}, -90: {-1, 0}, 720: {0, 1}} {
		if sin, cos := SinCosDegrees(angle); sin != want[0] || cos != want[1] {
			t.Errorf("%v° gives %v, %v", angle, sin, cos)
		}
	}
	for angle := 0.0; angle < 400; angle += 0.125 {
		sin, cos := SinCosDegrees(angle)
		if backSin, backCos := SinCosDegrees(-angle); backSin != -sin || backCos != cos {
			t.Fatalf("%v° and its negative disagree", angle)
		}
	}
}
