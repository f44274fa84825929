package flora

import (
	"math"

	"example.com/planetview/internal/base/exact"
)

// The textures of the built-in meshes. In a cutout, growth runs up the picture from the middle of its bottom edge.
var (
	lobedSpray  = painted(512, func(c *canvas) { c.spray(leafShape{0.056, 0.037, 4}, 9) })
	smallSpray  = painted(512, func(c *canvas) { c.spray(leafShape{0.044, 0.028, 0}, 11) })
	largeSpray  = painted(512, func(c *canvas) { c.spray(leafShape{0.06, 0.027, 0}, 11) })
	narrowSpray = painted(512, func(c *canvas) { c.spray(leafShape{0.042, 0.014, 0}, 19) })
	needleTufts = painted(512, (*canvas).needleTufts)
	needleBough = painted(1024, (*canvas).needleBough)
	palmFrond   = painted(256, func(c *canvas) { c.pinnate(38, leafShape{0.5, 0.024, 0}, 0.2, palmTaper) })
	fernFrond   = painted(256, func(c *canvas) { c.pinnate(19, leafShape{0.49, 0.052, 7}, 0.235, fernTaper) })

	greenBlades   = painted(512, func(c *canvas) { c.blades(130, 0.0052, 0.97) })
	seedingBlades = painted(512, func(c *canvas) { c.blades(120, 0.0038, 0.78); c.seedHeads() })
	flowerStalks  = painted(256, func(c *canvas) { c.flowers(false) })
	flowerHeads   = painted(256, func(c *canvas) { c.flowers(true) })

	furrowedBark = painted(512, func(c *canvas) { c.fill(furrows) })
	paperyBark   = painted(128, func(c *canvas) { c.fill(lenticels) })
	ringedBark   = painted(128, func(c *canvas) { c.fill(leafScars) })
	ribbedSkin   = painted(256, func(c *canvas) { c.fill(ribs) })
	mottledStone = painted(256, func(c *canvas) { c.fill(mottles) })
)

var twigColor = color{0.75, 0.42, 0.5} // brown, under a green tint

// twigs paints a branching shoot that fills the canvas, and calls grow for each twig, with its heading in turns.
func (c *canvas) twigs(grow func(from, to vec, turns float64)) {
	root, tip := vec{X: 0.5, Y: 0.02}, vec{X: 0.52, Y: 0.87}
	c.line(root, tip, 0.006, 0.002, twigColor)
	const count = 11
	for k := range count {
		t, side := float64(k)/count, float64(1-2*(k%2))
		from, turns := root.Add(tip.Sub(root).Scale(0.08+0.75*t)), side*c.random(0.11, 0.17)*(1.15-0.45*t)
		to := from.Add(heading(turns).Scale(c.random(0.85, 1.05) * (0.3 + 0.55*t - 0.7*t*t)))
		c.line(from, to, 0.0035, 0.0015, twigColor)
		for n := range 2 {
			fork := from.Add(to.Sub(from).Scale(0.35 + 0.3*float64(n) + c.random(-0.08, 0.08)))
			forkTurns := turns + c.random(0.08, 0.13)*float64(1-2*((k/2+n)%2))
			forkEnd := fork.Add(heading(forkTurns).Scale(c.random(0.06, 0.14)))
			c.line(fork, forkEnd, 0.002, 0.0015, twigColor)
			grow(fork, forkEnd, forkTurns)
		}
		grow(from.Add(to.Sub(from).Scale(0.2)), to, turns)
	}
	grow(vec{X: 0.51, Y: 0.6}, tip, 0)
}

// spray paints a leafy shoot, with about so many leaves on a long twig.
func (c *canvas) spray(shape leafShape, leaves int) {
	c.twigs(func(from, to vec, turns float64) {
		count := max(int(float64(leaves)*to.Sub(from).Len()/0.26), 3)
		for k := range count {
			t, l, size := float64(k)/float64(count-1), shape, c.random(0.75, 1.1)
			l.length, l.width = size*l.length, size*l.width*c.random(0.7, 1)
			c.leaf(from.Add(to.Sub(from).Scale(t)), turns+float64(1-2*(k%2))*c.random(0.08, 0.2)*(1-0.7*t*t*t), l, c.leafColor(c.random(0, 0.6)+0.4*t))
		}
	})
}

