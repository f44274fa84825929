package biome

import (
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
)

// blendSmoothly replaces the planes of s.distances, which have n points each, with the sites' weights before they are
// normalised, and adds those to sum.
//
// A site weighs the product, over the other sites, of a smoothstep across their bisector: Becke's fuzzy cells (1988).
// Between two cells that is one smoothstep, as wide as the transition. No term depends on which site is nearest, so there
// is no crease where that changes, and no cone on a site.
func (m *Map) blendSmoothly(n int, sum []float64, s *Scratch) {
	sites, distances := s.sites, s.distances
	s.products = batch.Filled(s.products, n*len(sites), 1)
	steepness := kernel.Steepness(m.transition())
	for a := range sites {
		fromA, weightsA := distances[a*n:][:n], s.products[a*n:][:n]
		for b := a + 1; b < len(sites); b++ {
			fromB, weightsB := distances[b*n:][:n], s.products[b*n:][:n]
			// A point lies (fromB² − fromA²) / (2 × the sites' distance) on a's side of the bisector.
			scale := 0.5 * steepness / sites[a].point.Sub(sites[b].point).Len()
			for i := range fromA {
				share := exact.Smoothstep(0.5 + float64((fromB[i]-fromA[i])*(fromB[i]+fromA[i])*scale))
				weightsA[i] *= share
				weightsB[i] *= 1 - share
			}
		}
	}
	copy(distances, s.products)
	for k := range sites {
		kernel.AddScaled(n, sum, distances[k*n:], 1)
	}
}
