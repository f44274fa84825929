package main

func millimetresKernel() *kernel {
	k := newUnpaddedKernel("Millimetres", "rounds heights, which lie within ±2,000 km, to the nearest millimetre.")
	rounded, heights := k.slice("rounded", "int32"), k.float64s("heights")
	k.store(rounded, newNode(opCast, "int32", heights.times(1000).roundToInt32().node))
	return k
}

func metresKernel() *kernel {
	k := newUnpaddedKernel("Metres", "turns millimetres into metres.")
	heights := k.float64s("heights")
	k.set(heights, heights.div(num(1000)))
	return k
}

func (k *kernel) ranks() [4]bits {
	return [4]bits{k.uint32s("first"), k.uint32s("second"), k.uint32s("third"), k.uint32s("fourth")}
}

func rankWeightsKernel() *kernel {
	k := newUnpaddedKernel("RankWeights", `inserts a biome's weight into each point's sorted list of the four heaviest so far, which starts as zeros. An entry
is 24 bits of weight above the complement of the biome's index, so that the lower index wins a tie.`)
	return k.rank("biome", 8)
}

func rankMaterialsKernel() *kernel {
	return newUnpaddedKernel("RankMaterials", "is RankWeights for an index of 11 bits.").rank("material", 11)
}

func (k *kernel) rank(indexName string, indexBits int) *kernel {
	ranks, weights, index := k.ranks(), k.float64s("weights"), bits{k.value(indexName, "uint32")}
	entry := weights.times(float64(int(1) << (31 - indexBits))).roundToInt32().mul(word(1 << indexBits)).xor(index).xor(word(1<<indexBits - 1))
	for _, held := range ranks {
		k.store(held.node, held.max(entry).node)
		entry = held.min(entry)
	}
	return k
}

func quantizeWeightsKernel() *kernel {
	k := newUnpaddedKernel("QuantizeWeights", `rounds the weights that RankWeights left to bytes that sum to 255, by the largest remainder method. It leaves two
(biome, weight) pairs of bytes in first and two in second, the heaviest in the lowest bits. A pair without weight is zero.`)
	ranks := k.ranks()
	pairs := quantizedPairs(ranks, 8)
	k.store(ranks[0].node, pairs[0].xor(pairs[1].mul(word(1<<16))).node)
	k.store(ranks[1].node, pairs[2].xor(pairs[3].mul(word(1<<16))).node)
	return k
}

func quantizeMaterialsKernel() *kernel {
	k := newUnpaddedKernel("QuantizeMaterials", "is QuantizeWeights for RankMaterials. It leaves a pair in each word, with the weight above 11 bits of index.")
	ranks := k.ranks()
	for i, pair := range quantizedPairs(ranks, 11) {
		k.store(ranks[i].node, pair.node)
	}
	return k
}

// quantizedPairs gives each entry a byte of weight above its index, or 0.
func quantizedPairs(ranks [4]bits, indexBits int) (pairs [4]bits) {
	mask := word(1<<indexBits - 1)
	var weights, floors, remainders [4]float
	for i, entry := range ranks {
		weights[i] = entry.shiftRight(uint64(indexBits)).toFloat()
	}
	scale := num(255).div(weights[0].add(weights[1]).add(weights[2].add(weights[3])))
	unassigned := num(255)
	for i, weight := range weights {
		scaled := weight.mul(scale)
		nearest := scaled.round()
		floors[i] = ifLess(scaled, nearest, nearest.plus(-1), nearest)
		remainders[i], unassigned = scaled.sub(floors[i]), unassigned.sub(floors[i])
	}
	position := [4]float{num(0), num(1), num(2), num(3)} // in order of falling remainder
	for i := range remainders {
		for j := i + 1; j < len(remainders); j++ {
			overtakes := ifLess(remainders[i], remainders[j], num(1), num(0))
			position[i], position[j] = position[i].add(overtakes), position[j].sub(overtakes)
		}
	}
	for i, floor := range floors {
		weight := ifLess(position[i], unassigned, floor.plus(1), floor)
		pair := weight.fma(num(float64(int(1)<<indexBits)), ranks[i].and(mask).xor(mask).toFloat())
		pairs[i] = ifLess(weight, num(1), num(0), pair).plus(1 << 23).bits().and(word(1<<(indexBits+8) - 1))
	}
	return pairs
}

func packChannelKernel() *kernel {
	k := newUnpaddedKernel("PackChannel", "rounds a channel in 0..1 to a byte, and puts it in the empty byte of colors that multiplier, a power of 256, selects.")
	colors, channel, multiplier := k.uint32s("colors"), k.float64s("channel"), bits{k.value("multiplier", "uint32")}
	// The bias makes an even blend, which rounding errors scatter about 127.5, round one way.
	k.store(colors.node, colors.xor(channel.times(255).plus(1e-9).roundToInt32().mul(multiplier)).node)
	return k
}

func liftKernel() *kernel {
	k := newUnpaddedKernel("Lift", "moves each point by its height along (x × scaleXZ, y × scaleY + offsetY, z × scaleXZ).")
	p, heights := k.points(), k.float64s("heights")
	scaleXZ, scaleY, offsetY := k.uniform64("scaleXZ"), k.uniform64("scaleY"), k.uniform64("offsetY")
	for axis, up := range (vector{p[0].mul(scaleXZ), p[1].mul(scaleY).add(offsetY), p[2].mul(scaleXZ)}) {
		k.set(p[axis], p[axis].add(up.mul(heights)))
	}
	return k
}

// postsWithApron is the width of a chunk's grid with its apron.
const postsWithApron = 66

func normalKernel() *kernel {
	k := newKernel("Normal", `takes a grid of positions, 66 to a row, from the row before the first point's. It gives each position relative to
an origin, and the unit normal by central differences. Where the Y of the differences' cross product is no more than
minArea, the normal is +Y.`)
	positions, normals := k.vectors("positions"), k.vectors("normals")
	grid, origin, minArea := k.points(), k.uniformVector64("origin"), k.uniform64("minArea")
	at := func(offset int) (v vector) {
		for axis := range v {
			v[axis] = grid[axis].shifted(postsWithApron + offset)
		}
		return v
	}
	cross := at(1).sub(at(-1)).cross(at(postsWithApron).sub(at(-postsWithApron)))
	normal := cross.scale(num(1).div(cross.dot64(cross).sqrt().max(num(1e-300))))
	for axis, offset := range at(0).sub(origin) {
		k.set(positions[axis], offset.toFloat32())
		k.set(normals[axis], ifLess(minArea, cross[1], normal[axis], num(float64(axis%2))).toFloat32())
	}
	return k
}
