package main

// These kernels look a climate up at points.

// halfTurns is atan2(y, x) / π within 1e-5. It has no step: the polynomial is ¼ at 1. It is finite whatever it is given.
func halfTurns(y, x float) float {
	const a1, a3, a5, a7 = 0.318267, -0.105139, 0.057347, -0.027107
	const a9 = 0.25 - a1 - a3 - a5 - a7
	ay, ax := ifLess(y, num(0), y.times(-1), y), ifLess(x, num(0), x.times(-1), x)
	t := ifLess(ax, ay, ax, ay).div(ifLess(ax, ay, ay, ax))
	t = ifLess(t, num(2), t, num(0))
	square := t.square()
	angle := t.mul(square.mul(square.mul(square.mul(square.times(a9).plus(a7)).plus(a5)).plus(a3)).plus(a1))
	angle = ifLess(ax, ay, num(0.5).sub(angle), angle)
	angle = ifLess(x, num(0), num(1).sub(angle), angle)
	return ifLess(y, num(0), angle.times(-1), angle)
}

func mapPositionKernel() *kernel {
	k := newUnpaddedKernel("MapPosition", `gives each point's longitude in half turns, from 0 at −180° to 2, and its latitude in half turns, from 0 at the
north pole to 1.`)
	u, v, p := k.float64s("u"), k.float64s("v"), k.points()
	k.set(u, halfTurns(p[0], p[2]).plus(1))
	k.set(v, num(0.5).sub(halfTurns(p[1], p[0].square().add(p[2].square()).sqrt())))
	return k
}

func biquadraticKernel() *kernel {
	k := newUnpaddedKernel("Biquadratic", "replaces each u with a polynomial of x = u × scale − left and y = v × scale − top.")
	u, v := k.float64s("u"), k.float64s("v")
	terms := k.uniformStruct("terms", "Terms", "float64", "One", "X", "XX", "Y", "XY", "XXY", "YY", "XYY", "XXYY")
	scale, left, top := k.uniform64("scale"), k.uniform64("left"), k.uniform64("top")
	x, y := u.mul(scale).sub(left), v.mul(scale).sub(top)
	row := func(a, b, c string) float { return terms[a].add(x.mul(terms[b].add(x.mul(terms[c])))) }
	k.set(u, row("One", "X", "XX").add(y.mul(row("Y", "XY", "XXY").add(y.mul(row("YY", "XYY", "XXYY"))))))
	return k
}
