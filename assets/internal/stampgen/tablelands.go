package main

import (
	"math"
	"math/rand/v2"

	"example.com/planetview/internal/base/exact"
)

// caprock turns an even slope from 0 to 1 into scree, ledges and a cliff under a level top.
var caprock = profile{
	{0, 0}, {0.12, 0.04}, {0.24, 0.14}, {0.33, 0.27}, {0.345, 0.35}, {0.39, 0.39}, {0.47, 0.56},
	{0.49, 0.8}, {0.515, 0.83}, {0.53, 0.95}, {0.62, 0.98}, {1, 1},
}

// mesa is a table with a level top, and cliffs that side canyons have notched.
func mesa() *grid {
	dome := heightFunc(func(x, y float64) float64 { return 0.3 * cone(math.Hypot(x, 1.12*y)/0.93, 0.9) }).warped(101, 0.12, 0.6, 3)
	notched := streamPower{seed: 10, coarsest: 64, steps: 12, erodibility: 0.025, concavity: 0.6, talus: 0.6, upliftRadius: 0.15, roughness: 1.5}.erode(dome)
	plan := notched.blurred(0.006).interpolated().warped(102, 0.008, 0.06, 3)
	return weathering(11).erode(func(x, y float64) float64 { return 0.2 * caprock.at(plan(x, y)/0.235) }).thermalEroded(5, 2).withAlluvialFans(0.008)
}

// buttes is what is left of a mesa: towers that stand apart on skirts of scree.
func buttes() *grid {
	plan := ridgeField([]segment{
		{point{-0.42, -0.3, 0.78}, point{-0.2, -0.42, 0.72}},
		{point{0.3, -0.3, 0.7}, point{0.36, -0.18, 0.72}},
		{point{0.02, 0.28, 0.8}, point{0.14, 0.42, 0.74}},
		{point{-0.46, 0.24, 0.62}, point{-0.44, 0.27, 0.62}},
		{point{0.55, 0.2, 0.58}, point{0.56, 0.25, 0.57}},
		{point{-0.08, -0.06, 0.57}, point{-0.05, -0.07, 0.57}},
	}, 2).warped(121, 0.03, 0.16, 4)
	return weathering(12).erode(func(x, y float64) float64 {
		return 0.2 * caprock.at(plan(x, y))
	}).thermalEroded(6, 2).withAlluvialFans(0.008)
}

// canyon is a depth, for subtracting: a winding gorge from north to south, with stepped walls and side canyons.
func canyon() *grid {
	var course []point
	for t := -1.0; t <= 1; t += 0.04 {
		course = append(course, point{0.13*math.Sin(6.5*t+0.6) + 0.05*math.Sin(13*t), 0.82 * t, 1.1 * math.Sqrt(max(1-t*t*t*t, 0.05))})
	}
	network, random := polyline(course...), rand.New(rand.NewPCG(13, 1))
	for i := 7; i < len(course)-6; i += 4 {
		mouth := course[i]
		mouth.height *= 0.85
		heading := float64(i/4%2)*math.Pi + 0.8*(random.Float64()-0.5)
		network = append(network, tributary(random, mouth, heading, 0.055+0.07*math.Abs(mouth.y))...)
	}
	depth := ridgeField(network, 4.4).warped(131, 0.018, 0.1, 4)
	walls := profile{
		{0, 0}, {0.1, 0.01}, {0.17, 0.04}, {0.2, 0.22}, {0.3, 0.34}, {0.4, 0.38}, {0.44, 0.57}, {0.58, 0.7}, {0.68, 0.73}, {0.73, 0.88},
		{0.88, 0.97}, {0.96, 0.98}, {1, 1.01},
	}
	const plateau = 0.16
	ground := heightFunc(func(x, y float64) float64 { return plateau * (1 - walls.at(depth(x, y))) }).sample(side)
	worn := weathering(13).erode(ground.interpolated()).thermalEroded(4, 2).interpolated()
	return ground.mapped(func(x, y, h float64) float64 {
		return plateau - exact.Mix(h, worn(x, y), exact.Smoothstep((plateau-h)/0.02))
	})
}

// tributary wanders upstream from its mouth and forks, losing so much of its depth at each step.
func tributary(random *rand.Rand, from point, heading, rise float64) (segments []segment) {
	const stride = 0.055
	for from.height > 0.2 {
		heading += 0.8 * (random.Float64() - 0.5)
		to := point{from.x + stride*math.Cos(heading), from.y + stride*math.Sin(heading), from.height - rise*0.8}
		segments = append(segments, segment{from, to})
		if random.Float64() < 0.35 {
			segments = append(segments, tributary(random, to, heading+math.Copysign(0.9, random.Float64()-0.5), 1.4*rise)...)
		}
		from = to
	}
	return segments
}

// karst is a crowd of steep, round-topped limestone towers.
func karst() *grid {
	random := rand.New(rand.NewPCG(14, 1))
	var towers []point
	for range 400 {
		x, y := inDisc(random, 0.74)
		crowded := false
		for _, t := range towers {
			crowded = crowded || math.Hypot(t.x-x, t.y-y) < 0.15
		}
		if !crowded {
			towers = append(towers, point{x, y, (0.35 + 0.65*random.Float64()) * (1 - 0.8*(x*x+y*y))})
		}
	}
	return weathering(14).erode(heightFunc(func(x, y float64) float64 {
		cubes := 0.0
		for _, t := range towers {
			d := exact.Hypot(x-t.x, y-t.y) / (0.045 + 0.055*t.height)
			if d < 4 {
				h := t.height * (0.75*gaussian(d*d) + 0.25*gaussian(d/1.7))
				cubes += h * h * h
			}
		}
		return 0.22 * math.Cbrt(cubes)
	}).warped(141, 0.02, 0.14, 3)).thermalEroded(5, 2).withAlluvialFans(0.01)
}
