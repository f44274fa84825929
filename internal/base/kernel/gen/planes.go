package main

// These kernels work on float64 planes, and round each product as the scalar code of package exact does.

func addScaledKernel() *kernel {
	k := newUnpaddedKernel("AddScaled", "adds a × factor to sum.")
	sum, a, factor := k.float64s("sum"), k.float64s("a"), k.uniform64("factor")
	k.set(sum, sum.add(a.mul(factor)))
	return k
}

func addProductKernel() *kernel {
	k := newUnpaddedKernel("AddProduct", "adds a × b to sum.")
	sum, a, b := k.float64s("sum"), k.float64s("a"), k.float64s("b")
	k.set(sum, sum.add(a.mul(b)))
	return k
}

func transferKernel() *kernel {
	k := newUnpaddedKernel("Transfer", "adds amount to target, and takes it from source, which rounding never leaves below 0.")
	target, source, amount := k.float64s("target"), k.float64s("source"), k.float64s("amount")
	k.set(target, target.add(amount))
	k.set(source, ifLess(amount, source, source.sub(amount), num(0)))
	return k
}

func divideKernel() *kernel {
	k := newUnpaddedKernel("Divide", "divides a by b.")
	a, b := k.float64s("a"), k.float64s("b")
	k.set(a, a.div(b))
	return k
}

func clampKernel() *kernel {
	k := newUnpaddedKernel("Clamp", "clamps a to low..high.")
	a, low, high := k.float64s("a"), k.uniform64("low"), k.uniform64("high")
	k.set(a, a.clampKeepingZero(low, high))
	return k
}

func productKernel() *kernel {
	k := newUnpaddedKernel("Product", "sets dst to the product of a, b and a factor.")
	dst, a, b, factor := k.float64s("dst"), k.float64s("a"), k.float64s("b"), k.uniform64("factor")
	k.set(dst, a.mul(b).mul(factor))
	return k
}
