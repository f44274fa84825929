package main

import "math"

// These functions are for float64 values. Where package exact or terrain.Vec has the same one, they round as it does.

// round64 gives the nearest whole number, the even one of two, for sizes below 2⁵¹.
func (a float) round64() float { return a.plus(0x1.8p52).plus(-0x1.8p52) }

// roundToInt32 is round64 as an int32.
func (a float) roundToInt32() bits { return a.plus(0x1.8p52).lowWord() }

func (a float) floor64() float {
	nearest := a.round64()
	return ifLess(a, nearest, nearest.plus(-1), nearest)
}

// clampKeepingZero is a clamp that keeps the sign of a zero on every processor.
func (a float) clampKeepingZero(low, high float) float {
	return ifLess(high, a, high, ifLess(a, low, low, a))
}

func (a float) smoothstep64() float {
	t := a.clamp(0, 1)
	return t.square().mul(num(3).sub(t.add(t)))
}

func mix64(a, b, t float) float { return a.add(b.sub(a).mul(t)) }

func (a vector) dot64(b vector) float {
	return a[0].mul(b[0]).add(a[1].mul(b[1])).add(a[2].mul(b[2]))
}

func (a float) abs64() float { return a.max(num(0).sub(a)) }

func hypot(x, y float) float { return x.fma(x, y.square()).sqrt() }

// sinCosOfSmallAngle takes radians within ±π/4.
func sinCosOfSmallAngle(x float) (sin, cos float) {
	const terms = 9
	square := x.square()
	series := func(firstPower int) (sum float) {
		for k := terms - 1; k >= 0; k-- {
			factorial := 1.0
			for n := 2; n <= 2*k+firstPower; n++ {
				factorial *= float64(n)
			}
			if term := num(float64(1-2*(k%2)) / factorial); k == terms-1 {
				sum = term
			} else {
				sum = sum.mul(square).add(term)
			}
		}
		return sum
	}
	return x.mul(series(1)), series(0)
}

// atan2 is good to a few units in the last place, and 0 at the origin.
func atan2(y, x float) float {
	ax, ay := x.abs64(), y.abs64()
	low, high := ax.min(ay), ax.max(ay)
	// Past 22.5° the angle is taken from the diagonal, which leaves little for the polynomial.
	limit := high.times(math.Sqrt2 - 1)
	t := ifLess(limit, low, low.sub(high), low).div(ifLess(limit, low, low.add(high), high).max(num(1e-300)))
	q := t.square()
	series := q.polynomial(0.022748017702417335, -0.04483151242111318, 0.05736276504305233, -0.06649604617089785, 0.07691054298962265,
		-0.09090852509603123, 0.11111109635062964, -0.14285714266073962, 0.19999999999898274, -0.3333333333333325)
	return unfolded(t.mul(q).fma(series, t).add(ifLess(limit, low, num(math.Pi/4), num(0))), y, x, ay, ax)
}

// roughAtan2 is good to a thousandth of a degree, by Hastings's polynomial, and 0 at the origin.
func roughAtan2(y, x float) float {
	ax, ay := x.abs64(), y.abs64()
	t := ax.min(ay).div(ax.max(ay).max(num(1e-300)))
	return unfolded(t.mul(t.square().polynomial(0.0208351, -0.085133, 0.180141, -0.3302995, 0.999866)), y, x, ay, ax)
}

// unfolded turns the angle from the nearer axis into the angle of (x, y), whose sizes are ax and ay.
func unfolded(angle, y, x, ay, ax float) float {
	angle = ifLess(ax, ay, num(math.Pi/2).sub(angle), angle)
	angle = ifLess(x, num(0), num(math.Pi).sub(angle), angle)
	return ifLess(y, num(0), num(0).sub(angle), angle)
}
