package main

// phasorNoise interpolates a plane wave from each corner of the cell, and returns its cosine and sine parts. The waves
// advance along a unit direction, with stripes periods to a cell, and each corner has a random phase that spans disorder
// turns. Where the corners' phases disagree, the magnitude falls and the stripes fork.
func (l lattice) phasorNoise(p vector, direction vector, stripes float64, disorder float32) (cos, sin float) {
	var phases [8]float32
	for i := range phases {
		phases[i] = (float32(i) - 3.5) / 8 * disorder
	}
	rate := l.toLattice(direction).scale(num(stripes / cellWidth))
	pair := l.locate(p).blend(func(c corner) []float {
		phase := c.random.lookup(phases)
		for axis := range rate {
			phase = rate[axis].fma(c.offset[axis], phase)
		}
		return []float{phase.cosTurns(), phase.plus(-0.25).cosTurns()}
	})
	return pair[0], pair[1]
}

func beginGulliesKernel() *kernel {
	k := newKernel("BeginGullies", `prepares for Gully, from the base noise in sum and its gradient in slope. It replaces slope with its horizontal
unit direction. It sets mask, the weight of the first gullies in 0..1, which grows with the steepness and the height. It
sets previous to 2.2 × sum, clamped to −0.6..1, so that masked ground rises on summits and sinks in hollows.`)
	slope, mask, previous, sum, up := k.vectors("slope"), k.float32s("mask"), k.float32s("previous"), k.float32s("sum"), k.vectors("up")
	horizontal := slope.horizontal(up)
	steepness := horizontal.length()
	k.setVector(slope, horizontal.scale(num(1).div(steepness)))
	k.set(mask, steepness.times(0.9).easeOut().mul(sum.linear(1.6, 0.85).smoothstep().linear(0.85, 0.15)))
	k.set(previous, sum.times(2.2).clamp(-0.6, 1))
	return k
}

func gullyKernel() *kernel {
	k := newKernel("Gully", `adds one octave of gullies: stripes of phasor noise that run down slope. With relief = mix(previous, 0.7 × cos, mask),
it adds gain × relief to sum and stores relief in previous. It then bends slope toward the beds, so that finer gullies
branch from them, and lowers mask on crests and beds, which keeps those sharp and unbroken.`)
	sum, slope, mask, previous, up := k.float32s("sum"), k.vectors("slope"), k.float32s("mask"), k.float32s("previous"), k.vectors("up")
	p, l, gain := k.points(), k.lattice(), k.uniform("gain")
	across := up.cross(slope).unit()
	cos, sin := l.phasorNoise(p, across, 0.7, 0.35)
	normalize := num(1).div(cos.fma(cos, sin.square()).plus(0.12).sqrt())
	cos, sin = cos.mul(normalize), sin.mul(normalize)
	relief := mix(previous, cos.times(0.7), mask)
	k.set(sum, relief.fma(gain, sum))
	k.set(previous, relief)
	k.setVector(slope, slope.addScaled(across, sin.times(-3).clamp(-1, 1).times(0.75)))
	k.set(mask, mask.easeOut().mul(sin.softAbs(0.1).plus(-0.08).times(1.2).max(num(0)).easeOut()))
	return k
}

