package stream

import (
	"math"

	"example.com/planetview/ground"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// buildWater lays water over each of the ground's triangles that has a corner under a lake or river. Where the brush
// ends over lower ground, the water runs down to meet it, and so never hangs in the air. Water that is no higher
// than lowest is left to the ocean.
func buildWater(m *Mesh, g *grid, shape *terrain.Shape, lowest float64) {
	if g.water == nil {
		return
	}
	var wet [terrain.ChunkPosts * terrain.ChunkPosts]bool
	for k, level := range g.water {
		wet[k] = level > g.heights[k] && level > lowest
	}
	var numbers [len(wet)]uint16 // of each post's water vertex, plus 1
	for triangles := g.waterTriangles(); len(triangles) > 2; triangles = triangles[3:] {
		var level float64
		switch a, b, c := triangles[0], triangles[1], triangles[2]; {
		case wet[c]:
			level = g.water[c]
		case wet[b]:
			level = g.water[b]
		case wet[a]:
			level = g.water[a]
		default:
			continue
		}
		for _, k := range triangles[:3] {
			if numbers[k] == 0 {
				m.Water = append(m.Water, waterVertex(g, int(k), level, shape))
				numbers[k] = uint16(len(m.Water))
			}
			m.WaterIndices = append(m.WaterIndices, numbers[k]-1)
		}
	}
}

// waterVertex returns the water vertex at post k. A post without water takes a wet neighbour's level, or the ground's
// if that is lower.
func waterVertex(g *grid, k int, neighbourLevel float64, shape *terrain.Shape) WaterVertex {
	level := g.water[k]
	if math.IsNaN(level) {
		level = min(neighbourLevel, g.heights[k])
	}
	return WaterVertex{Position: g.raised(k, level, shape), Depth: float32(level - g.heights[k])}
}

// raised returns the position of post k at another height.
func (g *grid) raised(k int, height float64, shape *terrain.Shape) [3]float32 {
	position := vector.FromFloat32(g.positions[k])
	point, _ := shape.Drop(g.origin.Add(position))
	return vector.ToFloat32(position.Add(shape.Up(point).Scale(height - g.heights[k])))
}

// highestSea returns the greatest level that is the ocean's, since samples give it only to the millimetre.
func highestSea(snapshot *ground.Snapshot) float64 { return seaLevel(snapshot) + 0.001 }

// underLake reports whether a sample lies under a lake or river.
func underLake(s *ground.Sample, snapshot *ground.Snapshot) bool {
	return s.HasWater && s.Water > highestSea(snapshot)
}
