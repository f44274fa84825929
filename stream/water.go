package stream

import (
	"math"

	"example.com/planetview/ground"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// buildWater lays water over each of the ground's triangles that has a corner under a lake or river. Where the brush
// ends over lower ground, the water runs down to meet it, and so never hangs in the air.
func buildWater(m *Mesh, g *grid, shape *terrain.Shape) {
	if g.water == nil {
		return
	}
	triangles := g.groundTriangles()
	numbers := make([]uint16, len(g.heights)) // of each post's water vertex, plus 1
	for ; len(triangles) > 0; triangles = triangles[3:] {
		wet, level := false, 0.0
		for _, k := range triangles[:3] {
			if g.water[k] > g.heights[k] {
				wet, level = true, g.water[k]
			}
		}
		if !wet {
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
	position, depth := vector.FromFloat32(g.positions[k]), level-g.heights[k]
	point, _ := shape.Drop(g.origin.Add(position))
	return WaterVertex{Position: vector.ToFloat32(position.Add(shape.Up(point).Scale(depth))), Depth: float32(depth)}
}

// underLake reports whether a sample lies under a lake or river. Samples give the ocean's level only to the millimetre,
// hence the tolerance.
func underLake(s *ground.Sample, snapshot *ground.Snapshot) bool {
	return s.HasWater && s.Water > seaLevel(snapshot)+0.001
}
