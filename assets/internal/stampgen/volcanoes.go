package main

import (
	"math"

	"example.com/planetview/internal/base/exact"
)

// volcano is a steep cone with a summit crater and gullied flanks.
func volcano() *grid {
	distance := heightFunc(math.Hypot).warped(71, 0.025, 0.35, 3)
	slope := func(x, y float64) float64 { return 0.6 * cone(distance(x, y)/0.97, 2.1) }
	flanks := streamPower{seed: 7, coarsest: 64, steps: 48, erodibility: 0.018, concavity: 0.5, talus: 1.4, upliftRadius: 0.07, roughness: 1.5}.erode(slope)
	vent := heightFunc(math.Hypot).warped(72, 0.008, 0.07, 3)
	built := flanks.mapped(func(x, y, h float64) float64 {
		h = exact.Mix(h, slope(x, y), 0.25+0.5*gaussian(distance(x, y)/0.16))
		return min(h, 0.41+0.08*math.Pow(vent(x, y)/0.095, 2.4))
	}).withRockNoise(73, 0.002).withAlluvialFans(0.02).withSediment(0.006, 8)
	weathered := weathering(7).erode(built.interpolated()).interpolated()
	// Rain would fill the crater, which has no outlet.
	return built.mapped(func(x, y, h float64) float64 {
		return exact.Mix(h, weathered(x, y), exact.Smoothstep((vent(x, y)-0.11)/0.06))
	}).thermalEroded(1.5, 4)
}

// caldera is a volcano that has fallen in: a ring of cliffs round a level floor, with a young cone on it.
func caldera() *grid {
	distance := heightFunc(math.Hypot).warped(81, 0.045, 0.35, 4)
	section := profile{{0.23, 0}, {0.3, 0.03}, {0.42, 0.21}, {0.55, 0.125}, {0.72, 0.05}, {0.96, 0}}
	ring := streamPower{seed: 8, coarsest: 32, steps: 64, erodibility: 0.02, concavity: 0.45, talus: 1.5, upliftRadius: 0.06, roughness: 1.8}.erode(
		func(x, y float64) float64 { return section.at(distance(x, y)) }).withRockNoise(83, 0.003).thermalEroded(1.6, 4).withAlluvialFans(0.025).withSediment(0.007, 14)
	vent := heightFunc(math.Hypot).warped(82, 0.008, 0.08, 3)
	// The floor is sunk to 0 while it rains, so that the inner walls drain.
	drained := ring.mapped(func(x, y, h float64) float64 { return h - 0.012*gaussian(distance(x, y)/0.3) })
	return weathering(8).erode(drained.interpolated()).nonNegative().mapped(func(x, y, h float64) float64 {
		young := vent(x+0.07, y-0.05)
		return h + 0.04*exact.Smoothstep((0.9-math.Hypot(x, y))/0.5) + 0.085*cone(young/0.17, 1.5) - 0.05*cone(young/0.035, 0.8)
	})
}

// atoll is a reef with islets round a lagoon. Its coast is best put at seven tenths of its height.
func atoll() *grid {
	distance := heightFunc(func(x, y float64) float64 { return math.Hypot(x, 1.15*y) }).warped(95, 0.07, 0.6, 4)
	section := profile{{0, 0.36}, {0.32, 0.42}, {0.44, 0.58}, {0.5, 0.64}, {0.66, 0.64}, {0.7, 0.5}, {0.78, 0.18}, {0.9, 0}}
	reef := heightFunc(func(x, y float64) float64 { return section.at(distance(x, y)) }).sample(side).blurred(0.012)
	islets, heads, spurs := noise(92, 0.3, 4), noise(93, 0.07, 3), noise(94, 0.04, 3)
	return reef.mapped(func(x, y, h float64) float64 {
		d := distance(x, y)
		h += 0.33 * gaussian((d-0.575)/0.06) * exact.Smoothstep(0.55+1.1*islets(x, y)) * (1 + 0.15*heads(x, y))
		h += 0.16 * exact.Smoothstep((heads(x, y)-0.3)/0.6) * exact.Smoothstep((0.48-d)/0.15)
		return h + 0.025*spurs(x, y)*gaussian((d-0.72)/0.07)
	})
}