// needles paints needles on both sides of a line. They are paler toward its tip, which is this year's growth.
func (c *canvas) needles(from, to vec, turns, length, halfWidth float64) {
	count := int(to.Sub(from).Len() / (1.6 * halfWidth))
	for k := range count {
		t := float64(k) / float64(count)
		at := from.Add(to.Sub(from).Scale(t))
		c.line(at, at.Add(heading(turns+c.random(-0.17, 0.17)).Scale(length*c.random(0.7, 1.1))), halfWidth, halfWidth/2, c.leafColor(t))
	}
}

func (c *canvas) needleTufts() {
	c.twigs(func(from, to vec, turns float64) {
		c.needles(from.Add(to.Sub(from).Scale(0.25)), to, turns, 0.06, 0.0014)
	})
}

// needleBough paints a spruce's bough: side shoots, with shoots of their own, that shorten toward its tip.
func (c *canvas) needleBough() {
	c.line(vec{X: 0.5}, vec{X: 0.5, Y: 0.9}, 0.012, 0.004, twigColor)
	const shoots = 32
	for k := range shoots {
		t, side := float64(k)/shoots, float64(1-2*(k%2))
		from, turns := vec{X: 0.5, Y: 0.07 + 0.82*t}, side*c.random(0.16, 0.2)
		span := heading(turns).Scale(c.random(0.8, 1) * min(0.25+t, 0.1+0.75*(1-t), 0.49))
		for n := 1.0; n*0.05 < span.Len()-0.04; n++ {
			at, fork := from.Add(span.Unit().Scale(n*0.05)), turns+side*0.11*(1-2*math.Mod(n, 2))
			c.needles(at, at.Add(heading(fork).Scale(0.07)), fork, 0.022, 0.0013)
		}
		c.needles(from, from.Add(span), turns, 0.026, 0.0013)
	}
	c.needles(vec{X: 0.5, Y: 0.4}, vec{X: 0.5, Y: 0.97}, 0, 0.026, 0.0013)
}

func palmTaper(t float64) float64 { return min(0.55+2*t, 1, 0.2+2.2*(1-t)) }
func fernTaper(t float64) float64 { return min(0.6+2*t, 0.06+1.25*(1-t), 1) }

// pinnate paints a rib with pairs of leaflets at an angle in turns. taper scales their length along the rib.
func (c *canvas) pinnate(pairs int, leaflet leafShape, turns float64, taper func(t float64) float64) {
	for k := range 2 * pairs {
		t, l := float64(k)/float64(2*pairs), leaflet
		l.length *= taper(t) * c.random(0.9, 1)
		c.leaf(vec{X: 0.5, Y: 0.12 + 0.82*t}, float64(1-2*(k%2))*(turns-0.05*t*t+c.random(-0.005, 0.005)), l, c.leafColor(c.random(0.4, 1)))
	}
	c.line(vec{X: 0.5}, vec{X: 0.5, Y: 0.97}, 0.018, 0.005, color{1, 0.9, 0.7})
}

// stalk paints a curve that rises from the bottom edge to a tip, and darkens toward its root.
func (c *canvas) stalk(root float64, tip vec, first, last float64, paint color) {
	const steps = 7
	from, control := vec{X: root}, vec{X: exact.Mix(root, tip.X, 0.15), Y: 0.7 * tip.Y}
	for k := range steps {
		a, b := float64(k)/steps, float64(k+1)/steps
		c.stamp(bezier(from, control, tip, a), bezier(from, control, tip, b+0.01), first, paint, func(t, _ float64) (float64, float64) {
			t = exact.Mix(a, b, t)
			return exact.Mix(first, last, t*t), 0.66 + 0.5*math.Sqrt(t*tip.Y)
		})
	}
}

// blades paints grass, which is lower toward the sides.
func (c *canvas) blades(count int, halfWidth, tallest float64) {
	for k := range count {
		root := c.random(0.14, 0.86)
		tip := vec{X: exact.Clamp(root+0.3*(root-0.5)+c.random(-0.3, 0.3), 0.02, 0.98), Y: tallest * c.random(0.25, 1) * (1 - 2*(root-0.5)*(root-0.5))}
		paint := c.leafColor(c.random(-0.6, 0.4) + 0.8*float64(k)/float64(count))
		if k%7 == 0 { // a dead blade
			paint = color{1.12, 0.92, 1}
		}
		c.stalk(root, tip, halfWidth*c.random(0.7, 1.2), 0.001, paint)
	}
}

