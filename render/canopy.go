//go:build cgo

package render

import (
	"math"

	"example.com/planetview/internal/engine/flora"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// setCanopy computes the colour and coverage that stand in for a biome's trees beyond their draw distance. Crowns
// overlap at random, so coverage is 1 − exp(−k × crown area per m²). The rule that covers most gives the limits.
func (row *biomeLook) setCanopy(planet *terrain.Planet, rules []terrain.Foliage, q stream.Quality) {
	const smallestTree = 4 // metres
	var color terrain.Vec
	var total, densest float64
	for i := range rules {
		rule := &rules[i]
		if rule.Mask != "none" || flora.Reach(rule) < smallestTree {
			continue
		}
		area, tint := flora.Footprint(rule)
		size := (rule.Scale[0] + rule.Scale[1]) / 2
		cover := area * size * size * rule.Density / 1e4
		if cover > densest {
			densest = cover
			row.treeLine = [2]float32{float32(rule.Height[0]), float32(rule.Height[1])}
			row.water[3], row.treeRange = uint8(2*rule.Slope[1]+0.5), float32(q.GroveReach(planet, rule))
		}
		total, color = total+cover, color.Add(tint.Scale(cover))
	}
	if total > 0 {
		const selfShade, sidesSeen = 0.62, 3.2
		row.canopy = sqrtColorOf(color.Scale(selfShade/total), 255*(1-math.Exp(-sidesSeen*total)))
	}
}
