package main

func thermalErosionKernel() *kernel {
	k := newKernel("ThermalErosion", `is one step of thermal erosion along one axis of a grid. Where a neighbour, ahead or behind, differs from here
by more than talus metres, 0.375 of the excess moves downhill. The new heights go to to. Each mask is 1 for a sample
that takes part, and otherwise 0.`)
	to, here, mask := k.float32s("to"), k.float32s("here"), k.float32s("mask")
	ahead, maskAhead := k.float32s("ahead"), k.float32s("maskAhead")
	behind, maskBehind := k.float32s("behind"), k.float32s("maskBehind")
	talus := k.uniform("talus")
	excess := func(neighbour, mask float) float {
		rise := neighbour.sub(here)
		return rise.sub(rise.min(talus).max(talus.times(-1))).mul(mask)
	}
	// A rate of 0.5 would make neighbours oscillate.
	k.set(to, excess(ahead, maskAhead).add(excess(behind, maskBehind)).mul(mask).fma(num(0.375), here))
	return k
}

func addScaledClampedKernel() *kernel {
	k := newKernel("AddScaledClamped", "sets to to a + b × factor, clamped to low..high.")
	to, a, b, factor, low, high := k.float32s("to"), k.float32s("a"), k.float32s("b"), k.uniform("factor"), k.uniform("low"), k.uniform("high")
	k.set(to, b.fma(factor, a).max(low).min(high))
	return k
}

func stepDropletsKernel() *kernel {
	k := newKernel("StepDroplets", `is one step of particle-based hydraulic erosion. Each droplet erodes or deposits for the step that it has just
made, according to its sediment and its capacity, which is max(drop × speed × capacity × flow, minCapacity) × water. It
then moves 1.25 samples downhill, with inertia. Heights are in metres, and sediment in metres on one sample. maxRate is
the most that a droplet may erode or deposit for each metre of height that it loses or gains. retention is the fraction
of water that does not evaporate in a step, lifetime is in steps, and stride is the distance between the rows of the grid.`)
	d := k.planeStruct("d", "Droplets", "float32", 64, "Here", "Right", "Below", "Diagonal", "Deflection", "Visits", "X", "Y", "Bias", "Speed", "Water",
		"Age", "Sediment", "HeadingX", "HeadingY", "Height", "Deposit", "CellStep", "Subcell")
	inertia, gravity, retention := k.uniform("inertia"), k.uniform("gravity"), k.uniform("retention")
	capacity, minCapacity, maxRate := k.uniform("capacity"), k.uniform("minCapacity"), k.uniform("maxRate")
	erosion, deposition := k.uniform("erosion"), k.uniform("deposition")
	lifetime, flowPerVisit, stride := k.uniform("lifetime"), k.uniform("flowPerVisit"), k.uniform("stride")

	top, bottom := mix(d["Here"], d["Right"], d["X"]), mix(d["Below"], d["Diagonal"], d["X"])
	height := mix(top, bottom, d["Y"])
	drop := d["Height"].sub(height).clamp(-2e6, 2e6).mul(d["Age"].min(num(1))) // the clamp prevents overflow
	k.set(d["Height"], height)

	// A droplet carries more where many have passed, which cuts main channels deeper than their tributaries, and less in the
	// last quarter of its life, which spreads its load into a fan.
	flow := d["Visits"].mul(flowPerVisit).sqrt().plus(0.2)
	ageFade := lifetime.sub(d["Age"]).plus(1).div(lifetime.linear(0.25, 1)).min(num(1))
	spareCapacity := drop.mul(d["Speed"]).mul(capacity).mul(flow).max(minCapacity).mul(d["Water"]).mul(ageFade).sub(d["Sediment"])
	eroded := spareCapacity.max(num(0)).mul(erosion).min(drop.max(num(0)).mul(maxRate))
	deposited := spareCapacity.times(-1).max(num(0)).mul(deposition).min(drop.abs().mul(maxRate))
	k.set(d["Sediment"], d["Sediment"].add(eroded).sub(deposited))
	const settledFraction = 0.7 // the rest is silt, and washes away
	k.set(d["Deposit"], deposited.times(settledFraction).sub(eroded))

	const drag = 0.25
	k.set(d["Speed"], drop.mul(gravity).fma(num(drag), d["Speed"].square()).max(num(0)).times(1-drag).sqrt())
	k.set(d["Water"], d["Water"].mul(retention))
	k.set(d["Age"], d["Age"].plus(1))

	unit := func(x, y float) (float, float) {
		scale := num(1).div(x.fma(x, y.square()).plus(tiny).sqrt())
		return x.mul(scale), y.mul(scale)
	}
	downX, downY := mix(d["Here"].sub(d["Right"]), d["Below"].sub(d["Diagonal"]), d["Y"]), top.sub(bottom)
	deflection := d["Deflection"].fma(num(1./64), d["Bias"])
	downX, downY = unit(downX.sub(downY.mul(deflection)), downX.fma(deflection, downY))
	// Even with full inertia a droplet has to set off somewhere.
	keep := inertia.mul(d["Age"].min(num(1)))
	headingX, headingY := unit(mix(downX, d["HeadingX"], keep), mix(downY, d["HeadingY"], keep))
	k.set(d["HeadingX"], headingX)
	k.set(d["HeadingY"], headingY)

	quarter := func(f float) float { return f.linear(4, -0.5).round().clamp(0, 3) }
	k.set(d["Subcell"], quarter(d["Y"]).fma(num(4), quarter(d["X"])))
	const stepLength = 1.25 // samples a step
	x, y := headingX.fma(num(stepLength), d["X"]), headingY.fma(num(stepLength), d["Y"])
	columns, rows := x.plus(-0.5).round(), y.plus(-0.5).round()
	k.set(d["X"], x.sub(columns))
	k.set(d["Y"], y.sub(rows))
	k.set(d["CellStep"], rows.fma(stride, columns))
	return k
}
