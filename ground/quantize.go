package ground

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
)

// BiomeWeight is one biome's share of a place, out of 255.
type BiomeWeight struct{ Biome, Weight uint8 }

// Paint is the heaviest biomes of a place, heaviest first. The weights sum to 255, and unused pairs are zero.
type Paint [4]BiomeWeight

// Pairs returns how many pairs are used.
func (p Paint) Pairs() int {
	n := 0
	for n < len(p) && p[n].Weight > 0 {
		n++
	}
	return n
}

// noWater stands for no lake or river among levels in millimetres.
const noWater = math.MinInt32

func millimetres(metres float64) int32 { return int32(math.RoundToEven(metres * 1000)) }
func metres(millimetres int32) float64 { return float64(millimetres) / 1000 }

func waterAt(g *batch.Ground, i int) int32 {
	water := g.Scalar(batch.Water)
	if len(water) == 0 || math.IsNaN(water[i]) {
		return noWater
	}
	return millimetres(exact.Clamp(water[i], -2e6, 2e6))
}

// quantized is a batch's ground as it is stored. Paint and colours that are the same at every point are held once.
type quantized struct {
	heights []int32 // millimetres
	paint   paintPlanes
	colors  []uint32    // red lowest
	lighter paintPlanes // scratch for the third and fourth biomes
}

// paintPlanes hold two pairs in a word, biome below weight and the heavier pair lower. The second may be nil.
type paintPlanes [2][]uint32

func (p *paintPlanes) at(i int) (paint Paint) {
	light := uint32(0)
	if p[1] != nil {
		light = p[1][i]
	}
	paint.unpack(p[0][i], light)
	return paint
}

func (p *Paint) unpack(heavy, light uint32) {
	p[0].Biome, p[0].Weight, p[1].Biome, p[1].Weight = uint8(heavy), uint8(heavy>>8), uint8(heavy>>16), uint8(heavy>>24)
	p[2].Biome, p[2].Weight, p[3].Biome, p[3].Weight = uint8(light), uint8(light>>8), uint8(light>>16), uint8(light>>24)
}

func unpackColor(word uint32) [4]uint8 {
	return [4]uint8{uint8(word), uint8(word >> 8), uint8(word >> 16), uint8(word >> 24)}
}

// quantize takes all the heights, and the paint and colours of the first n points.
func (q *quantized) quantize(g *batch.Ground, n int) {
	q.quantizeHeights(g)
	q.quantizePaint(g, n)
	q.quantizeColors(g, n)
}

func (q *quantized) quantizeHeights(g *batch.Ground) {
	q.heights = slices.Grow(q.heights[:0], len(g.Height))[:len(g.Height)]
	kernel.Millimetres(len(g.Height), q.heights, g.Height)
}

// quantizePaint keeps the four heaviest biomes, the lower index winning a tie, and shares 255 out among them.
func (q *quantized) quantizePaint(g *batch.Ground, n int) {
	if len(g.Biomes) == 1 {
		q.paint = paintPlanes{append(q.paint[0][:0], 255<<8|uint32(g.Biomes[0])), zeroed(q.paint[1], 1)}
		return
	}
	for k := range q.paint {
		q.paint[k], q.lighter[k] = zeroed(q.paint[k], n), zeroed(q.lighter[k], n)
	}
	for k, biome := range g.Biomes {
		kernel.RankWeights(n, q.paint[0], q.paint[1], q.lighter[0], q.lighter[1], g.Weights[k], uint32(biome))
	}
	kernel.QuantizeWeights(n, q.paint[0], q.paint[1], q.lighter[0], q.lighter[1])
}

func (q *quantized) quantizeColors(g *batch.Ground, n int) {
	q.colors = zeroed(q.colors, 1)
	varies := false
	for c, plane := range g.Color {
		if len(plane) == 0 {
			kernel.PackChannel(1, q.colors, g.UniformColor[c:], 1<<(8*c))
		}
		varies = varies || len(plane) > 0
	}
	if !varies {
		return
	}
	uniform := q.colors[0]
	q.colors = slices.Grow(q.colors, n)[:n]
	fill(q.colors, uniform)
	for c, plane := range g.Color {
		if len(plane) > 0 {
			kernel.PackChannel(n, q.colors, plane, 1<<(8*c))
		}
	}
}

func zeroed(plane []uint32, n int) []uint32 {
	plane = slices.Grow(plane[:0], n)[:n]
	clear(plane)
	return plane
}
