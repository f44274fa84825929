package main

// These kernels work on float64 planes, and round each product as the scalar code of package exact does.

// roundWide gives the nearest whole number, the even one of two, for sizes below 2⁵¹.
func (a float) roundWide() float { return a.plus(0x1.8p52).plus(-0x1.8p52) }

// nearestWord is roundWide as an int32.
func (a float) nearestWord() bits { return a.plus(0x1.8p52).lowWord() }

func (a float) floorWide() float {
	nearest := a.roundWide()
	return ifLess(a, nearest, nearest.plus(-1), nearest)
}

// within is clamp that keeps the sign of a zero on every processor.
func (a float) within(low, high float) float { return ifLess(high, a, high, ifLess(a, low, low, a)) }

func (a float) smoothWide() float {
	t := a.clamp(0, 1)
	return t.square().mul(num(3).sub(t.add(t)))
}

func mixWide(a, b, t float) float { return a.add(b.sub(a).mul(t)) }

func (a vector) sub(b vector) vector { return vector{a[0].sub(b[0]), a[1].sub(b[1]), a[2].sub(b[2])} }
func (a vector) dotWide(b vector) float {
	return a[0].mul(b[0]).add(a[1].mul(b[1])).add(a[2].mul(b[2]))
}

func (k *kernel) wideUniforms(name string) vector {
	return vector{k.wideUniform(name + "X"), k.wideUniform(name + "Y"), k.wideUniform(name + "Z")}
}

func addScaledKernel() *kernel {
	k := newTidyKernel("AddScaled", "adds a × factor to sum.")
	sum, a, factor := k.wides("sum"), k.wides("a"), k.wideUniform("factor")
	k.set(sum, sum.add(a.mul(factor)))
	return k
}

func addProductKernel() *kernel {
	k := newTidyKernel("AddProduct", "adds a × b to sum.")
	sum, a, b := k.wides("sum"), k.wides("a"), k.wides("b")
	k.set(sum, sum.add(a.mul(b)))
	return k
}

func divideKernel() *kernel {
	k := newTidyKernel("Divide", "divides a by b.")
	a, b := k.wides("a"), k.wides("b")
	k.set(a, a.div(b))
	return k
}

func clampKernel() *kernel {
	k := newTidyKernel("Clamp", "holds a within low..high.")
	a, low, high := k.wides("a"), k.wideUniform("low"), k.wideUniform("high")
	k.set(a, a.within(low, high))
	return k
}
