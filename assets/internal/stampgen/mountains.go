package main

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
)

// alpine cuts deep valleys with sharp crests between them, and weathers the faces.
func alpine(seed int64, upliftRadius float64, shape heightFunc) *grid {
	valleys := streamPower{seed: seed, coarsest: 32, steps: 160, erodibility: 0.05, concavity: 0.45, talus: 1.3, upliftRadius: upliftRadius, roughness: 2.6}
	rough := valleys.erode(shape).withRockNoise(seed, 0.004).withAlluvialFans(0.02).withSediment(0.007, 16)
	return weathering(seed).erode(rough.interpolated()).thermalEroded(1.7, 2)
}

// mountain is one horn, with ridges running down from it.
func mountain() *grid {
	summit := point{0.02, -0.03, 1}
	var crests []segment
	for _, arm := range [][2]point{
		{{-0.25, -0.2, 0.74}, {-0.42, -0.52, 0.42}},
		{{0.3, -0.14, 0.7}, {0.62, -0.12, 0.4}},
		{{0.14, 0.3, 0.76}, {0.36, 0.55, 0.4}},
		{{-0.24, 0.16, 0.66}, {-0.56, 0.3, 0.4}},
	} {
		crests = append(crests, polyline(summit, arm[0], arm[1])...)
	}
	horn := ridgeField(crests, 1.4).warped(11, 0.05, 0.4, 3)
	return alpine(1, 0.14, func(x, y float64) float64 {
		return 0.52 * cone(1-horn(x, y), 1.9)
	})
}

// mountains is a massif of many summits.
func mountains() *grid {
	crests := ridgeField(slices.Concat(
		polyline(point{-0.62, 0.25, 0.5}, point{-0.4, -0.05, 0.9}, point{-0.32, -0.27, 0.6}, point{-0.16, -0.48, 0.75}, point{0.15, -0.62, 0.42}),
		polyline(point{-0.4, -0.05, 0.9}, point{-0.1, -0.02, 0.56}, point{0.2, -0.1, 1}, point{0.42, -0.16, 0.62}, point{0.58, -0.26, 0.66}),
		polyline(point{0.2, -0.1, 1}, point{0.3, 0.18, 0.56}, point{0.2, 0.44, 0.82}, point{-0.16, 0.6, 0.45}),
	), 1.7)
	return alpine(2, 0.1, heightFunc(func(x, y float64) float64 {
		return 0.42 * cone(1-crests(x, y), 1.7)
	}).warped(22, 0.06, 0.4, 3))
}

// ridge is a long crest from north to south, with spurs on both sides.
func ridge() *grid {
	crest := ridgeField(polyline(
		point{-0.06, -0.72, 0.45}, point{0.04, -0.45, 0.85}, point{-0.02, -0.25, 0.78}, point{-0.05, -0.05, 1},
		point{0.05, 0.2, 0.82}, point{0.06, 0.42, 0.9}, point{-0.05, 0.72, 0.45},
	), 1.7).warped(31, 0.04, 0.35, 3)
	return alpine(3, 0.12, func(x, y float64) float64 {
		return 0.33 * cone(1-crest(x, y), 1.7)
	})
}

// hills is old, rounded country with branching valleys.
func hills() *grid {
	swell := noise(43, 0.4, 2)
	carved := streamPower{seed: 4, coarsest: 32, steps: 200, erodibility: 0.09, concavity: 0.5, talus: 1.2, upliftRadius: 0.2, roughness: 2.2}.erode(
		heightFunc(func(x, y float64) float64 {
			return 0.06 * exact.Smoothstep((0.92-math.Hypot(x, y))/0.6) * (1 + 0.6*swell(x, y))
		}).warped(42, 0.08, 0.6, 2))
	return weathering(4).erode(carved.blurred(0.018).withAlluvialFans(0.008).interpolated())
}

// badlands is soft rock that rain has cut into a maze of ravines.
func badlands() *grid {
	carved := streamPower{seed: 5, coarsest: 32, steps: 240, erodibility: 0.07, concavity: 0.55, talus: 0.5, upliftRadius: 0.2, roughness: 2.5}.erode(
		heightFunc(func(x, y float64) float64 {
			return 0.06 * exact.Smoothstep((0.9-math.Hypot(x, y))/0.65)
		}).warped(52, 0.1, 0.5, 3)).normalized()
	beds := profile{{0, 0}, {0.2, 0.17}, {0.25, 0.28}, {0.4, 0.4}, {0.45, 0.52}, {0.58, 0.63}, {0.63, 0.76}, {1, 0.82}}
	return carved.mapped(func(_, _, h float64) float64 { return 0.12 * beds.at(h) }).thermalEroded(1.6, 2).withAlluvialFans(0.008).withSediment(0.006, 12)
}

// island is a mountainous island with bays and headlands. Its coast is best put at a twelfth of its height.
func island() *grid {
	outline := ridgeField(append(
		polyline(point{-0.48, 0.36, 0.5}, point{-0.28, 0.02, 0.85}, point{0.02, -0.2, 1}, point{0.45, -0.3, 0.6}),
		polyline(point{0.02, -0.2, 0.9}, point{0.3, 0.12, 0.65}, point{0.3, 0.45, 0.5})...,
	), 1.5).warped(61, 0.09, 0.4, 4)
	land := alpine(6, 0.13, func(x, y float64) float64 {
		return 0.3 * cone((1-outline(x, y))/0.95, 1.9)
	}).normalized()
	shelf := land.mapped(func(_, _, h float64) float64 { return exact.Smoothstep(h / 0.05) }).blurred(0.07).interpolated()
	return land.mapped(func(x, y, h float64) float64 { return h + 0.08*shelf(x, y) })
}
