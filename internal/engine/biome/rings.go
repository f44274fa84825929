package biome

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/layer"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// ringMap lays the natural biomes in concentric rings, in the order of their list.
type ringMap struct {
	shape  *terrain.Shape
	center terrain.Vec
	edges  []ringEdge
	noise  *layer.Layer // nil for round edges
}

// ringEdge is the outer edge of a biome's ring.
type ringEdge struct {
	biome         uint8
	radius, blend float64
}

func newRingMap(p *terrain.Planet, shape *terrain.Shape, seed uint64) *ringMap {
	m := &ringMap{shape: shape, center: shape.Point(p.BiomeMap.Center)}
	if amplitude := p.BiomeMap.EdgeNoise; amplitude > 0 {
		m.noise = layer.NewFBM(seed, amplitude, 5*amplitude, 5, shape)
	}
	for i := range p.Biomes {
		if p.Biomes[i].Natural {
			m.edges = append(m.edges, ringEdge{biome: uint8(i), blend: p.Biomes[i].BlendRadius})
		}
	}
	width, _ := shapes.Of(shape).MapSize()
	inner, farthest := 0.0, float64(width/2)
	for k := range m.edges {
		if radius := p.Biomes[m.edges[k].biome].RingRadius; radius != nil {
			inner = *radius
		} else { // a ring without a radius takes an even share of what is left
			inner += max(farthest-inner, 0) / float64(len(m.edges)-k)
		}
		m.edges[k].radius = inner
	}
	m.edges[len(m.edges)-1] = ringEdge{biome: m.edges[len(m.edges)-1].biome, radius: math.Inf(1)}
	return m
}

// distribute divides s.ringWeight among the rings' biomes. From the innermost out, each ring takes the fraction of the
// remaining weight that a smoothstep across its outer edge gives.
func (m *ringMap) distribute(b *batch.Batch, s *Scratch) {
	s.distances = batch.Resized(s.distances, b.Len())
	distance := s.distances
	for i := range distance {
		distance[i] = m.shape.Distance(m.center, b.Point(i))
	}
	if m.noise != nil {
		m.noise.Add(distance, b.Points, 0, &s.Layers)
	}
	for _, edge := range m.edges {
		var plane []float64
		for i, remaining := range s.ringWeight {
			w := float64(remaining * exact.SmoothstepOver(edge.radius+edge.blend-distance[i], 2*edge.blend))
			if w == 0 {
				continue
			}
			if plane == nil {
				plane = b.WeightPlane(edge.biome)
			}
			plane[i] += w
			s.ringWeight[i] = remaining - w
		}
	}
}
