package main

func projectKernel() *kernel {
	k := newTidyKernel("Project", "moves each point along its direction onto a sphere.")
	p, radius := k.points(), k.wideUniform("radius")
	k.setVector(p, p.scale(radius.div(p.dotWide(p).sqrt())))
	return k
}

func easeKernel() *kernel {
	k := newTidyKernel("Ease", "replaces a with a share that is 1 from full upward, and eases to 0 at 1/steepness below it.")
	a, full, steepness := k.wides("a"), k.wideUniform("full"), k.wideUniform("steepness")
	k.set(a, a.sub(full).mul(steepness).plus(1).smoothWide())
	return k
}

func gapKernel() *kernel {
	k := newTidyKernel("Gap", "sets gap to each point's distance from a site, and lowers nearest to it.")
	gap, nearest, p, site := k.wides("gap"), k.wides("nearest"), k.points(), k.wideUniforms("site")
	d := p.sub(site)
	distance := d.dotWide(d).sqrt()
	k.set(gap, distance)
	k.set(nearest, nearest.min(distance))
	return k
}

func shareKernel() *kernel {
	k := newTidyKernel("Share", `replaces a site's gap with its weight, which is 1 where it is the nearest and eases to 0 at 1/steepness
farther, and adds that to sum.`)
	gap, sum, nearest, steepness := k.wides("gap"), k.wides("sum"), k.wides("nearest"), k.wideUniform("steepness")
	weight := nearest.sub(gap).mul(steepness).plus(1).smoothWide()
	k.set(gap, weight)
	k.set(sum, sum.add(weight))
	return k
}

func sinkKernel() *kernel {
	k := newTidyKernel("Sink", "draws heights down to the sea floor as land falls from 1 to 0.")
	heights, land, floor := k.wides("heights"), k.wides("land"), k.wideUniform("floor")
	k.set(heights, ifLess(land, num(1), mixWide(floor, heights, land), heights))
	return k
}

func lakeKernel() *kernel {
	k := newTidyKernel("Lake", `lowers heights below the water's level where inland, a noise, is negative, and slopes a bank down to it
where inland is small.`)
	heights, inland, level, depth := k.wides("heights"), k.wides("inland"), k.wideUniform("level"), k.wideUniform("depth")
	// The spans of noise over which a lake reaches its depth, and its bank the land's own height.
	const bedSpan, bankSpan = 0.15, 0.3
	bed := level.sub(depth.mul(inland.times(-1 / bedSpan).smoothWide()))
	t := inland.times(1 / bankSpan)
	bank := ifLess(t, num(1), mixWide(level, heights, t.mul(num(2).sub(t))), heights)
	lowered := ifLess(inland, num(0), bed, bank)
	k.set(heights, ifLess(lowered, heights, lowered, heights))
	return k
}

func terraceKernel() *kernel {
	k := newTidyKernel("Terrace", `moves heights a share of the way to steps, whose risers are steepness times as steep as the slope, without
passing ±limit.`)
	heights, step, steepness := k.wides("heights"), k.wideUniform("step"), k.wideUniform("steepness")
	share, limit := k.wideUniform("share"), k.wideUniform("limit")
	steps := heights.div(step)
	level := steps.floorWide()
	stepped := level.add(steps.sub(level).plus(-0.5).mul(steepness).plus(0.5).smoothWide()).mul(step)
	k.set(heights, mixWide(heights, stepped, share).within(num(0).sub(limit), limit))
	return k
}
