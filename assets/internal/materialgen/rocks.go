package main

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
)

// addFacets breaks the surface into planes of about this size, each set in or out and tilted by about this slope. Where
// neighbours differ there is a step, as where a slab has come away.
func (c *canvas) addFacets(width, height, slope, shade float64) {
	facets, fresh := c.cells(width, height, 1, 0.05), c.noise(2*width, 2, 0.5)
	for i := range c.albedo {
		f, strength := facets(i), step(-1.2, 1, fresh[i])
		worn := step(0, 1.5*c.texel/width+0.03*max(f.border, 0), f.edge)
		c.height.values[i] += strength * worn * slope * (width*f.a*f.dx + height*f.b*f.dy + 0.2*width*f.c)
		c.albedo[i] = c.albedo[i].varied(strength * shade * f.c)
	}
}

// addSlabs builds a rock face of broad polyhedra that run into each other, most of them along one set of joints.
func (c *canvas) addSlabs(count int, least, most, heading float64, palette ...uint32) {
	around := *c
	around.height = c.height.blurred(int(least / c.texel / 3))
	for range count {
		x, y := c.anywhere()
		radius := c.sized(least, most)
		c.addStone(stone{
			x: x, y: y, z: around.level(x, y, radius) - 0.12*radius, radius: radius, width: c.between(0.45, 0.8), thickness: 0.26,
			heading: heading + 0.25*c.random.NormFloat64(), tilt: 0.08, wear: 0.08, albedo: c.pick(0.07, palette...), speckle: 0.05, roughness: c.between(0.75, 0.85),
		})
	}
}

// weather roughens rock, and stains it with rust and with the water that runs down it.
func (c *canvas) weather(relief float64, rust uint32) {
	bumps, stains, wet, rusty := c.noise(c.size/24, 6, 0.58), c.noise(c.size/9, 7, 0.75), c.noise(c.size/6, 3, 0.6), hex(rust)
	for i := range c.albedo {
		c.height.values[i] += relief * bumps[i]
		run := step(0.2, 1.8, c.streaks.values[i]) * step(-0.5, 1, wet[i])
		c.albedo[i] = c.albedo[i].toward(rusty, 0.4*step(0.3, 2, stains[i])).varied(0.05*bumps[i] + 0.1*min(stains[i], 0) - 0.35*run)
		c.roughness.values[i] += 0.025*bumps[i] - 0.12*run
	}
}

func granite(c *canvas) {
	palette := []uint32{0x8a8781, 0x84827e, 0x908a82}
	c.laySoil(0x807d78, 0.02)
	c.addSlabs(90, 0.8, 1.8, 1.3, palette...)
	c.addSlabs(130, 0.3, 0.8, 1.3, palette...)
	c.addFacets(0.7, 1.1, 0.11, 0.05)
	c.addFacets(0.25, 0.33, 0.11, 0.04)
	c.addFacets(0.09, 0.09, 0.1, 0.03)
	for i := range 44 { // two sets of joints
		x, y := c.anywhere()
		c.addCrack(x, y, []float64{1.3, 1.3, -0.3}[i%3]+0.1*c.random.NormFloat64(), c.sized(0.9, 4), c.between(0.008, 0.024), 0.06)
	}
	c.weather(0.005, 0x93795c)
	for i, grain := range c.grain.values { // mica and feldspar
		c.albedo[i] = c.albedo[i].varied(0.22*step(0.5, 1.3, grain) - 0.45*step(-0.7, -1.6, grain))
	}
	c.addLichen(1300, 0.018, 0.13, 0xa9ab98, 0x9a9f80, 0x4e4f48, 0xb0aea4)
	c.settle(0.06, 0.04, hex(0x45413a), 0.6)
	c.settle(0.02, -0.012, hex(0xb0aca4), 0.35)
}

// A bed is one layer of sedimentary rock.
type bed struct {
	top, thickness float64
	hardness       float64 // 0 is shale, which weathers back; 1 is sandstone, which stands out in blocks
	dip            float64 // of its cross-bedding
	albedo         rgb
	joints         []float64 // where upright joints cross it, in order
	blocks         []site    // one after each joint
}

