package main

func projectToSphereKernel() *kernel {
	k := newUnpaddedKernel("ProjectToSphere", "scales each point onto the sphere of a radius about the origin.")
	p, radius := k.points(), k.uniform64("radius")
	k.setVector(p, p.scale(radius.div(p.dot64(p).sqrt())))
	return k
}

func smoothstepKernel() *kernel {
	k := newUnpaddedKernel("Smoothstep", "replaces a with smoothstep(1 + (a − edge) × steepness): 1 from edge upward, and 0 from 1/steepness below it.")
	a, edge, steepness := k.float64s("a"), k.uniform64("edge"), k.uniform64("steepness")
	k.set(a, a.sub(edge).mul(steepness).plus(1).smoothstep64())
	return k
}

func siteDistanceKernel() *kernel {
	k := newUnpaddedKernel("SiteDistance", "sets distances to each point's distance from a Voronoi site, and nearest to the lesser of itself and that.")
	distances, nearest, p, site := k.float64s("distances"), k.float64s("nearest"), k.points(), k.uniformVector64("site")
	d := p.sub(site)
	distance := d.dot64(d).sqrt()
	k.set(distances, distance)
	k.set(nearest, nearest.min(distance))
	return k
}

func siteWeightKernel() *kernel {
	k := newUnpaddedKernel("SiteWeight", `replaces a site's distances with its weights, smoothstep(1 − (distance − nearest) × steepness), and adds those
to sum.`)
	distances, sum, nearest, steepness := k.float64s("distances"), k.float64s("sum"), k.float64s("nearest"), k.uniform64("steepness")
	weight := nearest.sub(distances).mul(steepness).plus(1).smoothstep64()
	k.set(distances, weight)
	k.set(sum, sum.add(weight))
	return k
}

func blendSeaFloorKernel() *kernel {
	k := newUnpaddedKernel("BlendSeaFloor", "sets heights to mix(floor, heights, land).")
	heights, land, floor := k.float64s("heights"), k.float64s("land"), k.uniform64("floor")
	k.set(heights, ifLess(land, num(1), mix64(floor, heights, land), heights))
	return k
}

func carveLakesKernel() *kernel {
	k := newUnpaddedKernel("CarveLakes", `lowers heights to a lake bed, up to depth below level, where noise is negative. Where noise is small and positive
it slopes a bank down to level. It never raises the ground.`)
	heights, noise, level, depth := k.float64s("heights"), k.float64s("noise"), k.uniform64("level"), k.uniform64("depth")
	// The spans of noise over which a lake reaches its depth, and its bank the land's own height.
	const bedSpan, bankSpan = 0.15, 0.3
	bed := level.sub(depth.mul(noise.times(-1 / bedSpan).smoothstep64()))
	t := noise.times(1 / bankSpan)
	bank := ifLess(t, num(1), mix64(level, heights, t.mul(num(2).sub(t))), heights)
	lowered := ifLess(noise, num(0), bed, bank)
	k.set(heights, ifLess(lowered, heights, lowered, heights))
	return k
}

func terraceKernel() *kernel {
	k := newUnpaddedKernel("Terrace", `mixes heights, by amount, with a staircase of the given step, whose risers are smoothsteps 1/steepness of a step
wide. The result is clamped to ±limit.`)
	heights, step, steepness := k.float64s("heights"), k.uniform64("step"), k.uniform64("steepness")
	amount, limit := k.uniform64("amount"), k.uniform64("limit")
	steps := heights.div(step)
	level := steps.floor64()
	stepped := level.add(steps.sub(level).plus(-0.5).mul(steepness).plus(0.5).smoothstep64()).mul(step)
	k.set(heights, mix64(heights, stepped, amount).clampKeepingZero(num(0).sub(limit), limit))
	return k
}
