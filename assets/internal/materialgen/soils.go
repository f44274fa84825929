package main

import (
	"math"

	"example.com/planetview/internal/base/exact"
)

// laySoil covers the canvas with crumbly earth, whose lumps are about so high.
func (c *canvas) laySoil(color uint32, relief float64) {
	lumps, damp, earth := c.noise(c.size/10, 6, 0.6), c.noise(c.size/9, 5, 0.75), hex(color)
	for i := range c.albedo {
		c.height.values[i] = relief*lumps[i] + 0.14*c.texel*c.grain.values[i]
		c.albedo[i] = earth.varied(0.08*damp[i] + 0.05*lumps[i] + 0.09*c.grain.values[i])
	}
}

func dirt(c *canvas) {
	c.laySoil(0x725b44, 0.004)
	loose := c.noise(0.25, 3, 0.6)
	for range 30 {
		x, y := c.anywhere()
		c.addCrack(x, y, c.anyAngle(), c.between(0.08, 0.25), 0.003, 0.004)
	}
	c.addStones(scatter{count: 16000, least: 0.0035, most: 0.025, thickness: 0.7, wear: 0.45, where: loose, palette: []uint32{0x755e46, 0x6a543e, 0x80694f}, spread: 0.1, roughness: 0.95})
	c.addStones(scatter{count: 1100, least: 0.006, most: 0.035, thickness: 0.55, wear: 0.35, lift: -0.05, palette: []uint32{0x8c7f6e, 0x766a5c, 0x9a8770, 0x62564a}, spread: 0.15, roughness: 0.8})
	c.addLitter(260, 0.05, 0.0028, 0x9c8a62, 0x4e3e2c)
	c.settle(0.01, 0.004, hex(0x544230), 0.5)
}

// mud is churned and pocked, with a skin of water in its hollows.
func mud(c *canvas) {
	c.laySoil(0x574737, 0.003)
	folds, swell, clods := c.noise(0.22, 4, 0.45), c.noise(0.4, 3, 0.5), c.cells(0.09, 0.09, 1, 0.2)
	for i := range c.albedo {
		c.height.values[i] += 0.007*swell[i] + 0.009*math.Hypot(folds[i], 0.15) + 0.008*step(0, 0.4, clods(i).edge)*step(-0.5, 1, swell[i])
	}
	for range 420 {
		x, y := c.anywhere()
		c.addPit(x, y, c.sized(0.012, 0.08), 0.25, 0.08, -0.05)
	}
	c.addStones(scatter{count: 2200, least: 0.006, most: 0.04, thickness: 0.6, wear: 0.7, lift: -0.1, where: swell, palette: []uint32{0x574737, 0x62523f}, spread: 0.1, roughness: 0.6})
	c.addLitter(240, 0.08, 0.004, 0x7d6e4c, 0x3e3224)
	const waterLevel = -0.006
	for i, h := range c.height.values {
		dry, water := step(0, 0.03, h), step(waterLevel+0.002, waterLevel-0.001, h)
		c.albedo[i] = c.albedo[i].times(0.72+0.55*dry).toward(hex(0x4a3e31), 0.6*water)
		c.roughness.values[i] = exact.Mix(0.42+0.3*dry+0.03*c.mottle.values[i], 0.15, water)
		c.height.values[i] = -smoothMin(-h, -waterLevel, 0.003)
	}
}

// crackedClay is a dry lake bed: plates that curl at their edges, split again by finer cracks.
func crackedClay(c *canvas) {
	c.laySoil(0xb09c80, 0.0008)
	plates, flakes, opening := c.cells(0.23, 0.23, 0.95, 0.055), c.cells(0.1, 0.1, 1, 0.07), c.noise(0.2, 3, 0.6)
	for i := range c.albedo {
		plate, flake := plates(i), flakes(i)
		edge, gap := 0.23*plate.edge, max(0.0052+0.0016*plate.border+0.001*opening[i], 0.0015)
		open := step(gap+0.002, gap-0.002, edge+0.0006*c.mottle.values[i])
		hairline := step(0.0028, 0.0004, 0.1*flake.edge) * step(-0.3, 0.9, flake.border+0.5*opening[i])
		c.height.values[i] += 0.005*math.Exp(-edge/0.025) + 0.004*(plate.a*plate.dx+plate.b*plate.dy) - 0.022*open - 0.003*hairline
		c.albedo[i] = c.albedo[i].toward(hex(0xb09c80), 0.45).varied(0.035*plate.c + 0.12*math.Exp(-edge/0.03) - 1.1*open - 0.55*hairline)
	}
	c.addStones(scatter{count: 900, least: 0.004, most: 0.016, thickness: 0.4, wear: 0.2, palette: []uint32{0xb09c80, 0x968468}, spread: 0.12, roughness: 0.9})
}

// sand has wind ripples, whose crests fork and end. They are the phase of a sum of Gabor kernels: phasor noise.
func sand(c *canvas) {
	const wavelength, reach = 0.115, 0.42
	waves := make([]complex128, len(c.albedo))
	for range 150 {
		x, y := c.anywhere()
		sin, cos := math.Sincos(0.6 + 0.17*c.random.NormFloat64())
		phase, frequency := c.anyAngle(), 2*math.Pi/wavelength*c.between(0.88, 1.12)
		c.within(x, y, reach, func(i int, dx, dy float64) {
			if weight := 1 - (dx*dx+dy*dy)/(reach*reach); weight > 0 {
				im, re := math.Sincos(phase + frequency*(dx*cos+dy*sin))
				waves[i] += complex(weight*weight*re, weight*weight*im)
			}
		})
	}
	wobble, swell := c.noise(0.12, 3, 0.45), c.noise(0.45, 3, 0.5)
	for i, wave := range waves {
		phase := math.Atan2(imag(wave), real(wave)) + 0.25*wobble[i]
		ripple := math.Sin(phase+0.45*math.Sin(phase)) * step(-0.3, 1.2, math.Hypot(real(wave), imag(wave))) // steeper in the lee
		c.height.values[i] = 0.0048*(1+0.2*swell[i])*ripple + 0.001*swell[i] + 0.0002*c.grain.values[i] + 0.00015*c.mottle.values[i]
		c.albedo[i] = hex(0xc8b086).toward(hex(0xb0966e), 0.45*step(0.3, -1, ripple)).varied(0.075*c.grain.values[i] + 0.015*c.mottle.values[i])
	}
	c.addStones(scatter{count: 2200, least: 0.002, most: 0.008, thickness: 0.6, wear: 0.6, palette: []uint32{0x8f7c60, 0xdccfb4, 0xa88f68}, spread: 0.15, roughness: 0.75})
}

// regolith is dust that small impacts have turned over, with chips of the rock beneath.
func regolith(c *canvas) {
	c.laySoil(0x737170, 0.006)
	for range 1100 {
		x, y := c.anywhere()
		fresh := c.random.Float64()
		c.addPit(x, y, c.sized(0.03, 0.25), 0.14+0.3*fresh*fresh, 0.09*fresh, -0.06*fresh)
	}
	ejecta := c.noise(0.5, 3, 0.6)
	c.addStones(scatter{count: 11000, least: 0.006, most: 0.03, thickness: 0.75, wear: 0.4, where: ejecta, palette: []uint32{0x737170, 0x6a6968}, spread: 0.12, roughness: 0.97})
	c.addStones(scatter{count: 420, least: 0.015, most: 0.07, thickness: 0.7, wear: 0.12, where: ejecta, palette: []uint32{0x82807e, 0x686766, 0x908d89}, spread: 0.12, roughness: 0.88})
}
