package main

// These kernels work on float64 planes, and round each product as the scalar code of package exact does.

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
