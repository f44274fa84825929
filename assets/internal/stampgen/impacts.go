package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"example.com/planetview/internal/base/exact"
)

// crater is a large impact: a central peak, a level floor, slumped walls and a blanket of rayed debris.
func crater() *grid {
	distance := heightFunc(math.Hypot).warped(151, 0.012, 0.17, 4)
	slumps, rays, rubble := noise(152, 0.15, 4), noise(153, 0.1, 4), noise(154, 0.06, 4)
	wall := profile{{0.25, 0}, {0.31, 0.012}, {0.36, 0.047}, {0.39, 0.055}, {0.425, 0.097}, {0.45, 0.105}, {0.51, 0.19}}
	rim := heightFunc(func(x, y float64) float64 {
		d := distance(x, y)
		h := min(wall.at(d+0.05*slumps(x, y)*gaussian((d-0.39)/0.09)), 0.18*cone((d-0.5)/0.55, 2.8))
		stretch := (0.45 + 0.3*d) / (math.Hypot(x, y) + 1e-9)
		return h * (1 + (0.3*rays(x*stretch, y*stretch)+0.15*rubble(x, y))*exact.Smoothstep((d-0.45)/0.35))
	}).sample(side).withRockNoise(156, 0.004).thermalEroded(1.5, 4)
	peak := heightFunc(func(x, y float64) float64 { return cone(math.Hypot(x, y)/0.14, 1.5) }).warped(155, 0.03, 0.08, 4)
	return rim.mapped(func(x, y, h float64) float64 {
		return h + 0.07*peak(x, y) + (0.004+0.0015*rubble(x, y))*exact.Smoothstep((0.95-math.Hypot(x, y))/0.3)
	})
}

// craters is a low swell under impacts of every size, the small and young over the large and old.
func craters() *grid {
	const count = 220
	random, rubble, ragged := rand.New(rand.NewPCG(16, 5)), noise(161, 0.15, 5), noise(162, 0.07, 3).sample(side).interpolated()
	g := heightFunc(func(x, y float64) float64 { return 0.004 * rubble(x, y) }).sample(side)
	for i := range count {
		radius := 0.25 * math.Pow(float64(i+1), -0.62)
		cx, cy := inDisc(random, 0.82-1.5*radius)
		depth := radius * (0.18 + 0.2*random.Float64())
		level := g.blurred(radius/2).interpolated()(cx, cy)
		g = g.mapped(func(x, y, h float64) float64 {
			d := exact.Hypot(x-cx, y-cy) / radius
			if d > 2.5 {
				return h
			}
			d += 0.2 * math.Sqrt(radius) * ragged(x, y)
			bowl := depth * (1.3*max(d*d, 0.2+0.2*d*d) - 1)
			blanket := 0.3 * depth * cone((d-1)/1.3, 3)
			return exact.Mix(level, h, 0.2+0.8*exact.Smoothstep((d-0.6)/0.6)) + min(bowl, blanket)
		})
	}
	swell := -slices.Min(g.values)
	return g.mapped(func(x, y, h float64) float64 { return (h + swell) * exact.Smoothstep((0.99-math.Hypot(x, y))/0.42) })
}
