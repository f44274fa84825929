package flora

import (
	"math"
	"slices"

	"example.com/planetview/terrain"
)

// SmallestTree is the least Reach, in metres, of a rule that makes a canopy.
const SmallestTree = 4

// Canopy stands in for a biome's trees where they are too far away to draw.
type Canopy struct {
	Color terrain.Vec // linear
	// Cover is the share of the ground that it hides, 0..1.
	Cover float64
	// Densest is the rule that covers most, whose height and slope limit it. It is nil if there are no trees.
	Densest *terrain.Foliage
}

// followsValleys reports whether a condition confines trees to strips, which are narrower than the posts of distant ground.
func followsValleys(c terrain.Condition) bool {
	return !c.Invert && (c.By == terrain.ByCurvature || c.By == terrain.ByFlow)
}

// CanopyOf returns that of some rules. Crowns overlap at random, so the cover is 1 − exp(−k × crown area per m²).
func CanopyOf(rules []terrain.Foliage) (c Canopy) {
	const selfShade, sidesSeen = 0.62, 3.2
	var total, densest float64
	for i := range rules {
		rule := &rules[i]
		if rule.Mask != "none" || Reach(rule) < SmallestTree || slices.ContainsFunc(rule.Conditions(), followsValleys) {
			continue
		}
		area, tint := Footprint(rule)
		size := (rule.Scale[0] + rule.Scale[1]) / 2
		cover := area * size * size * rule.Density / 1e4
		if cover > densest {
			densest, c.Densest = cover, rule
		}
		total, c.Color = total+cover, c.Color.Add(tint.Scale(cover))
	}
	if total > 0 {
		c.Color, c.Cover = c.Color.Scale(selfShade/total), 1-math.Exp(-sidesSeen*total)
	}
	return c
}