func (c *canvas) newBeds() (beds []bed) {
	for top := 0.0; top < c.size; {
		b := bed{top: top, thickness: c.between(0.06, 0.24), hardness: c.between(0, 0.45), albedo: c.pick(0.07, 0x8a7058, 0x94785e, 0x857462)}
		if c.random.IntN(5) < 2 {
			b.thickness, b.hardness, b.dip = c.between(0.25, 0.75), c.between(0.6, 1), c.between(-0.25, 0.25)
			b.albedo = c.pick(0.06, 0x9c8266, 0xa58e72, 0x9a7a5c)
		}
		if top += b.thickness; top > c.size-0.05 {
			b.thickness, top = c.size-b.top, c.size
		}
		for range c.repeats(0.35 + 1.7*b.thickness) {
			b.joints = append(b.joints, c.between(0, c.size))
			b.blocks = append(b.blocks, site{x: c.random.Float64(), a: c.random.NormFloat64(), b: c.random.NormFloat64(), c: c.random.NormFloat64()})
		}
		slices.Sort(b.joints)
		beds = append(beds, b)
	}
	return beds
}

func layeredRock(c *canvas) {
	beds := c.newBeds()
	folds, pinch, jag := c.stretchedNoise(3, 3, 6, 0.5), c.stretchedNoise(2, 0.6, 3, 0.5), c.stretchedNoise(0.6, 0.4, 5, 0.55)
	ledges, laminae := c.stretchedNoise(1.6, 0.3, 3, 0.5), field{c.height.side, c.stretchedNoise(1.5, 0.06, 3, 0.7)}
	wrap := func(x float64) float64 { return math.Mod(x+c.size, c.size) }
	for i := range c.albedo {
		x, y := c.place(i)
		x, y = wrap(x+0.03*jag[i]), wrap(y+0.045*folds[i]+0.022*pinch[i])
		b := &beds[max(slices.IndexFunc(beds, func(b bed) bool { return y < b.top+b.thickness }), 0)]
		next, _ := slices.BinarySearch(b.joints, x)
		last := (next + len(b.joints) - 1) % len(b.joints)
		block, left, right := b.blocks[last], wrap(x-b.joints[last]), wrap(b.joints[next%len(b.joints)]-x)
		above, below := y-b.top, b.top+b.thickness-y
		parting := math.Exp(-min(above, below)/(0.012+0.03*b.hardness)) * exact.Clamp(0.8+0.4*ledges[i], 0, 1.4)
		joint := math.Exp(-min(left, right)/0.014) * step(0.25, 0.9, block.x)
		lamina := laminae.values[c.index(x, y+b.dip*left)]
		c.height.values[i] = b.hardness*(0.13+0.028*block.a+0.025*block.b*(left-right)) + 0.06*block.c*(above-below) + 0.018*ledges[i] -
			(0.02+0.07*b.hardness)*parting - 0.05*joint + (0.007-0.0045*b.hardness)*lamina
		c.albedo[i] = b.albedo.varied(0.035*block.c + 0.065*lamina + 0.06*c.grain.values[i] - 0.3*parting*parting - 0.5*joint)
	}
	c.addFacets(0.6, 0.35, 0.11, 0.03)
	c.addFacets(0.2, 0.1, 0.12, 0.03)
	for range 16 {
		x, y := c.anywhere()
		c.addCrack(x, y, math.Pi/2+0.12*c.random.NormFloat64(), c.between(0.8, 2.6), 0.02, 0.08)
	}
	c.weather(0.004, 0x9a6c48)
	c.settle(0.07, 0.06, hex(0x584636), 0.5)
	c.settle(0.025, -0.02, hex(0xb8a488), 0.3)
}

// basalt is a lava flow that cooled into polygonal blocks, full of gas bubbles.
func basalt(c *canvas) {
	c.laySoil(0x464444, 0.01)
	blocks, open := c.cells(0.6, 0.75, 0.85, 0.05), c.noise(0.7, 3, 0.6)
	for i := range c.albedo {
		b := blocks(i)
		joint := math.Exp(-b.edge/0.028) * step(-1.3, 0.8, b.border+0.6*open[i])
		c.height.values[i] += step(0, 0.03, b.edge)*(0.025*b.c+0.07*(b.a*b.dx+b.b*b.dy)) - 0.07*joint
		c.albedo[i] = c.albedo[i].varied(0.07*b.a - 0.7*joint)
	}
	c.addFacets(0.27, 0.27, 0.17, 0.06)
	c.addFacets(0.09, 0.09, 0.16, 0.05)
	c.weather(0.004, 0x5c483a)
	frothy := c.noise(0.4, 3, 0.6)
	for range 9000 {
		x, y := c.favouring(frothy)
		c.addPit(x, y, c.sized(0.006, 0.028), 0.7, 0, -0.5)
	}
	c.addLichen(260, 0.012, 0.06, 0x7c7e70, 0x6c6a58)
	c.settle(0.015, -0.01, hex(0x686564), 0.4)
}
