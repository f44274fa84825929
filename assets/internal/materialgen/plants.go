package main

import "math"

// A sward describes tufts of grass.
type sward struct {
	tufts, blades int     // blades a tuft
	length, width float64 // of a blade
	combing       float64 // how far the blades lean the way that the wind left them
	root          uint32
	palette       []uint32
}

func (c *canvas) addSward(s sward) {
	vigour, windX, windY := c.noise(0.25, 2, 0.6), c.noise(0.3, 2, 0.5), c.noise(0.3, 2, 0.5)
	for range s.tufts {
		x, y := c.favouring(vigour)
		i := c.index(x, y)
		growth, color := c.between(0.6, 1.25)+0.1*vigour[i], c.pick(0.12, s.palette...)
		for range s.blades {
			sin, cos := math.Sincos(c.anyAngle())
			upright := c.random.Float64()
			tip := color.toward(c.pick(0.25, s.palette...), 0.55)
			c.addStrand(strand{
				x: x + 0.012*cos, y: y + 0.012*sin, z: 0.01,
				heading: math.Atan2(sin+s.combing*windY[i], cos+s.combing*windX[i]), bend: 0.6 * c.random.NormFloat64(),
				length: s.length * growth * (1.2 - 0.75*upright), width: s.width * c.between(0.7, 1.3), rise: 0.5 * s.length * growth * (0.3 + 0.7*upright),
				taper: 0.85, root: tip.toward(hex(s.root), 0.65), tip: tip.times(1.15), roughness: c.between(0.6, 0.8),
			})
		}
	}
}

// addLitter strews dead stalks or needles on whatever is there.
func (c *canvas) addLitter(count int, length, width float64, palette ...uint32) {
	drifts := c.noise(0.2, 2, 0.6)
	for range count {
		x, y := c.favouring(drifts)
		color := c.pick(0.2, palette...)
		c.addStrand(strand{
			x: x, y: y, z: c.level(x, y, length/2), heading: c.anyAngle(), bend: 0.4 * c.random.NormFloat64(),
			length: length * c.between(0.5, 1.3), width: width, rise: length * c.between(0, 0.06), taper: 0.4, root: color, tip: color, roughness: 0.85,
		})
	}
}

// addHerbs grows patches of small leaves in threes, as clover has them.
func (c *canvas) addHerbs(patches, plants int, radius, lift float64, palette ...uint32) {
	for range patches {
		patchX, patchY := c.anywhere()
		color := c.pick(0.1, palette...)
		for range plants {
			x, y := patchX+0.05*c.random.NormFloat64(), patchY+0.05*c.random.NormFloat64()
			z, turn := c.level(x, y, 0.03)+lift*c.random.Float64(), c.anyAngle()
			for i := range 3 {
				sin, cos := math.Sincos(turn + 2.1*float64(i))
				c.addLeaf(leaf{x: x + radius*cos, y: y + radius*sin, z: z, radius: radius, width: 0.8, albedo: color.varied(0.15 * c.random.NormFloat64())})
			}
		}
	}
}

func grass(c *canvas) {
	c.steepest, c.shadowing = 0.9, 0.33
	c.laySoil(0x3c3320, 0.002)
	c.addLitter(7000, 0.07, 0.003, 0x7d7445, 0x5c5a2c, 0x4a5a26)
	c.addSward(sward{tufts: 2600, blades: 11, length: 0.06, width: 0.004, combing: 0.3, root: 0x3a4a1c, palette: []uint32{0x4c6426, 0x425c24, 0x5e6e2e}})
	c.addSward(sward{tufts: 720, blades: 17, length: 0.125, width: 0.007, combing: 0.55, root: 0x3c4e1e,
		palette: []uint32{0x62823a, 0x557a34, 0x748c3c, 0x4c7038, 0x869648, 0x66843a, 0x9a9a56}})
	c.addHerbs(26, 14, 0.009, 0.035, 0x55762e, 0x648036)
	c.addLitter(420, 0.13, 0.003, 0xb5a874, 0x9d9360)
}

