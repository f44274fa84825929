package exact

import "math"

// Degree is one degree in radians.
const Degree = math.Pi / 180

// Taylor coefficients in x², highest power first.
var (
	sinSeries  = [...]float64{1. / 355687428096000, -1. / 1307674368000, 1. / 6227020800, -1. / 39916800, 1. / 362880, -1. / 5040, 1. / 120, -1. / 6, 1}
	cosSeries  = [...]float64{1. / 20922789888000, -1. / 87178291200, 1. / 479001600, -1. / 3628800, 1. / 40320, -1. / 720, 1. / 24, -1. / 2, 1}
	atanSeries = []float64{1. / 13, -1. / 11, 1. / 9, -1. / 7, 1. / 5, -1. / 3, 1}
)

// atanOfEighths[k] is atan(k/8).
var atanOfEighths = [9]float64{
	0, 0.12435499454676144, 0.24497866312686414, 0.35877067027057225, 0.4636476090008061,
	0.5585993153435624, 0.6435011087932844, 0.7188299996216245, math.Pi / 4,
}

func horner(series []float64, x float64) float64 {
	sum := series[0]
	for _, c := range series[1:] {
		sum = float64(sum*x) + c
	}
	return sum
}

// SinCosDegrees returns the sine and cosine of an angle in degrees. They are odd and even to the bit, and exact at
// multiples of 90°.
func SinCosDegrees(angle float64) (sin, cos float64) {
	quarter := math.RoundToEven(angle / 90)
	x := (angle - float64(quarter*90)) * Degree
	sin, cos = sinSeries[0], cosSeries[0]
	for k, square := 1, x*x; k < len(sinSeries); k++ { // interleaved, so that the two chains hide each other's latency
		sin, cos = float64(sin*square)+sinSeries[k], float64(cos*square)+cosSeries[k]
	}
	sin = float64(x * sin)
	switch int64(quarter) & 3 {
	case 1:
		return cos, 0 - sin
	case 2:
		return 0 - sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

// SinCos is SinCosDegrees for an angle in radians.
func SinCos(angle float64) (sin, cos float64) { return SinCosDegrees(angle / Degree) }

// Atan2 returns the angle of (x, y) in radians, within −π..π, and 0 at the origin.
func Atan2(y, x float64) float64 {
	ax, ay := math.Abs(x), math.Abs(y)
	var angle float64
	switch {
	case ay > ax:
		angle = math.Pi/2 - atanUnit(ax/ay)
	case ax > 0:
		angle = atanUnit(ay / ax)
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}

// atanUnit returns the arctangent of t in 0..1. Subtracting the nearest tabulated angle reduces the argument of the
// series to at most 1/16.
func atanUnit(t float64) float64 {
	base := 0.0
	if t > 1./16 {
		k := int(float64(t*8) + 0.5)
		nearest := float64(float64(k) * 0.125)
		base, t = atanOfEighths[k], (t-nearest)/(1+float64(t*nearest))
	}
	return base + float64(t*horner(atanSeries, t*t))
}

// Asin returns the arcsine in radians, and treats x beyond ±1 as ±1.
func Asin(x float64) float64 {
	if q := float64(x * x); q < 1./1024 {
		sum := 15./336 + float64(q*(105./3456))
		sum = 3./40 + float64(q*sum)
		sum = 1./6 + float64(q*sum)
		return x + float64(x*q*sum)
	}
	x = Clamp(x, -1, 1)
	return Atan2(x, math.Sqrt((1-x)*(1+x)))
}
