package main

// waves returns the cosine and sine of stripes that follow each other along a unit direction, so many to a cell. Each
// corner starts them at a random phase, so the pair shrinks, and the stripes fork, where corners disagree.
func (l lattice) waves(p vector, direction vector, stripes float64, disorder float32) (cos, sin float) {
	var phases [8]float32
	for i := range phases {
		phases[i] = (float32(i) - 3.5) / 8 * disorder
	}
	rate := l.turn(direction).scale(num(stripes / cellWidth))
	pair := l.locate(p).blend(func(c corner) []float {
		phase := c.random.lookup(phases)
		for axis := range rate {
			phase = rate[axis].fma(c.offset[axis], phase)
		}
		return []float{phase.cosTurns(), phase.plus(-0.25).cosTurns()}
	})
	return pair[0], pair[1]
}

func flowKernel() *kernel {
	k := newKernel("Flow", `prepares for Gully. It levels the slope, opens the ground as far as it is steep, and lets what stays closed
rise on summits and sink in hollows.`)
	slope, open, trend, sum, up := k.vectors("slope"), k.floats("open"), k.floats("trend"), k.floats("sum"), k.vectors("up")
	level := slope.level(up)
	steepness := level.length()
	k.setVector(slope, level.scale(num(1).div(steepness)))
	k.set(open, steepness.times(0.9).easeOut().mul(sum.line(1.6, 0.85).smooth().line(0.85, 0.15)))
	k.set(trend, sum.times(2.2).clamp(-0.6, 1))
	return k
}

func gullyKernel() *kernel {
	k := newKernel("Gully", `adds gain × gullies that run down slope to sum, and turns slope toward their beds, so that finer gullies
branch from them. Crests and beds close to finer gullies and follow trend instead, which keeps them sharp and unbroken.`)
	sum, slope, open, trend, up := k.floats("sum"), k.vectors("slope"), k.floats("open"), k.floats("trend"), k.vectors("up")
	p, l, gain := k.points(), k.lattice(), k.uniform("gain")
	across := up.cross(slope).unit()
	cos, sin := l.waves(p, across, 0.7, 0.35)
	boost := num(1).div(cos.fma(cos, sin.square()).plus(0.12).sqrt())
	cos, sin = cos.mul(boost), sin.mul(boost)
	relief := mix(trend, cos.times(0.7), open)
	k.set(sum, relief.fma(gain, sum))
	k.set(trend, relief)
	k.setVector(slope, slope.addScaled(across, sin.times(-3).clamp(-1, 1).times(0.75)))
	k.set(open, open.easeOut().mul(sin.softAbs(0.1).plus(-0.08).times(1.2).max(num(0)).easeOut()))
	return k
}

func duneKernel() *kernel {
	k := newKernel("Dune", `adds gain × room × dunes to sum: long slopes into the wind, sharp crests and steep slip faces. sand, a noise,
varies their height. It then shrinks room on their crests and slip faces, which smaller dunes do not climb.`)
	sum, room, sand, up := k.floats("sum"), k.floats("room"), k.floats("sand"), k.vectors("up")
	p, l, gain := k.points(), k.lattice(), k.uniform("gain")
	wind := vector{k.uniform("windX"), k.uniform("windY"), k.uniform("windZ")}.level(up)
	// The dunes die away at the two places where the wind blows straight up or down.
	calm := wind.length().times(12).smooth()
	cos, sin := l.waves(p, wind.unit(), duneStripes, 1)
	size := cos.fma(cos, sin.square()).plus(tiny).sqrt()
	tangent := cos.div(size.add(sin.abs()))
	half := tangent.mul(tangent.square().polynomial(-0.006629, 0.027099, -0.057344, 0.105140, -0.318266)).plus(0.25)
	along := half.signedBy(sin).plus(0.5) // 0 in one trough, 1 in the next
	along = sand.line(0.7, 4).add(along)
	along = along.sub(along.plus(-0.5).round())
	windward, lee := along.times(1/0.74), along.line(-1/0.26, 1/0.26)
	rise := windward.min(lee)
	body := size.times(1.7).smooth().mul(sand.line(0.55, 0.7).clamp(0.1, 1.2)).mul(calm)
	height := rise.square().mul(rise.line(-0.55, 1.55)).mul(body)
	k.set(sum, height.plus(-0.26).mul(room).fma(gain, sum))
	exposed := windward.line(1.5, -0.45).smooth().min(lee.times(3).smooth())
	k.set(room, room.mul(exposed.mul(body.min(num(1))).line(-0.75, 0.8)))
	return k
}

// duneStripes is how many dunes cross a cell.
const duneStripes = 1.6

func craterKernel() *kernel {
	k := newKernel("Crater", `adds gain × craters to sum. Each cell holds a ball, and a crater with its apron fills the circle in which the
ground cuts it. rough, a noise, frays the rims; peak is the height of a central peak.`)
	sum, rough, up, p, l := k.floats("sum"), k.floats("rough"), k.vectors("up"), k.points(), k.lattice()
	gain, peak := k.uniform("gain"), k.uniform("peak")
	at := l.locate(p)
	h := at.number()
	for _, factor := range []uint32{0x9e3779b1, 0x85ebca6b, 0xc2b2ae35} {
		h = h.mul(word(factor))
		h = h.xor(h.shiftRight(15))
	}
	draw := func(i uint64) float { return h.shiftRight(2 + 6*i).and(word(63)).count().times(1. / 63) }
	radius := draw(3).line(0.17, 0.31)
	var offset vector
	for axis := range offset {
		centre := mix(radius, num(1).sub(radius), draw(uint64(axis)))
		offset[axis] = at.offset[0][axis].times(1. / cellWidth).sub(centre)
	}
	depth := offset.dot(l.turn(up)).square()
	circle := radius.square().sub(depth).max(num(tiny))
	outward := offset.dot(offset).sub(depth).max(num(0)).div(circle).min(num(1)).sqrt()

	const rim = 0.52
	fresh := draw(4)
	r := outward.mul(rough.line(0.13/rim, 1/rim)) // 1 on the rim
	floor := mix(num(-0.55), num(-0.95), peak.line(-1, 1).clamp(0, 1))
	bowl := smoothMax(r.square().line(1.3, -1), floor, num(0.25))
	bowl = r.line(-1/0.3, 1).smooth().mul(rough.line(1.2, 0.8)).fma(peak.mul(fresh).times(0.4), bowl)
	skirt := outward.line(-1/(1-rim), 1/(1-rim))
	apron := skirt.square().mul(skirt.line(0.2, 0.1)).mul(rough.line(0.5, 1))
	// Old craters have blunt rims. The blunting fades with the apron, so the profile ends level and at 0.
	blunt := fresh.line(-0.4, 0.5).mul(skirt.smooth()).plus(1e-6)
	profile := smoothMax(bowl.times(-1), apron.times(-1), blunt).times(-1)
	k.set(sum, profile.mul(circle.sqrt()).mul(fresh.square().line(1.4, 0.6)).fma(gain, sum))
	return k
}