func (c *canvas) seedHeads() {
	for range 16 {
		root := c.random(0.25, 0.75)
		tip := vec{X: root + c.random(-0.16, 0.16), Y: c.random(0.62, 0.86)}
		c.stalk(root, tip, 0.003, 0.002, c.leafColor(1))
		c.leaf(tip.Sub(vec{Y: 0.01}), 0.45*(tip.X-root), leafShape{0.11, 0.013, 8}, color{1, 0.93, 0.88})
	}
}

// flowers paints either the heads or the stalks of the same flowers.
func (c *canvas) flowers(heads bool) {
	for range 9 {
		root := c.random(0.2, 0.8)
		tip, radius, paint := vec{X: root + c.random(-0.13, 0.13), Y: c.random(0.55, 0.92)}, c.random(0.035, 0.052), c.leafColor(1)
		if !heads {
			c.stalk(root, tip.Sub(vec{Y: 0.8 * radius}), 0.005, 0.003, paint)
			c.leaf(vec{X: root, Y: 0.15}, tip.X-root+math.Copysign(0.06, root-0.5), leafShape{0.2, 0.04, 3}, paint)
			continue
		}
		for petal := range 8 {
			c.leaf(tip, float64(petal)/8, leafShape{radius, 0.6 * radius, 0}, color{1, 1, 1})
		}
		c.leaf(tip.Sub(vec{Y: 0.3 * radius}), 0, leafShape{0.6 * radius, 0.6 * radius, 0}, color{1, 0.8, 0.2})
	}
}

func grey(brightness float64) color { return color{brightness, brightness, brightness} }

func furrows(x, y float64) color {
	ridge := min(8*math.Abs(tiledNoise(x, y, 16, 3, 4)-0.5), 1)
	brightness := (0.42 + 0.48*math.Sqrt(ridge)) * (0.72 + 0.5*tiledNoise(x, y, 48, 40, 3))
	lichen := ridge * exact.Smoothstep((tiledNoise(x, y, 3, 2, 5)-0.58)/0.1)
	return color{brightness * (1 + 0.04*lichen), brightness * (1 + 0.16*lichen), brightness * (1 + 0.06*lichen)}
}

func lenticels(x, y float64) color {
	scar := exact.Smoothstep((tiledNoise(x, y, 3, 5, 4) - 0.68) / 0.06)
	dash := exact.Smoothstep((tiledNoise(x, y, 5, 40, 1) - 0.68) / 0.06)
	return grey((1 - 0.72*scar) * (1 - 0.35*dash))
}

func leafScars(x, y float64) color {
	_, phase := math.Modf(7*y + 0.4*tiledNoise(x, y, 3, 7, 1))
	return grey((0.6 + 0.35*min(4*phase, 1)) * (0.8 + 0.35*tiledNoise(x, y, 24, 6, 2)))
}

func ribs(x, y float64) color {
	_, across := math.Modf(8 * x)
	_, along := math.Modf(16 * y)
	crest := 1 - 2*math.Abs(across-0.5)
	if crest > 0.85 && along < 0.3 { // a cluster of spines
		return color{1, 0.95, 1}
	}
	brightness := (0.52 + 0.32*math.Sqrt(crest)) * (0.75 + 0.5*tiledNoise(x, y, 4, 3, 4))
	scar := exact.Smoothstep((tiledNoise(x, y, 5, 3, 4) - 0.68) / 0.08)
	return color{brightness * (1 + 0.1*scar), brightness * (1 - 0.2*scar), brightness * (1 - 0.1*scar)}
}

func mottles(x, y float64) color {
	grain, patches := tiledNoise(x, y, 24, 24, 3), tiledNoise(x, y, 4, 4, 4)
	crack := min(45*math.Abs(patches-0.36), 1)
	lichen := exact.Smoothstep((patches + 0.35*grain - 0.84) / 0.04)
	brightness := (0.48 + 0.34*grain + 0.26*patches) * (0.8 + 0.2*crack)
	return color{brightness + 0.06*lichen, brightness + 0.08*lichen, brightness - 0.03*lichen}
}
