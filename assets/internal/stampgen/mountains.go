package main

import (
	"math"

	"example.com/planetview/internal/exact"
)

// alpine cuts deep valleys with sharp crests between them.
func alpine(seed int64, freedom float64) rivers {
	return rivers{seed: seed, coarsest: 64, steps: 120, cut: 0.05, concavity: 0.42, talus: 1.5, freedom: freedom, roughness: 1.2}
}

// mountain is one horn, with ridges running down from it.
func mountain() *grid {
	summit := point{0.02, -0.03, 1}
	var crests []spine
	for _, arm := range [][2]point{
		{{-0.25, -0.2, 0.74}, {-0.42, -0.52, 0.42}},
		{{0.3, -0.14, 0.7}, {0.62, -0.12, 0.4}},
		{{0.14, 0.3, 0.76}, {0.36, 0.55, 0.4}},
		{{-0.24, 0.16, 0.66}, {-0.56, 0.3, 0.4}},
	} {
		crests = append(crests, chain(summit, arm[0], arm[1])...)
	}
	horn := tent(crests, 1.25).warped(11, 0.05, 0.4, 3)
	return alpine(1, 0.1).carve(func(x, y float64) float64 {
		return 0.6 * cone(1-horn(x, y), 1.9)
	}).slumped(1.5, 4).silted(0.008, 4)
}

// mountains is a massif of many summits.
func mountains() *grid {
	summits := noise(21, 0.5, 2)
	return alpine(2, 0.16).carve(form(func(x, y float64) float64 {
		return 0.2 * math.Pow(exact.Smooth((0.92-math.Hypot(x, y))/0.7), 1.3) * (1 + 0.4*summits(x, y))
	}).warped(22, 0.08, 0.6, 3)).slumped(1.4, 4).silted(0.008, 4)
}

// ridge is a long crest from north to south, with spurs on both sides.
func ridge() *grid {
	crest := tent(chain(
		point{-0.06, -0.72, 0.45}, point{0.04, -0.45, 0.85}, point{-0.02, -0.25, 0.78}, point{-0.05, -0.05, 1},
		point{0.05, 0.2, 0.82}, point{0.06, 0.42, 0.9}, point{-0.05, 0.72, 0.45},
	), 1.7).warped(31, 0.04, 0.35, 3)
	return alpine(3, 0.1).carve(func(x, y float64) float64 {
		return 0.33 * cone(1-crest(x, y), 1.7)
	}).slumped(1.4, 4).silted(0.008, 4)
}

// hills is old, rounded country with branching valleys.
func hills() *grid {
	swell := noise(41, 0.45, 2)
	carved := rivers{seed: 4, coarsest: 64, steps: 60, cut: 0.05, concavity: 0.5, talus: 1.2, freedom: 0.15, roughness: 0.6}.carve(
		form(func(x, y float64) float64 {
			return 0.09 * exact.Smooth((0.92-math.Hypot(x, y))/0.55) * (1 + 0.6*swell(x, y))
		}).warped(42, 0.08, 0.6, 2))
	soft := carved.blurred(0.018).form()
	return carved.blurred(0.004).with(func(x, y, h float64) float64 { return exact.Mix(h, soft(x, y), 0.75) })
}

// badlands is soft rock that rain has cut into a maze of ravines.
func badlands() *grid {
	carved := rivers{seed: 5, coarsest: 128, steps: 60, cut: 0.05, concavity: 0.5, talus: 1.2, freedom: 0.12, roughness: 1.5}.carve(
		form(func(x, y float64) float64 {
			return 0.07 * exact.Smooth((0.9-math.Hypot(x, y))/0.45)
		}).warped(52, 0.1, 0.5, 3)).normalized()
	beds := profile{{0, 0}, {0.2, 0.17}, {0.25, 0.28}, {0.4, 0.4}, {0.45, 0.52}, {0.58, 0.63}, {0.63, 0.76}, {1, 0.82}}
	return carved.with(func(_, _, h float64) float64 { return 0.12 * beds.at(h) }).slumped(1.6, 2).silted(0.006, 3)
}

// island is a mountainous island with bays and headlands. Its coast is best put at a tenth of its height.
func island() *grid {
	outline := tent(append(
		chain(point{-0.48, 0.36, 0.5}, point{-0.28, 0.02, 0.85}, point{0.02, -0.2, 1}, point{0.45, -0.3, 0.6}),
		chain(point{0.02, -0.2, 0.9}, point{0.3, 0.12, 0.65}, point{0.3, 0.45, 0.5})...,
	), 1.5).warped(61, 0.09, 0.4, 4).sample(side).form()
	land := alpine(6, 0.13).carve(func(x, y float64) float64 {
		return 0.28 * cone((1-outline(x, y))/0.9, 1.6)
	}).slumped(1.4, 4).silted(0.008, 5).normalized()
	return land.with(func(x, y, h float64) float64 { return h + 0.1*exact.Smooth((outline(x, y)+0.15)/0.5) })
}
