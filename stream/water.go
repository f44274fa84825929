package stream

import (
	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/engine/watermesh"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// buildWater lays the lakes and rivers over the ground. Water that is no higher than lowest is left to the ocean.
func buildWater(m *Mesh, g *grid, shape *terrain.Shape, lowest float64) {
	if g.water == nil {
		return
	}
	var vertices []watermesh.Vertex
	vertices, m.WaterIndices = watermesh.Build(g.waterTriangles(), g.heights, g.water, lowest)
	for _, v := range vertices {
		m.Water = append(m.Water, WaterVertex{Position: g.raised(v.Post, v.Level, shape), Depth: float32(v.Level - g.heights[v.Post])})
	}
}

// raised returns the position of post k at another height.
func (g *grid) raised(k int, height float64, shape *terrain.Shape) [3]float32 {
	position := vector.FromFloat32(g.positions[k])
	point, _ := shape.Drop(g.origin.Add(position))
	return vector.ToFloat32(position.Add(shape.Up(point).Scale(height - g.heights[k])))
}

// underLake reports whether a sample lies under a lake or river.
func underLake(s *ground.Sample, snapshot *ground.Snapshot) bool {
	return s.HasWater && s.Water > shapes.HighestSea(snapshot.Settings())
}
