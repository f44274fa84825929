package main

import (
	"math"

	"example.com/planetview/internal/base/exact"
)

// slumped lets whatever is steeper than talus slide to the foot of its slope, as scree.
func (g *grid) slumped(talus float64, passes int) *grid {
	neighbours := g.neighbours()
	for range passes {
		next := g.dry()
		for i, h := range g.values {
			if h <= 0 || g.onEdge(i) {
				continue
			}
			for _, n := range neighbours {
				slide := max(h-max(g.values[i+n.offset], 0)-talus*n.distance*g.cell(), 0) / 12
				next.values[i] -= slide
				next.values[i+n.offset] += slide
			}
		}
		g = next
	}
	return g
}

// craggy roughens the steep faces by about so much, with ribs and ledges.
func (g *grid) craggy(seed int64, height float64) *grid {
	steep, ribs, grain := g.slopes().blurred(0.01).form(), noise(seed, 0.07, 4), noise(seed+1, 0.02, 3)
	return g.with(func(x, y, h float64) float64 {
		return h + height*exact.Smoothstep((steep(x, y)-0.3)/0.9)*(0.5-1.6*math.Abs(ribs(x, y))+0.4*grain(x, y))
	})
}

// aproned eases the foot of the ground into its surroundings, as the fans of its streams would, up to about a height.
func (g *grid) aproned(height float64) *grid {
	near, far := g.dry().blurred(0.012).form(), g.dry().blurred(0.05).form()
	return g.with(func(x, y, h float64) float64 {
		fan := 0.85 * far(x, y) * bell(far(x, y)/(4*height))
		h = exact.Mix(max(h, 0), near(x, y), bell(far(x, y)/height))
		return math.Pow(math.Pow(max(h, 0), 6)+math.Pow(fan, 6), 1.0/6)
	})
}

// silted fills the valleys with sediment, the low ones most, by raising the ground again and again to its mean within
// about width. Crests, which stand above that mean, stay sharp.
func (g *grid) silted(width float64, passes int) *grid {
	g = g.dry()
	height := g.blurred(0.03).normalized()
	for range passes {
		for i, level := range g.blurred(width).values {
			g.values[i] += max(level-g.values[i], 0) * (0.04 + 0.96*bell(height.values[i]/0.4))
		}
	}
	return g
}
