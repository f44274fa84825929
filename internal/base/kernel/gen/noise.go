package main

import "fmt"

// gradient picks one of a cube's corners, turned 45° so that none points along a cell's diagonal, where it would cause
// rare high peaks and so waste the range. Its length keeps the noise within ±1.
func (c corner) gradient() vector {
	const a, b = 1.1 / cellWidth, 0.7778 / cellWidth
	return vector{
		c.random.lookup([8]float32{a, -a, 0, 0, a, -a, 0, 0}),
		c.random.lookup([8]float32{0, 0, a, -a, 0, 0, a, -a}),
		c.random.lookup([8]float32{b, b, b, b, -b, -b, -b, -b}),
	}
}

// noise is Perlin's gradient noise: it interpolates gradient · offset over the corners.
func (c cell) noise(gradient func(corner) vector) float {
	return c.blend(func(at corner) []float { return []float{gradient(at).dot(at.offset)} })[0]
}

func octaveKernel() *kernel {
	k := newKernel("Octave", "adds gain × gradient noise to sum.")
	sum, p, l, gain := k.float32s("sum"), k.points(), k.lattice(), k.uniform("gain")
	k.set(sum, l.locate(p).noise(corner.gradient).fma(gain, sum))
	return k
}

// The next four kernels do Octave's work in steps, with the same roundings, for Cells.Octave.

func (k *kernel) fixed() [3]bits {
	planes := k.planeStruct("cells", "Cells", "uint32", batch, "x", "y", "z")
	return [3]bits{bits(planes["x"]), bits(planes["y"]), bits(planes["z"])}
}

func locateKernel() *kernel {
	k := newKernel("locate", "finds the points in a lattice, and widens lowest..highest to the ids of their cells.")
	fixed, lowest, highest := k.fixed(), k.lanes("lowest"), k.lanes("highest")
	p, l := k.points(), k.lattice()
	at := l.locate(p)
	for axis := range fixed {
		k.store(fixed[axis].node, at.fixed[axis].node)
	}
	id := at.id()
	k.store(lowest.node, lowest.min(id).node)
	k.store(highest.node, highest.max(id).node)
	return k
}

func acrossCellsKernel() *kernel {
	k := newKernel("acrossCells", "is Octave for located points.")
	sum, at, gain := k.float32s("sum"), newCell(k.fixed()), k.uniform("gain")
	k.set(sum, at.noise(corner.gradient).fma(gain, sum))
	return k
}

// gradients declares the gradients at the corners of one cell.
func (k *kernel) gradients(o op) func(corner) vector {
	p := k.declare(param{name: "gradients", goType: "*[8][3]float32", first: "&gradients[0][0]", element: "float32"})
	return func(c corner) (v vector) {
		i := c.side[0] + 2*c.side[1] + 4*c.side[2]
		for axis := range v {
			v[axis] = float{leaf(o, "float32", address{p, 4 * (3*i + axis), fmt.Sprintf("gradients[%d][%d]", i, axis)})}
		}
		return v
	}
}

// cornersKernel gives the gradients of one located point's cell, so it has only a scalar form.
func cornersKernel() *kernel {
	k := newKernel("corners", "")
	gradients, at := k.gradients(opLoad), newCell(k.fixed())
	at.blend(func(c corner) []float {
		k.setVector(gradients(c), c.gradient())
		return nil
	})
	return k
}

func withinCellKernel() *kernel {
	k := newKernel("withinCell", "is acrossCells for points that share a cell.")
	sum, at, gradients, gain := k.float32s("sum"), newCell(k.fixed()), k.gradients(opUniform), k.uniform("gain")
	k.set(sum, at.noise(gradients).fma(gain, sum))
	return k
}

func octaveGradientKernel() *kernel {
	k := newKernel("OctaveGradient", "is Octave that also adds steepness × the noise's gradient, per cell, to slope.")
	sum, slope, p, l := k.float32s("sum"), k.vectors("slope"), k.points(), k.lattice()
	gain, steepness := k.uniform("gain"), k.uniform("steepness")
	at := l.locate(p)
	var fadeSlope vector
	for axis := range fadeSlope {
		fadeSlope[axis] = at.offset[0][axis].mul(at.offset[1][axis]).times(0x1p-48).square().times(30. / cellWidth)
	}
	noise := at.reduce(func(c corner) []float {
		g := c.gradient()
		return []float{g[0], g[1], g[2], g.dot(c.offset)}
	}, func(axis int, near, far []float) []float {
		mixed := at.mixAll(axis, near, far)
		mixed[axis] = far[3].sub(near[3]).fma(fadeSlope[axis], mixed[axis])
		return mixed
	})
	k.set(sum, noise[3].fma(gain, sum))
	k.setVector(slope, slope.addScaled(l.fromLattice(vector(noise[:3])), steepness.times(cellWidth)))
	return k
}

func ridgeKernel() *kernel {
	k := newKernel("Ridge", `adds one octave of a ridged multifractal: with crest = (1 − 1.25 |noise|)², it adds gain × weight × (crest − 0.58)
to sum. It then sets weight for the next octave: near 1 on a crest, and 0.1 in a valley.`)
	sum, weight, noise, gain := k.float32s("sum"), k.float32s("weight"), k.float32s("noise"), k.uniform("gain")
	crest := noise.softAbs(0.008).linear(-1.25, 1).max(num(0)).square()
	k.set(sum, crest.plus(-0.58).mul(weight).fma(gain, sum))
	k.set(weight, crest.mul(weight.linear(0.85, 0.15)).linear(1.15, 0.1).min(num(1)))
	return k
}

func billowKernel() *kernel {
	k := newKernel("Billow", "adds one octave of billow noise to sum: gain × (|noise|, eased out and less its mean).")
	sum, noise, gain := k.float32s("sum"), k.float32s("noise"), k.uniform("gain")
	k.set(sum, noise.softAbs(0.03).easeOut().plus(-0.365).fma(gain, sum))
	return k
}

func verticalKernel() *kernel {
	k := newKernel("Vertical", "sets up to the unit vector along (x × scaleXZ, y × scaleY + offsetY, z × scaleXZ).")
	up, p := k.vectors("up"), k.points()
	scaleXZ, scaleY, offsetY := k.uniform("scaleXZ"), k.uniform("scaleY"), k.uniform("offsetY")
	k.setVector(up, vector{p[0].toFloat32().mul(scaleXZ), p[1].toFloat32().fma(scaleY, offsetY), p[2].toFloat32().mul(scaleXZ)}.unit())
	return k
}

func domainWarpKernel() *kernel {
	k := newKernel("DomainWarp", "sets to to each point plus the part of displacement that is perpendicular to up.")
	to := vector{k.float64s("toX"), k.float64s("toY"), k.float64s("toZ")}
	p, displacement, up := k.points(), k.vectors("displacement"), k.vectors("up")
	for axis, shift := range displacement.horizontal(up) {
		k.set(to[axis], p[axis].add(shift.toFloat64()))
	}
	return k
}

func softClampKernel() *kernel {
	k := newKernel("SoftClamp", "sets heights to amplitude × t / ⁴√(1 + t⁴), for t = sum × scale. That stays within ±amplitude.")
	heights, sum := k.float64s("heights"), k.float32s("sum")
	scale, amplitude := k.uniform("scale"), k.uniform("amplitude")
	// The curve only approaches ±1, so summits are not cut flat.
	t := sum.mul(scale).clamp(-8, 8)
	eased := t.div(t.square().square().plus(1).sqrt().sqrt())
	k.set(heights, eased.mul(amplitude).toFloat64())
	return k
}
