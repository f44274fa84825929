package generator

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// ringMap lays the natural biomes outward from a centre.
type ringMap struct {
	shape  *terrain.Shape
	center terrain.Vec
	edges  []ringEdge
	noise  *relief // nil for round edges
}

// ringEdge is the outer edge of a biome's ring.
type ringEdge struct {
	biome         uint8
	radius, blend float64
}

func newRingMap(g *Generator, seed uint64) *ringMap {
	p := g.planet
	m := &ringMap{shape: g.shape, center: g.shape.Point(p.BiomeMap.Center)}
	if amplitude := p.BiomeMap.EdgeNoise; amplitude > 0 {
		m.noise = g.fractal(exact.Hash(seed, seedOfRingEdges), amplitude, 5*amplitude, 5)
	}
	for i := range p.Biomes {
		if p.Biomes[i].Natural {
			m.edges = append(m.edges, ringEdge{biome: uint8(i), blend: p.Biomes[i].BlendRadius})
		}
	}
	width, _ := shapes.Of(g.shape).MapSize()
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

// share hands b.ringShare out among the rings, inner ones first.
func (m *ringMap) share(b *Batch) {
	b.relief = batch.Resized(b.relief, b.Len())
	distance := b.relief
	for i := range distance {
		distance[i] = m.shape.Distance(m.center, b.Point(i))
	}
	if m.noise != nil {
		m.noise.add(distance, b.Points, 0, &b.reliefWorkspace)
	}
	for _, edge := range m.edges {
		var plane []float64
		for i, left := range b.ringShare {
			w := float64(left * exact.SmoothOver(edge.radius+edge.blend-distance[i], 2*edge.blend))
			if w == 0 {
				continue
			}
			if plane == nil {
				plane = b.WeightPlane(edge.biome)
			}
			plane[i] += w
			b.ringShare[i] = left - w
		}
	}
}
