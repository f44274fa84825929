package stream

import (
	"reflect"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/flora"
	"example.com/planetview/terrain"
)

// canopyConditions is what Mesh.Clearing needs of a planet's foliage rules: for each biome with trees, the conditions of
// the rule that hides the most ground. It is nil if none of those has any.
type canopyConditions map[uint8][]terrain.Condition

func canopyConditionsOf(settings *terrain.Planet) canopyConditions {
	hasConditions := func(rule terrain.Foliage) bool { return len(rule.Conditions()) > 0 }
	if !slices.ContainsFunc(settings.Biomes, func(b terrain.Biome) bool { return slices.ContainsFunc(b.Foliage, hasConditions) }) {
		return nil
	}
	conditions, some := canopyConditions{}, false
	for biome := range settings.Biomes {
		if rule := flora.CanopyOf(settings.Biomes[biome].Foliage).Densest; rule != nil {
			conditions[uint8(biome)], some = rule.Conditions(), some || hasConditions(*rule)
		}
	}
	if !some {
		return nil
	}
	return conditions
}

// followCanopy takes the canopy's conditions from the world's snapshot, and reports whether they have changed.
func (w *world) followCanopy() bool {
	old := w.canopy
	if w.residency.groves {
		w.canopy = canopyConditionsOf(w.snapshot.Settings())
	}
	return !reflect.DeepEqual(old, w.canopy)
}

// buildClearing sets Mesh.Clearing, unless it is 0 everywhere. Where biomes meet, it is the mean over those that have trees.
func buildClearing(m *Mesh, snapshot *ground.Snapshot, chunk terrain.ChunkID, conditions canopyConditions) {
	mayClear := snapshot.ClearingNear(snapshot.Shape().ChunkBall(chunk))
	if !mayClear && conditions == nil {
		return
	}
	posts, stride := m.Vertices[:len(m.Cover)], terrain.ChunkCells/m.Cells
	var points []terrain.Vec
	pointsOnce := func() []terrain.Vec {
		for k := len(points); k < len(posts); k++ {
			points = append(points, snapshot.Shape().PostPoint(chunk, k%(m.Cells+1)*stride, k/(m.Cells+1)*stride))
		}
		return points
	}
	var known, wooded [256]bool
	var factors [256][]float64
	clearing := make([]float32, len(posts))
	for k := range posts {
		var lost, total float64
		for i, biome := range posts[k].Biomes {
			weight := float64(posts[k].Weights[i])
			if weight > 0 && !known[biome] {
				var where []terrain.Condition
				if where, wooded[biome] = conditions[biome]; len(where) > 0 {
					factors[biome], _ = snapshot.Factors(where, nil, pointsOnce(), int(chunk.Level)) // compiling has checked them
				}
				known[biome] = true
			}
			if wooded[biome] {
				total += weight
			}
			if factors[biome] != nil {
				lost += weight * (1 - factors[biome][k])
			}
		}
		clearing[k] = float32(lost / max(total, 1))
	}
	if mayClear {
		for k, cleared := range snapshot.Cleared(pointsOnce(), int(chunk.Level)) {
			if cleared {
				clearing[k] = 1
			}
		}
	}
	if slices.Max(clearing) > 0 {
		m.Clearing = clearing
	}
}
