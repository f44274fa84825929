package main

import "fmt"

// gradient picks one of a cube's corners, turned 45° so that none points along a cell's diagonal, where it would spend
// the range on rare peaks. Its length keeps the noise within ±1.
func (c corner) gradient() vector {
	const a, b = 1.1 / cellWidth, 0.7778 / cellWidth
	return vector{
		c.random.lookup([8]float32{a, -a, 0, 0, a, -a, 0, 0}),
		c.random.lookup([8]float32{0, 0, a, -a, 0, 0, a, -a}),
		c.random.lookup([8]float32{b, b, b, b, -b, -b, -b, -b}),
	}
}

// noise blends the ramps that the corners' gradients give.
func (c cell) noise(gradient func(corner) vector) float {
	return c.blend(func(at corner) []float { return []float{gradient(at).dot(at.offset)} })[0]
}

func octaveKernel() *kernel {
	k := newKernel("Octave", "adds gain × gradient noise to sum.")
	sum, p, l, gain := k.floats("sum"), k.points(), k.lattice(), k.uniform("gain")
	k.set(sum, l.locate(p).noise(corner.gradient).fma(gain, sum))
	return k
}

// The next four do Octave's work in steps, with the same roundings.

func (k *kernel) fixed() [3]bits {
	planes := k.planes("cells", "Cells", "uint32", batch, "x", "y", "z")
	return [3]bits{bits(planes["x"]), bits(planes["y"]), bits(planes["z"])}
}

func locateKernel() *kernel {
	k := newKernel("locate", "finds the points in a lattice, and widens lowest..highest to the numbers of their cells.")
	fixed, lowest, highest := k.fixed(), k.lanes("lowest"), k.lanes("highest")
	p, l := k.points(), k.lattice()
	at := l.locate(p)
	for axis := range fixed {
		k.store(fixed[axis].node, at.fixed[axis].node)
	}
	number := at.number()
	k.store(lowest.node, lowest.min(number).node)
	k.store(highest.node, highest.max(number).node)
	return k
}

func acrossCellsKernel() *kernel {
	k := newKernel("acrossCells", "is Octave for located points.")
	sum, at, gain := k.floats("sum"), newCell(k.fixed()), k.uniform("gain")
	k.set(sum, at.noise(corner.gradient).fma(gain, sum))
	return k
}

// gradients declares the gradients at the corners of one cell.
func (k *kernel) gradients(o op) func(corner) vector {
	p := k.declare(param{name: "gradients", goType: "*[8][3]float32", first: "&gradients[0][0]", element: "float32"})
	return func(c corner) (v vector) {
		i := c.side[0] + 2*c.side[1] + 4*c.side[2]
		for axis := range v {
			v[axis] = float{leaf(o, "float32", place{p, 4 * (3*i + axis), fmt.Sprintf("gradients[%d][%d]", i, axis)})}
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
	sum, at, gradients, gain := k.floats("sum"), newCell(k.fixed()), k.gradients(opUniform), k.uniform("gain")
	k.set(sum, at.noise(gradients).fma(gain, sum))
	return k
}

func slopeKernel() *kernel {
	k := newKernel("Slope", "is Octave that also adds steepness × the noise's gradient, per cell, to slope.")
	sum, slope, p, l := k.floats("sum"), k.vectors("slope"), k.points(), k.lattice()
	gain, steepness := k.uniform("gain"), k.uniform("steepness")
	at := l.locate(p)
	var easeSlope vector
	for axis := range easeSlope {
		easeSlope[axis] = at.offset[0][axis].mul(at.offset[1][axis]).times(0x1p-48).square().times(30. / cellWidth)
	}
	noise := at.reduce(func(c corner) []float {
		g := c.gradient()
		return []float{g[0], g[1], g[2], g.dot(c.offset)}
	}, func(axis int, near, far []float) []float {
		mixed := at.mixAll(axis, near, far)
		mixed[axis] = far[3].sub(near[3]).fma(easeSlope[axis], mixed[axis])
		return mixed
	})
	k.set(sum, noise[3].fma(gain, sum))
	k.setVector(slope, slope.addScaled(l.turnBack(vector(noise[:3])), steepness.times(cellWidth)))
	return k
}

func ridgeKernel() *kernel {
	k := newKernel("Ridge", `adds gain × weight × crests, which run where noise is 0, to sum. It then leaves in weight what the next
octave deserves: much on a crest and little in a valley.`)
	sum, weight, noise, gain := k.floats("sum"), k.floats("weight"), k.floats("noise"), k.uniform("gain")
	crest := noise.softAbs(0.008).line(-1.25, 1).max(num(0)).square()
	k.set(sum, crest.plus(-0.58).mul(weight).fma(gain, sum))
	k.set(weight, crest.mul(weight.line(0.85, 0.15)).line(1.15, 0.1).min(num(1)))
	return k
}

func billowKernel() *kernel {
	k := newKernel("Billow", "adds gain × rounded mounds, which meet where noise is 0, to sum.")
	sum, noise, gain := k.floats("sum"), k.floats("noise"), k.uniform("gain")
	k.set(sum, noise.softAbs(0.03).easeOut().plus(-0.365).fma(gain, sum))
	return k
}

func upKernel() *kernel {
	k := newKernel("Up", "sets up to the direction of (x × round, y × tall + lift, z × round).")
	up, p := k.vectors("up"), k.points()
	round, tall, lift := k.uniform("round"), k.uniform("tall"), k.uniform("lift")
	k.setVector(up, vector{p[0].narrow().mul(round), p[1].narrow().fma(tall, lift), p[2].narrow().mul(round)}.unit())
	return k
}

func warpKernel() *kernel {
	k := newKernel("Warp", "moves each point by the level part of push.")
	to := vector{k.wides("toX"), k.wides("toY"), k.wides("toZ")}
	p, push, up := k.points(), k.vectors("push"), k.vectors("up")
	for axis, shift := range push.level(up) {
		k.set(to[axis], p[axis].add(shift.wide()))
	}
	return k
}

func heightKernel() *kernel {
	k := newKernel("Height", "sets heights to amplitude × (sum × scale), easing the bracket into ±1.")
	heights, sum := k.wides("heights"), k.floats("sum")
	scale, amplitude := k.uniform("scale"), k.uniform("amplitude")
	// The curve has no level end, so no summit is cut flat.
	t := sum.mul(scale).clamp(-8, 8)
	eased := t.div(t.square().square().plus(1).sqrt().sqrt())
	k.set(heights, eased.mul(amplitude).wide())
	return k
}
