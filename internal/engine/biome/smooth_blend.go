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
//
// That product cannot blend over more than about a cell. So as the transition grows beyond one, a bell curve of each
// site's distance is added, and soon outweighs it.
func (m *Map) blendSmoothly(n int, sum []float64, s *Scratch) {
	sites, distances := s.sites, s.distances
	s.products = batch.Filled(s.products, n*len(sites), 1)
	steepness := kernel.Steepness(m.fuzzyWidth())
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
	if beyond := m.planet.BiomeMap.Transition - 1; beyond > 0 {
		const gain, radiusPerTransition = 16, 0.75
		height, perRadius := gain*beyond*beyond*beyond, 1/(radiusPerTransition*m.transition())
		for i, distance := range distances {
			u := distance * perRadius
			bell := max(1-float64(u*u), 0)
			s.products[i] += float64(height * bell * bell * bell)
		}
	}
	copy(distances, s.products)
	for k := range sites {
		kernel.AddScaled(n, sum, distances[k*n:], 1)
	}
}

// fuzzyWidth returns the metres over which blendSmoothly's smoothsteps run.
func (m *Map) fuzzyWidth() float64 { return min(m.transition(), m.cells.width) }
