package main

// This file is the functions built from the operations of language.go. Most serve both precisions; float64.go has the
// variants that only suit float64.

// tiny keeps a divisor above zero.
const tiny = 1e-12

func (a float) plus(b float64) float            { return a.add(num(b)) }
func (a float) times(b float64) float           { return a.mul(num(b)) }
func (a float) linear(slope, at0 float64) float { return a.fma(num(slope), num(at0)) }
func (a float) abs() float                      { return a.bits().and(word(1<<31 - 1)).float() }
func (a float) clamp(low, high float64) float   { return a.max(num(low)).min(num(high)) }
func (a float) square() float                   { return a.mul(a) }

// softAbs is √(a² + width²): abs with its corner rounded.
func (a float) softAbs(width float64) float { return a.fma(a, num(width*width)).sqrt() }

// flipSign negates a where b is negative.
func (a float) flipSign(b float) float { return a.bits().xor(b.bits().and(word(1 << 31))).float() }

// smoothstep is 3t² − 2t³, for t = a clamped to 0..1.
func (a float) smoothstep() float {
	t := a.clamp(0, 1)
	return t.square().mul(t.linear(-2, 3))
}

// easeOut is t(2 − t), for t = min(a, 1).
func (a float) easeOut() float {
	t := a.min(num(1))
	return t.mul(num(2).sub(t))
}

// polynomial uses Horner's rule, and takes its coefficients highest power first.
func (a float) polynomial(coefficients ...float64) float {
	sum := num(coefficients[0])
	for _, c := range coefficients[1:] {
		sum = sum.fma(a, num(c))
	}
	return sum
}

func mix(a, b, t float) float { return b.sub(a).fma(t, a) }

// smoothMax is the quadratic smooth maximum. It differs from max where a and b are within width of each other.
func smoothMax(a, b, width float) float {
	near := width.sub(a.sub(b).abs()).max(num(0))
	return near.square().div(width).fma(num(0.25), a.max(b))
}

// round gives the nearest whole number.
func (a float) round() float { return a.plus(0x1.8p23).plus(-0x1.8p23) }

// cosTurns is the cosine of an angle in turns, to within 0.0003.
func (a float) cosTurns() float {
	t := a.sub(a.round()).abs().linear(-4, 1)
	return t.mul(t.square().polynomial(0.0703125, -0.640625, 1.5703125))
}

// A vector is a 3D vector for each point.
type vector [3]float

func (a vector) dot(b vector) float   { return a[2].fma(b[2], a[1].fma(b[1], a[0].mul(b[0]))) }
func (a vector) scale(s float) vector { return vector{a[0].mul(s), a[1].mul(s), a[2].mul(s)} }
func (a vector) length() float        { return a.dot(a).plus(tiny).sqrt() }
func (a vector) unit() vector         { return a.scale(num(1).div(a.length())) }

// addScaled returns a + b×s.
func (a vector) addScaled(b vector, s float) vector {
	return vector{b[0].fma(s, a[0]), b[1].fma(s, a[1]), b[2].fma(s, a[2])}
}

func (a vector) cross(b vector) (c vector) {
	for i := range c {
		j, k := (i+1)%3, (i+2)%3
		c[i] = a[j].mul(b[k]).sub(a[k].mul(b[j]))
	}
	return c
}

// horizontal removes the part of a that lies along the unit vector up.
func (a vector) horizontal(up vector) vector { return a.addScaled(up, a.dot(up).times(-1)) }

func (a vector) sub(b vector) vector { return vector{a[0].sub(b[0]), a[1].sub(b[1]), a[2].sub(b[2])} }
