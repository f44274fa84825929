package main

import (
	"math"
	"math/cmplx"
	"math/rand/v2"

	"example.com/planetview/internal/base/exact"
)

// dunes is a field of winding crests under a west wind, with smaller ones on their backs.
func dunes() *grid {
	large := duneTrain(17, 0.24, 0.1).warped(171, 0.045, 0.22, 2)
	small := duneTrain(18, 0.075, 0.7).warped(172, 0.015, 0.09, 2)
	swell := noise(173, 0.5, 2)
	return heightFunc(func(x, y float64) float64 {
		h := large(x, y)
		h = (0.12 + h + 0.17*small(x, y)*cone(h, 1.5)) * (1 + 0.35*swell(x, y))
		return 0.065 * h * exact.Smoothstep((0.98-math.Hypot(x, y))/0.45)
	}).sample(side).thermalEroded(0.75, 12)
}

// duneTrain is crests of 0..1 across a wind, whose heading is in radians from east. Waves of scattered phase are summed,
// and the sum's phase is the place on a dune. Where they cancel, a crest ends or forks.
func duneTrain(seed uint64, wavelength, heading float64) heightFunc {
	const cells, windward = 64, 0.72
	random, patch := rand.New(rand.NewPCG(seed, 1)), 1.5*wavelength
	var phases [cells][cells]float64
	for i := range cells * cells {
		phases[i/cells][i%cells] = 2 * math.Pi * random.Float64()
	}
	sin, cos := math.Sincos(heading)
	return func(x, y float64) float64 {
		u, v := x/patch+cells/2, y/patch+cells/2
		var sum complex128
		for i := int(u) - 2; i <= int(u)+3; i++ {
			for j := int(v) - 2; j <= int(v)+3; j++ {
				sum += cmplx.Rect(gaussian(exact.Hypot(u-float64(i), v-float64(j))/0.8), phases[i][j])
			}
		}
		along := (x*cos+y*sin)/wavelength + cmplx.Phase(sum)/(2*math.Pi)
		along -= math.Floor(along)
		h := cone((along-windward)/(1-windward), 1.4)
		if along < windward {
			h = exact.Smoothstep(0.8*along/windward) / exact.Smoothstep(0.8)
		}
		return exact.Mix(0.3, h, math.Tanh(2.2*cmplx.Abs(sum)))
	}
}
