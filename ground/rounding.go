package ground

import (
	"math"

	"example.com/planetview/internal/exact"
	"example.com/planetview/terrain"
)

// BiomeWeight is one biome's share of a place, out of 255.
type BiomeWeight struct{ Biome, Weight uint8 }

// Paint is the heaviest biomes of a place, heaviest first. The weights sum to 255, and unused pairs are zero.
type Paint [4]BiomeWeight

// Pairs returns how many pairs are used.
func (p Paint) Pairs() int {
	n := 0
	for n < len(p) && p[n].Weight > 0 {
		n++
	}
	return n
}

// noWater stands for no lake or river among levels in millimetres.
const noWater = math.MinInt32

func millimetres(metres float64) int32 { return int32(math.RoundToEven(metres * 1000)) }
func metres(millimetres int32) float64 { return float64(millimetres) / 1000 }

func waterAt(g *terrain.Ground, i int) int32 {
	if len(g.Water) == 0 || math.IsNaN(g.Water[i]) {
		return noWater
	}
	return millimetres(exact.Clamp(g.Water[i], -2e6, 2e6))
}

func colorAt(g *terrain.Ground, i int) (color [4]uint8) {
	for c, plane := range g.Color {
		value := g.EvenColor[c]
		if len(plane) > 0 {
			value = plane[i]
		}
		// The nudge keeps a blend of equal halves, which rounding scatters about 127.5, from speckling.
		color[c] = uint8(float64(value*255) + (0.5 + 1e-9))
	}
	return color
}

// paintAt keeps the four heaviest biomes, the lower index winning a tie, and shares 255 out among them by largest remainder.
func paintAt(g *terrain.Ground, i int) (paint Paint) {
	var weights [len(paint)]float64
	n := 0
	for k, plane := range g.Weights {
		w := plane[i]
		if w <= weights[len(paint)-1] {
			continue
		}
		at := min(n, len(paint)-1)
		for ; at > 0 && w > weights[at-1]; at-- {
			weights[at], paint[at] = weights[at-1], paint[at-1]
		}
		weights[at], paint[at].Biome, n = w, g.Biomes[k], min(n+1, len(paint))
	}
	if n <= 1 {
		paint[0].Weight = 255
		return paint
	}
	scale, left := 255/(weights[0]+weights[1]+weights[2]+weights[3]), uint8(255)
	for k := range n {
		share := float64(weights[k] * scale)
		paint[k].Weight = uint8(share)
		weights[k], left = share-float64(paint[k].Weight), left-paint[k].Weight
	}
	for ; left > 0; left-- {
		most := 0
		for k := 1; k < n; k++ {
			if weights[k] > weights[most] {
				most = k
			}
		}
		paint[most].Weight++
		weights[most] = -1
	}
	for k := n - 1; paint[k].Weight == 0; k-- {
		paint[k].Biome = 0
	}
	return paint
}
