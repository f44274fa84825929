package main

import "math"

// snow is packed by the wind into low drifts, which it has cut back into sharp-edged steps: sastrugi.
func snow(c *canvas) {
	drifts, crust, scoured := c.stretchedNoise(1.4, 1, 3, 0.35), c.stretchedNoise(1, 0.6, 5, 0.45), c.noise(1.3, 2, 0.5)
	flutes := c.stretchedNoise(0.12, 0.07, 3, 0.5)
	for i := range c.albedo {
		layer, cut := 0.9*crust[i]+0.5*drifts[i], step(-1.6, 0.6, scoured[i])
		terrace := math.Floor(layer) + step(0.75, 1, layer-math.Floor(layer))
		c.height.values[i] = 0.018*drifts[i] + 0.011*(layer+cut*(terrace-layer)) + 0.0004*cut*flutes[i] + 0.00025*c.mottle.values[i] + 0.0002*c.grain.values[i]
		c.albedo[i] = hex(0xeef2f7).varied(0.012*c.grain.values[i] - 0.015*cut)
		c.roughness.values[i] += 0.08*(0.5-cut) - 0.4*step(1.6, 2.4, c.grain.values[i]) // crystals that glint
	}
	c.settle(0.04, 0.008, hex(0xd6e1ee), 0.35)
}

// ice is a glacier's: scalloped by melting, white where it is full of air or has cracked, and blue where it is clear.
func ice(c *canvas) {
	scallops, air, bands := c.cells(0.28, 0.28, 1, 0.1), c.noise(0.5, 7, 0.85), c.stretchedNoise(2, 0.25, 4, 0.6)
	swell, blue, white := c.noise(1, 4, 0.45), hex(0x86b0c8), hex(0xdce8ef)
	for i := range c.albedo {
		s, frost := scallops(i), step(-1.8, 2.6, air[i]+0.5*bands[i]+0.25*c.grain.values[i])
		c.height.values[i] = 0.014*swell[i] + 0.034*(s.dx*s.dx+s.dy*s.dy) + 0.0012*frost*(c.mottle.values[i]+0.6*c.grain.values[i])
		c.albedo[i], c.roughness.values[i] = blue.toward(white, 0.2+0.42*frost), 0.12+0.3*frost*frost
	}
	for _, width := range []float64{1.2, 0.5, 0.2} {
		shards, healed := c.cells(width, 0.8*width, 1, 0.025), c.noise(width, 3, 0.6)
		for i := range c.albedo {
			s := shards(i)
			open := step(-0.3, 1.3, s.border+0.7*healed[i]) * math.Sqrt(width/1.2)
			line, sheet := math.Exp(-s.edge*width/0.007), math.Exp(-s.edge/0.07)*step(-0.5, 1, s.a) // a crack's plane shows through on one side
			c.albedo[i] = c.albedo[i].toward(white.times(1.1), min(open*(line+0.5*sheet), 1))
			c.height.values[i] -= 0.005 * open * line
			c.roughness.values[i] += 0.3 * open * line
		}
	}
	for range 5000 {
		x, y := c.favouring(air)
		c.addPit(x, y, c.sized(0.005, 0.018), 0.05, 0, 0.25)
	}
}
