package procedural

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/shapes"
)

// AddBiomeRelief adds the biomes' layers, by their weights, to ground that already has its water: the climate layout's
// relief. The batch has its WaterDistance if the planet has drainage.
//
// The relief is scaled down as a whole, which keeps its forms, until its bound fits the room that the water leaves: a
// gentle slope away from the nearest shore or river, and less than the height above the sea. Beside a lake it is also
// kept from dipping to the water's level. So it moves no shore and no bank, and there is none under water.
func (g *Generator) AddBiomeRelief(b *Batch) {
	n := b.Len()
	b.room = batch.Resized(b.room, n)
	g.measureRoom(b)
	b.relief, b.bound = batch.Filled(b.relief, n, 0), batch.Filled(b.bound, n, 0)
	for k, biome := range b.Biomes {
		compiled, weights := &g.biomes[biome], b.Weights[k]
		if len(compiled.layers) == 0 {
			continue
		}
		for from, to := range runsWhereBothPositive(b, b.room, weights) {
			b.biomeHeight = batch.Filled(b.biomeHeight, to-from, 0)
			g.addLayers(b, compiled.layers, b.biomeHeight, b.Points.Slice(from, to))
			kernel.AddProduct(to-from, b.relief[from:], weights[from:], b.biomeHeight)
			kernel.AddScaled(to-from, b.bound[from:], weights[from:], compiled.amplitude())
		}
	}
	water := b.Scalar(batch.Water)
	low, high := g.shape.HeightLimits()
	for i, room := range b.room {
		if room <= 0 || b.relief[i] == 0 {
			continue
		}
		relief := b.relief[i]
		if bound := max(b.bound[i], math.Abs(relief)); 2*bound > room {
			relief = float64(relief * (softLimit(bound, room) / bound))
		}
		if len(water) > 0 && !math.IsNaN(water[i]) {
			const fall, rise = 0.9, 4 // as multiples of the height above the water
			if above := b.Height[i] - water[i]; relief < 0 {
				relief = -softLimit(-relief, fall*above)
			} else {
				relief = softLimit(relief, rise*above)
			}
		}
		b.Height[i] = exact.Clamp(b.Height[i]+relief, low, high)
	}
}

func (r *biomeRelief) amplitude() (metres float64) {
	for _, l := range r.layers {
		metres += l.Amplitude()
	}
	return metres
}

// measureRoom writes the metres of relief that each point has room for: 0 in the water, and +Inf on a dry world.
func (g *Generator) measureRoom(b *Batch) {
	// The room grows at a slope with the distance from the water, after a bank of a few posts. It starts level.
	const slope, bankPosts, easingPosts, seaShare = 0.12, 2, 16, 0.9
	post, sea := g.shape.Spacing(g.shape.MaxLevel()), shapes.SeaLevel(g.planet)
	water, distances := b.Scalar(batch.Water), b.Scalar(batch.WaterDistance)
	for i, height := range b.Height {
		room := seaShare * (height - sea)
		if len(distances) > 0 && !math.IsInf(distances[i], 1) {
			inland := max(distances[i]-float64(bankPosts*post), 0)
			room = min(room, slope*inland*inland/(inland+float64(easingPosts*post)))
		}
		if len(water) > 0 && water[i] >= height {
			room = 0
		}
		b.room[i] = room
	}
}

// softLimit returns x up to half a limit, and beyond that bends smoothly toward the limit.
func softLimit(x, limit float64) float64 {
	if 2*x <= limit {
		return x
	}
	return float64(limit * (1 - limit/(4*x)))
}

// HasRelief reports whether any of some biomes has layers.
func (g *Generator) HasRelief(biomes []uint8) bool {
	return slices.ContainsFunc(biomes, func(biome uint8) bool { return len(g.biomes[biome].layers) > 0 })
}
