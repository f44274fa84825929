package main

func millimetresKernel() *kernel {
	k := newTidyKernel("Millimetres", "rounds heights, which lie within ±2,000 km, to the nearest millimetre.")
	rounded, heights := k.slice("rounded", "int32"), k.wides("heights")
	k.store(rounded, newNode(opCast, "int32", heights.times(1000).nearestWord().node))
	return k
}

func metresKernel() *kernel {
	k := newTidyKernel("Metres", "turns millimetres into metres.")
	heights := k.wides("heights")
	k.set(heights, heights.div(num(1000)))
	return k
}

func (k *kernel) ranks() [4]bits {
	return [4]bits{k.words("first"), k.words("second"), k.words("third"), k.words("fourth")}
}

func rankKernel() *kernel {
	k := newTidyKernel("Rank", `enters a biome's weights among the four heaviest so far, which start at 0. An entry is 24 bits of weight
above the biome's complement, so that the lower index wins a tie.`)
	ranks, weights, biome := k.ranks(), k.wides("weights"), bits{k.value("biome", "uint32")}
	entry := weights.times(1 << 23).nearestWord().mul(word(256)).xor(biome).xor(word(255))
	for _, held := range ranks {
		k.store(held.node, held.max(entry).node)
		entry = held.min(entry)
	}
	return k
}

func apportionKernel() *kernel {
	k := newTidyKernel("Apportion", `shares 255 out among the entries that Rank left, by largest remainder. It leaves two (biome, weight) pairs of
bytes in first and two in second, the heaviest lowest. A pair without weight is zero.`)
	ranks := k.ranks()
	var weights, wholes, remainders [4]float
	for i, entry := range ranks {
		weights[i] = entry.shiftRight(8).count()
	}
	scale := num(255).div(weights[0].add(weights[1]).add(weights[2].add(weights[3])))
	left := num(255)
	for i, weight := range weights {
		share := weight.mul(scale)
		nearest := share.round()
		wholes[i] = ifLess(share, nearest, nearest.plus(-1), nearest)
		remainders[i], left = share.sub(wholes[i]), left.sub(wholes[i])
	}
	ahead := [4]float{num(0), num(1), num(2), num(3)} // how many have a better claim to what is left
	for i := range remainders {
		for j := i + 1; j < len(remainders); j++ {
			overtakes := ifLess(remainders[i], remainders[j], num(1), num(0))
			ahead[i], ahead[j] = ahead[i].add(overtakes), ahead[j].sub(overtakes)
		}
	}
	var pairs [4]bits
	for i, whole := range wholes {
		weight := ifLess(ahead[i], left, whole.plus(1), whole)
		pair := weight.fma(num(256), ranks[i].and(word(255)).xor(word(255)).count())
		pairs[i] = ifLess(weight, num(1), num(0), pair).plus(1 << 23).bits().and(word(0xffff))
	}
	k.store(ranks[0].node, pairs[0].xor(pairs[1].mul(word(1<<16))).node)
	k.store(ranks[1].node, pairs[2].xor(pairs[3].mul(word(1<<16))).node)
	return k
}

func colorKernel() *kernel {
	k := newTidyKernel("Color", "rounds a channel in 0..1 to a byte, and enters it in colors, times place.")
	colors, channel, place := k.words("colors"), k.wides("channel"), bits{k.value("place", "uint32")}
	// The nudge keeps a blend of equal halves, which rounding scatters about 127.5, from speckling.
	k.store(colors.node, colors.xor(channel.times(255).plus(1e-9).nearestWord().mul(place)).node)
	return k
}

func liftKernel() *kernel {
	k := newTidyKernel("Lift", "moves each point by its height along (x × round, y × tall + lift, z × round).")
	p, heights := k.points(), k.wides("heights")
	round, tall, lift := k.wideUniform("round"), k.wideUniform("tall"), k.wideUniform("lift")
	for axis, up := range (vector{p[0].mul(round), p[1].mul(tall).add(lift), p[2].mul(round)}) {
		k.set(p[axis], p[axis].add(up.mul(heights)))
	}
	return k
}

// ringedPosts is the width of a chunk's grid with its extra ring.
const ringedPosts = 66

func normalKernel() *kernel {
	k := newKernel("Normal", `takes a grid of positions, 66 to a row, from the row before the first point's. It gives each point's place
beside an origin, and the unit normal from its four neighbours, which is +Y unless they span more than least.`)
	positions, normals := k.vectors("positions"), k.vectors("normals")
	grid, origin, least := k.points(), k.wideUniforms("origin"), k.wideUniform("least")
	at := func(offset int) (v vector) {
		for axis := range v {
			v[axis] = grid[axis].ahead(ringedPosts + offset)
		}
		return v
	}
	cross := at(1).sub(at(-1)).cross(at(ringedPosts).sub(at(-ringedPosts)))
	normal := cross.scale(num(1).div(cross.dotWide(cross).sqrt().max(num(1e-300))))
	for axis, offset := range at(0).sub(origin) {
		k.set(positions[axis], offset.narrow())
		k.set(normals[axis], ifLess(least, cross[1], normal[axis], num(float64(axis%2))).narrow())
	}
	return k
}
