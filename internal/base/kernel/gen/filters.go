package main

func slideKernel() *kernel {
	k := newKernel("Slide", `sets to to the heights here, after trading material with the neighbours ahead and behind wherever
they differ by more than limit. Each in is 1 for a sample that takes part, and otherwise 0.`)
	to, here, in := k.floats("to"), k.floats("here"), k.floats("in")
	ahead, inAhead := k.floats("ahead"), k.floats("inAhead")
	behind, inBehind := k.floats("behind"), k.floats("inBehind")
	limit := k.uniform("limit")
	excess := func(neighbour, in float) float {
		rise := neighbour.sub(here)
		return rise.sub(rise.min(limit).max(limit.times(-1))).mul(in)
	}
	// At a half, neighbours would swap heights for ever.
	k.set(to, excess(ahead, inAhead).add(excess(behind, inBehind)).mul(in).fma(num(0.375), here))
	return k
}

func combineKernel() *kernel {
	k := newKernel("Combine", "sets to to a + b × factor, held within low..high.")
	to, a, b, factor, low, high := k.floats("to"), k.floats("a"), k.floats("b"), k.uniform("factor"), k.uniform("low"), k.uniform("high")
	k.set(to, b.fma(factor, a).max(low).min(high))
	return k
}

func dropletKernel() *kernel {
	k := newKernel("Roll", `settles the step that each droplet has just made, and chooses its next. Heights are in metres, and sediment
in metres on one sample. most is how much a droplet may move for each metre that it drops or climbs.`)
	d := k.planes("d", "Droplets", "float32", 64, "Here", "Right", "Below", "Diagonal", "Veer", "Wet", "X", "Y", "Bias", "Speed", "Water",
		"Age", "Sediment", "HeadingX", "HeadingY", "Height", "Amount", "Move", "Phase")
	inertia, gravity, retention := k.uniform("inertia"), k.uniform("gravity"), k.uniform("retention")
	capacity, least, most := k.uniform("capacity"), k.uniform("least"), k.uniform("most")
	erosion, deposition := k.uniform("erosion"), k.uniform("deposition")
	lifetime, wetting, stride := k.uniform("lifetime"), k.uniform("wetting"), k.uniform("stride")

	top, bottom := mix(d["Here"], d["Right"], d["X"]), mix(d["Below"], d["Diagonal"], d["X"])
	height := mix(top, bottom, d["Y"])
	drop := d["Height"].sub(height).clamp(-2e6, 2e6).mul(d["Age"].min(num(1))) // the bound stops a runaway
	k.set(d["Height"], height)

	// A droplet carries more in a bed that many have taken, which deepens trunks below their branches, and less in the
	// last quarter of its life, which spreads its load into a fan.
	current := d["Wet"].mul(wetting).sqrt().plus(0.2)
	vigour := lifetime.sub(d["Age"]).plus(1).div(lifetime.line(0.25, 1)).min(num(1))
	room := drop.mul(d["Speed"]).mul(capacity).mul(current).max(least).mul(d["Water"]).mul(vigour).sub(d["Sediment"])
	taken := room.max(num(0)).mul(erosion).min(drop.max(num(0)).mul(most))
	dropped := room.times(-1).max(num(0)).mul(deposition).min(drop.abs().mul(most))
	k.set(d["Sediment"], d["Sediment"].add(taken).sub(dropped))
	const settling = 0.7 // the rest is silt, and washes away
	k.set(d["Amount"], dropped.times(settling).sub(taken))

	const drag = 0.25
	k.set(d["Speed"], drop.mul(gravity).fma(num(drag), d["Speed"].square()).max(num(0)).times(1-drag).sqrt())
	k.set(d["Water"], d["Water"].mul(retention))
	k.set(d["Age"], d["Age"].plus(1))

	unit := func(x, y float) (float, float) {
		scale := num(1).div(x.fma(x, y.square()).plus(tiny).sqrt())
		return x.mul(scale), y.mul(scale)
	}
	downX, downY := mix(d["Here"].sub(d["Right"]), d["Below"].sub(d["Diagonal"]), d["Y"]), top.sub(bottom)
	veer := d["Veer"].fma(num(1./64), d["Bias"])
	downX, downY = unit(downX.sub(downY.mul(veer)), downX.fma(veer, downY))
	// Even with full inertia a droplet has to set off somewhere.
	keep := inertia.mul(d["Age"].min(num(1)))
	headingX, headingY := unit(mix(downX, d["HeadingX"], keep), mix(downY, d["HeadingY"], keep))
	k.set(d["HeadingX"], headingX)
	k.set(d["HeadingY"], headingY)

	quarter := func(f float) float { return f.line(4, -0.5).round().clamp(0, 3) }
	k.set(d["Phase"], quarter(d["Y"]).fma(num(4), quarter(d["X"])))
	const pace = 1.25 // samples a step
	x, y := headingX.fma(num(pace), d["X"]), headingY.fma(num(pace), d["Y"])
	columns, rows := x.plus(-0.5).round(), y.plus(-0.5).round()
	k.set(d["X"], x.sub(columns))
	k.set(d["Y"], y.sub(rows))
	k.set(d["Move"], rows.fma(stride, columns))
	return k
}
