package main

func gravel(c *canvas) {
	c.shadowing = 0.7
	c.laySoil(0x6a6052, 0.002)
	palette := []uint32{0x8a8780, 0x77746f, 0x9a9184, 0x8c7d69, 0x64625f, 0xaaa59a, 0x857468}
	c.addStones(scatter{count: 16000, least: 0.005, most: 0.014, thickness: 0.6, wear: 0.55, lift: 0.1, palette: palette, spread: 0.18, roughness: 0.85})
	c.addStones(scatter{count: 4200, least: 0.013, most: 0.04, thickness: 0.55, wear: 0.75, lift: 0.2, tries: 3, palette: palette, spread: 0.18, roughness: 0.75})
	c.addStones(scatter{count: 150, least: 0.032, most: 0.07, thickness: 0.5, wear: 0.95, lift: 0.1, tries: 2, palette: palette, spread: 0.13, roughness: 0.68})
	c.settle(0.02, 0.015, hex(0x554c40), 0.6)
}

func scree(c *canvas) {
	c.shadowing = 0.7
	c.laySoil(0x5e574e, 0.006)
	palette := []uint32{0x85827c, 0x7a7772, 0x908a80, 0x857a6c, 0x6e6d6b}
	c.addStones(scatter{count: 12000, least: 0.012, most: 0.04, thickness: 0.55, lift: 0.1, palette: palette, spread: 0.16, roughness: 0.9})
	c.addStones(scatter{count: 2700, least: 0.036, most: 0.12, thickness: 0.45, lift: 0.15, tries: 2, palette: palette, spread: 0.15, roughness: 0.85})
	c.addStones(scatter{count: 130, least: 0.1, most: 0.19, thickness: 0.42, lift: 0.08, tries: 3, palette: palette, spread: 0.11, roughness: 0.82})
	c.addStones(scatter{count: 1500, least: 0.015, most: 0.05, thickness: 0.5, lift: 0.1, tries: 3, palette: palette, spread: 0.16, roughness: 0.88})
	c.addLichen(250, 0.01, 0.04, 0xa5a690, 0x55564c)
	c.settle(0.05, 0.04, hex(0x4c453c), 0.6)
	c.settle(0.008, -0.008, hex(0xaaa59c), 0.3)
}

// asphalt is a road some years old: traffic has worn the tar off the tops of its chippings.
func asphalt(c *canvas) {
	c.steepest = 0.9
	c.laySoil(0x383838, 0.0003)
	c.addStones(scatter{count: 60000, least: 0.0032, most: 0.009, thickness: 0.45, wear: 0.2, lift: -0.08, tries: 1,
		palette: []uint32{0x4c4c4c, 0x444446, 0x5a5957, 0x504d49}, spread: 0.25, roughness: 0.8})
	c.addStones(scatter{count: 1800, least: 0.003, most: 0.007, thickness: 0.45, wear: 0.2, palette: []uint32{0x85827c, 0x756e64}, spread: 0.2, roughness: 0.75})
	wear := c.noise(0.2, 4, 0.7)
	for i := range c.albedo {
		c.albedo[i] = c.albedo[i].varied(0.045 * wear[i])
	}
	for range 14 {
		x, y := c.anywhere()
		c.addCrack(x, y, c.anyAngle(), c.between(0.1, 0.3), 0.002, 0.003)
	}
}