func dryGrass(c *canvas) {
	c.steepest, c.shadowing = 0.9, 0.3
	c.laySoil(0x796247, 0.003)
	c.addStones(scatter{count: 900, least: 0.005, most: 0.025, thickness: 0.6, wear: 0.4, palette: []uint32{0x8d7c66, 0x756552}, spread: 0.2, roughness: 0.88})
	c.addLitter(9000, 0.09, 0.003, 0x9a8a66, 0x83704a, 0xab9865)
	c.addSward(sward{tufts: 900, blades: 10, length: 0.07, width: 0.0035, combing: 0.3, root: 0x6b5c36, palette: []uint32{0x9c8c54, 0x7f8048, 0xa89460}})
	c.addSward(sward{tufts: 300, blades: 44, length: 0.17, width: 0.004, combing: 0.6, root: 0x74663c,
		palette: []uint32{0xc0aa70, 0xb09a5e, 0xcfbf8e, 0x9c9458, 0xa89874}})
}

func forestFloor(c *canvas) {
	c.steepest, c.shadowing = 1.1, 0.8
	c.laySoil(0x30251a, 0.004)
	leaves := func(count int, decay float64, palette ...uint32) {
		drifts := c.noise(0.3, 2, 0.6)
		for range count {
			x, y := c.favouring(drifts)
			radius := c.between(0.024, 0.052)
			c.addLeaf(leaf{
				x: x, y: y, z: c.level(x, y, radius) + 0.003, radius: radius, width: c.between(0.4, 0.62),
				lobes: max(c.between(-0.3, 0.3), 0), decay: decay * c.between(0.4, 1), albedo: c.pick(0.18, palette...),
			})
		}
	}
	twigs := func(count int, length, width float64) {
		for range count {
			x, y := c.anywhere()
			scale := c.between(0.5, 1.2)
			c.addTwig(x, y, c.level(x, y, length/2)+0.007, c.anyAngle(), length*scale, width*scale, c.pick(0.2, 0x5a4a3a, 0x75675a, 0x45362a))
		}
	}
	leaves(2600, 1, 0x4a3624, 0x3e2e20, 0x57422c)
	c.addLitter(9000, 0.055, 0.0026, 0x6b4c2e, 0x54402a, 0x80603a)
	twigs(60, 0.2, 0.008)
	leaves(1300, 0.7, 0x6e4f30, 0x7a5a3a, 0x5e452e, 0x77644a)
	c.addLitter(3500, 0.06, 0.0026, 0x8d6a40, 0x9c7c50, 0x6b4c2e)
	twigs(22, 0.38, 0.013)
	leaves(420, 0.35, 0x936a3c, 0x9c7f52, 0x85552e, 0x8c7a58, 0x7c7240)
	c.addHerbs(22, 3, 0.012, 0.03, 0x505e28, 0x5e6a30)
}

// moss is tundra: cushions of moss, with pale lichen, sedge and stones between them.
func moss(c *canvas) {
	c.steepest, c.shadowing = 1.1, 0.7
	c.laySoil(0x403826, 0.004)
	c.addStones(scatter{count: 260, least: 0.018, most: 0.045, thickness: 0.6, wear: 0.2, lift: 0.2, palette: []uint32{0x7c7c58, 0x666644}, spread: 0.2, roughness: 0.8})
	kind, hue := c.noise(0.2, 4, 0.65), c.noise(0.12, 3, 0.7)
	cushions, patches := c.cells(0.13, 0.13, 1, 0.14), c.noise(0.16, 4, 0.6)
	for i := range c.albedo {
		cushion := cushions(i)
		dome := step(-0.15, 0.5, cushion.edge)
		color := hex(0x60682f).toward(hex(0x80833e), step(-1, 1.5, hue[i]+0.5*cushion.a)).toward(hex(0x4e4a28), 0.8*step(-0.5, -1.6, kind[i]))
		c.put(i, 0.009+0.014*dome+0.007*patches[i], color.times(0.55+0.3*dome), 0.95)
	}
	for range 70000 { // the shoots, which take the colour of their cushion
		x, y := c.anywhere()
		i := c.index(x, y)
		if c.roughness.values[i] < 0.94 {
			continue
		}
		color := c.albedo[i].varied(0.12 + 0.25*c.random.NormFloat64())
		if kind[i]+0.5*c.random.NormFloat64() > 1.5 {
			color = c.pick(0.2, 0x9a9c64, 0x868c56)
		}
		c.addStrand(strand{x: x, y: y, z: c.height.values[i] - 0.001, heading: c.anyAngle(), length: 0.008, width: 0.0042, rise: 0.002, root: color.times(0.8), tip: color, roughness: 0.95})
	}
	c.addLitter(2200, 0.09, 0.003, 0xa39c62, 0x8a8850, 0x3e3c22)
	c.addHerbs(40, 9, 0.006, 0.012, 0x4a6030, 0x6a5430, 0x586c34)
}