func duneKernel() *kernel {
	k := newKernel("Dune", `adds gain × weight × one octave of transverse dunes to sum. Their profile is a sawtooth in the phase of phasor
noise along the wind: 74% windward slope and 26% slip face. noise varies their height and phase. It then lowers weight
on the crests and slip faces, so that finer octaves leave those smooth.`)
	sum, weight, noise, up := k.float32s("sum"), k.float32s("weight"), k.float32s("noise"), k.vectors("up")
	p, l, gain := k.points(), k.lattice(), k.uniform("gain")
	wind := vector{k.uniform("windX"), k.uniform("windY"), k.uniform("windZ")}.horizontal(up)
	// The dunes die away at the two places where the wind blows straight up or down.
	calm := wind.length().times(12).smoothstep()
	cos, sin := l.phasorNoise(p, wind.unit(), duneStripes, 1)
	magnitude := cos.fma(cos, sin.square()).plus(tiny).sqrt()
	// The phase is the angle of (cos, sin), from a polynomial arctangent of the half angle.
	tangent := cos.div(magnitude.add(sin.abs()))
	half := tangent.mul(tangent.square().polynomial(-0.006629, 0.027099, -0.057344, 0.105140, -0.318266)).plus(0.25)
	along := half.flipSign(sin).plus(0.5) // 0 in one trough, 1 in the next
	along = noise.linear(0.7, 4).add(along)
	along = along.sub(along.plus(-0.5).round())
	windward, lee := along.times(1/0.74), along.linear(-1/0.26, 1/0.26)
	rise := windward.min(lee)
	envelope := magnitude.times(1.7).smoothstep().mul(noise.linear(0.55, 0.7).clamp(0.1, 1.2)).mul(calm)
	height := rise.square().mul(rise.linear(-0.55, 1.55)).mul(envelope)
	k.set(sum, height.plus(-0.26).mul(weight).fma(gain, sum))
	exposed := windward.linear(1.5, -0.45).smoothstep().min(lee.times(3).smoothstep())
	k.set(weight, weight.mul(exposed.mul(envelope.min(num(1))).linear(-0.75, 0.8)))
	return k
}

// duneStripes is how many dunes cross a cell.
const duneStripes = 1.6

func craterKernel() *kernel {
	k := newKernel("Crater", `adds gain × one lattice of impact craters to sum. Each cell holds a random sphere, and a crater with its ejecta
fills the circle in which the ground cuts that sphere. roughness is a noise that perturbs the rims. peak, in 0..1, is the
height of the central peak, and also makes the floor shallower.`)
	sum, roughness, up, p, l := k.float32s("sum"), k.float32s("roughness"), k.vectors("up"), k.points(), k.lattice()
	gain, peak := k.uniform("gain"), k.uniform("peak")
	at := l.locate(p)
	h := at.id()
	for _, factor := range []uint32{0x9e3779b1, 0x85ebca6b, 0xc2b2ae35} {
		h = h.mul(word(factor))
		h = h.xor(h.shiftRight(15))
	}
	draw := func(i uint64) float { return h.shiftRight(2 + 6*i).and(word(63)).toFloat().times(1. / 63) }
	radius := draw(3).linear(0.17, 0.31)
	var offset vector
	for axis := range offset {
		centre := mix(radius, num(1).sub(radius), draw(uint64(axis)))
		offset[axis] = at.offset[0][axis].times(1. / cellWidth).sub(centre)
	}
	depth := offset.dot(l.toLattice(up)).square()
	circle := radius.square().sub(depth).max(num(tiny))
	outward := offset.dot(offset).sub(depth).max(num(0)).div(circle).min(num(1)).sqrt()

	const rim = 0.52
	youth := draw(4)
	r := outward.mul(roughness.linear(0.13/rim, 1/rim)) // 1 on the rim
	floor := mix(num(-0.55), num(-0.95), peak.linear(-1, 1).clamp(0, 1))
	bowl := smoothMax(r.square().linear(1.3, -1), floor, num(0.25))
	bowl = r.linear(-1/0.3, 1).smoothstep().mul(roughness.linear(1.2, 0.8)).fma(peak.mul(youth).times(0.4), bowl)
	ejectaFade := outward.linear(-1/(1-rim), 1/(1-rim))
	ejecta := ejectaFade.square().mul(ejectaFade.linear(0.2, 0.1)).mul(roughness.linear(0.5, 1))
	// Old craters have rounded rims. The rounding fades with the ejecta, so the profile ends level and at 0.
	rimRounding := youth.linear(-0.4, 0.5).mul(ejectaFade.smoothstep()).plus(1e-6)
	profile := smoothMax(bowl.times(-1), ejecta.times(-1), rimRounding).times(-1)
	k.set(sum, profile.mul(circle.sqrt()).mul(youth.square().linear(1.4, 0.6)).fma(gain, sum))
	return k
}
