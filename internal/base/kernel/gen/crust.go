package main

import "fmt"

// These kernels serve package tectonics.

func unwarpKernel() *kernel {
	k := newKernel("Unwarp", `sets coordinates to middle + scale × along / √(normalWeight × normal² + alongWeight × along²): where points lie along
one axis of a cube face's warped grid.`)
	coordinates, along, normal := k.float64s("coordinates"), k.float64s("along"), k.float64s("normal")
	middle, scale := k.uniform64("middle"), k.uniform64("scale")
	normalWeight, alongWeight := k.uniform64("normalWeight"), k.uniform64("alongWeight")
	k.set(coordinates, middle.add(scale.mul(along).div(normalWeight.mul(normal).mul(normal).add(alongWeight.mul(along).mul(along)).sqrt())))
	return k
}

func bSplineKernel() *kernel {
	k := newKernel("BSpline", `sets values to one patch of a uniform bicubic B-spline. Its control points are row by row, and the second of
the second row is at (column, row).`)
	values, x, y := k.float64s("values"), k.float64s("x"), k.float64s("y")
	controls := k.declare(param{name: "controls", goType: "*[16]float64", first: "&controls[0]", element: "float64"})
	weights := func(t float) [4]float {
		u := num(1).sub(t)
		first, last := u.square().mul(u).times(1.0/6), t.square().mul(t).times(1.0/6)
		return [4]float{first, num(2.0 / 3).sub(t.square()).add(last.times(3)), num(2.0 / 3).sub(u.square()).add(first.times(3)), last}
	}
	across, down := weights(x.sub(k.uniform64("column"))), weights(y.sub(k.uniform64("row")))
	var sum float
	for row, weight := range down {
		term := func(column int) float {
			i := 4*row + column
			return across[column].mul(float{leaf(opUniform, "float64", address{controls, 8 * i, fmt.Sprintf("controls[%d]", i)})})
		}
		if part := weight.mul(term(0).add(term(1)).add(term(2).add(term(3)))); row == 0 {
			sum = part
		} else {
			sum = sum.add(part)
		}
	}
	k.set(values, sum)
	return k
}

func expandKernel() *kernel {
	k := newKernel("Expand", "replaces a with a × (|a| + linear) × scale.")
	a := k.float64s("a")
	k.set(a, a.mul(a.abs64().add(k.uniform64("linear"))).mul(k.uniform64("scale")))
	return k
}

func rampKernel() *kernel {
	k := newKernel("Ramp", "multiplies product by smoothstep((a − start) × steepness).")
	product, a := k.float32s("product"), k.float64s("a")
	k.set(product, product.mul(a.sub(k.uniform64("start")).mul(k.uniform64("steepness")).smoothstep64().toFloat32()))
	return k
}

func addDetailKernel() *kernel {
	k := newUnpaddedKernel("AddDetail", `works out h = mean + amplitude × detail. It sets heights to h put through a HeightScale, and land to
smoothstep(h / (shore + amplitude / 2)).`)
	heights, land := k.float64s("heights"), k.float64s("land")
	mean, amplitude, detail := k.float64s("mean"), k.float64s("amplitude"), k.float64s("detail")
	s := k.uniformStruct("scale", "HeightScale", "float64", "Datum", "Knee", "Lowland", "Highland", "Shallows", "Deeps")
	h := mean.add(amplitude.mul(detail))
	near := s["Knee"].mul(h).div(s["Knee"].add(h.abs64()))
	nearScale, farScale := ifLess(h, num(0), s["Shallows"], s["Lowland"]), ifLess(h, num(0), s["Deeps"], s["Highland"])
	k.set(heights, s["Datum"].add(near.mul(nearScale).add(h.sub(near).mul(farScale))))
	k.set(land, h.div(k.uniform64("shore").add(amplitude.times(0.5))).smoothstep64())
	return k
}
