package main

import (
	"math"

	"example.com/planetview/internal/base/exact"
)

// thermalEroded applies thermal erosion: on each pass, material above the talus slope (rise over run) moves to lower
// neighbours.
func (g *grid) thermalEroded(talus float64, passes int) *grid {
	neighbours := g.neighbours()
	for range passes {
		next := g.nonNegative()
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

// withRockNoise adds ridged noise of about that height to the steep faces.
func (g *grid) withRockNoise(seed int64, height float64) *grid {
	steep, ribs, grain := g.slopes().blurred(0.01).interpolated(), noise(seed, 0.07, 4), noise(seed+1, 0.02, 3)
	return g.mapped(func(x, y, h float64) float64 {
		return h + height*exact.Smoothstep((steep(x, y)-0.3)/0.9)*(0.5-1.6*math.Abs(ribs(x, y))+0.4*grain(x, y))
	})
}

// withAlluvialFans blends the foot of the terrain into its surroundings with a blurred copy, up to about that height.
func (g *grid) withAlluvialFans(height float64) *grid {
	near, far := g.nonNegative().blurred(0.012).interpolated(), g.nonNegative().blurred(0.05).interpolated()
	return g.mapped(func(x, y, h float64) float64 {
		fan := 0.85 * far(x, y) * gaussian(far(x, y)/(4*height))
		h = exact.Mix(max(h, 0), near(x, y), gaussian(far(x, y)/height))
		return math.Pow(math.Pow(max(h, 0), 6)+math.Pow(fan, 6), 1.0/6)
	})
}

// withSediment fills the valleys, the low ones most, by repeatedly raising the ground to its mean within about width.
// Crests are above that mean, so they stay sharp.
func (g *grid) withSediment(width float64, passes int) *grid {
	g = g.nonNegative()
	height := g.blurred(0.03).normalized()
	for range passes {
		for i, level := range g.blurred(width).values {
			g.values[i] += max(level-g.values[i], 0) * (0.04 + 0.96*gaussian(height.values[i]/0.4))
		}
	}
	return g
}
