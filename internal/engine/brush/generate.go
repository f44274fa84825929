package brush

import (
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
)

// GenerationHash covers the generation brushes, and their order.
func (s *Set) GenerationHash() uint64 { return s.generationHash }

// Generate applies the generation brushes to the biome weights of the climate layout, which has no cells for them to take.
// Each takes the places where its influence reaches its threshold, and blends out over those that fall a little short.
// Like the taking of cells, that holds on every level.
func (s *Set) Generate(b *batch.Batch, scratch *Scratch) {
	const blend, leastThreshold = 0.3, 0.02 // the blend is a fraction of the threshold
	if s.generationBrushes == 0 {
		return
	}
	for _, p := range s.Near(nil, b.Bounds) {
		if p.biome.action != biomeGenerate {
			continue
		}
		threshold := max(p.biome.amount, leastThreshold)
		p.eachBlock(b, s.shape, scratch, func(b *block) {
			var mixes [batch.BlockSize]float64
			for i := range b.N {
				mixes[i] = exact.Smoothstep(1 + (p.biome.weight(&b.Coverage, i)-threshold)/(blend*threshold))
			}
			p.biome.mixIn(b, &mixes)
		})
	}
}
