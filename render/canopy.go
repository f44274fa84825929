//go:build cgo

package render

import (
	"example.com/planetview/internal/engine/condition"
	"example.com/planetview/internal/engine/flora"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// setCanopy sets the colour and coverage that stand in for a biome's trees beyond their draw distance.
func (row *biomeLook) setCanopy(planet *terrain.Planet, rules []terrain.Foliage, q stream.Quality) {
	canopy := flora.CanopyOf(rules)
	if rule := canopy.Densest; rule != nil {
		row.treeLine = [2]float32{float32(rule.Height[0]), float32(rule.Height[1])}
		row.water[3], row.treeRange = uint8(2*rule.Slope[1]+0.5), float32(q.GroveReach(planet, rule))
		row.treeShare = float32(condition.NoiseShare(rule.Conditions()))
		row.canopy = sqrtColorOf(canopy.Color, 255*canopy.Cover)
	}
}
