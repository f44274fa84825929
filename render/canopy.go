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
func (row *biomeLook) setCanopy(rules []terrain.Foliage, q stream.Quality) {
	const smallestTree = 4 // metres
	var color terrain.Vec
	var total, densest float64
	for i := range rules {
		rule := &rules[i]
		model := flora.Model(rule, flora.Far)
		if model == nil || rule.Mask != "none" || flora.Reach(rule) < smallestTree {
			continue
		}
		area, tint := canopyFootprint(model)
		size := (rule.Scale[0] + rule.Scale[1]) / 2
		cover := area * size * size * rule.Density / 1e4
		if cover > densest {
			densest = cover
			row.treeLine = [2]float32{float32(rule.Height[0]), float32(rule.Height[1])}
			row.water[3], row.treeRange = uint8(2*rule.Slope[1]+0.5), float32(q.FoliageReach(rule))
		}
		total, color = total+cover, color.Add(tint.Scale(cover))
	}
	if total > 0 {
		const selfShade, sidesSeen = 0.55, 2.5
		row.canopy = sqrtColorOf(color.Scale(selfShade/total), 255*(1-math.Exp(-sidesSeen*total)))
	}
}

// canopyFootprint returns the area in m² of a model's upward-facing triangles seen from above, and their mean linear
// colour.
func canopyFootprint(model *terrain.Model) (area float64, color terrain.Vec) {
	for k := 0; k+2 < len(model.Indices); k += 3 {
		a, b, c := model.Positions[model.Indices[k]], model.Positions[model.Indices[k+1]], model.Positions[model.Indices[k+2]]
		if seen := float64((b[2]-a[2])*(c[0]-a[0])-(b[0]-a[0])*(c[2]-a[2])) / 2; seen > 0 {
			area, color = area+seen, color.Add(linearBytes(model.Colors[model.Indices[k]]).Scale(seen))
		}
	}
	return area, color.Scale(1 / max(area, 1e-9))
}
