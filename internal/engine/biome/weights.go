package biome

import (
	"cmp"
	"math"
	"slices"

	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/layer"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// Scratch is working memory for one goroutine. Its zero value is ready.
type Scratch struct {
	// The arrays come first so that, in a large allocation, their SIMD vectors lie on whole cache lines.
	Layers       layer.Scratch // free for other uses between calls
	nearest, sum [kernel.Batch]float64

	warped     shapes.Points
	ringWeight []float64   // of the cells that are ByRings; empty if there are none
	candidates []site      // the sites that can have weight near the current span of points
	sites      []site      // those that can within it
	distances  []float64   // a plane for each of sites
	products   []float64   // the same, for the smooth blend
	span       *span       // of the climate layout; made when first needed
	planes     [][]float64 // the weights that the current span has added to
}

// Weights writes a batch's biome weights, which sum to 1 at each point.
//
// At the warped point, a cell whose site is d away has the weight smoothstep(1 − (d − nearest) / transition), where
// nearest is the least such d. The weights are then normalised. That is continuous wherever cells meet, however many do.
// blendSmoothly has the other blend.
func (m *Map) Weights(b *batch.Batch, s *Scratch) {
	s.ringWeight = s.ringWeight[:0]
	if m.uniform {
		s.setFullWeight(b, m.composed[0], 0, b.Len())
	} else {
		m.weighCells(b, m.warpPoints(b, s), s)
	}
	if len(s.ringWeight) > 0 {
		m.rings.distribute(b, s)
	}
}

// weightPlane is the batch's WeightPlane for a cell's biome, which may be ByRings.
func (s *Scratch) weightPlane(b *batch.Batch, biome uint8) []float64 {
	if biome != ByRings {
		return b.WeightPlane(biome)
	}
	if len(s.ringWeight) == 0 {
		s.ringWeight = batch.Filled(s.ringWeight, b.Len(), 0)
	}
	return s.ringWeight
}

func (s *Scratch) setFullWeight(b *batch.Batch, biome uint8, from, to int) {
	batch.Filled(s.weightPlane(b, biome)[from:to], to-from, 1)
}

func (m *Map) warpPoints(b *batch.Batch, s *Scratch) shapes.Points {
	if m.planet.BiomeMap.Warp == 0 {
		return b.Points
	}
	s.warped = batch.ResizedPoints(s.warped, b.Len())
	for axis, pair := range [3][2][]float64{{s.warped.X, b.Points.X}, {s.warped.Y, b.Points.Y}, {s.warped.Z, b.Points.Z}} {
		copy(pair[0], pair[1])
		m.warp[axis].Add(pair[0], b.Points, 0, &s.Layers)
	}
	return s.warped
}

// weighCells splits the points into spans, finds the sites that can have weight in each, and weighs it against those.
// One search of the tree serves the spans that follow, as long as they lie in the ball that it covered.
func (m *Map) weighCells(b *batch.Batch, points shapes.Points, s *Scratch) {
	searched := terrain.Ball{Radius: -1} // s.candidates holds every site that can have weight within this
	stride := batch.BlockSize
	if b.Bounds.Radius < m.cells.width/8 { // all points have the same few sites, so longer spans cost less
		stride = kernel.Batch
	}
	for from := 0; from < b.Len(); {
		to := min((from/stride+1)*stride, b.Len())
		ball := batch.BoundPoints(points.Slice(from, to))
		for ball.Radius > 2*m.cells.width && to > from+1 { // scattered points would share too many sites
			to = (from + to) / 2
			ball = batch.BoundPoints(points.Slice(from, to))
		}
		if ball.Center.Sub(searched.Center).Len()+ball.Radius > searched.Radius {
			searched = terrain.Ball{Center: ball.Center, Radius: max(ball.Radius, min(2*b.Bounds.Radius, m.cells.width/2))}
			s.candidates = m.sitesFor(s.candidates, searched)
		}
		nearest := math.Inf(1)
		for _, site := range s.candidates {
			nearest = min(nearest, site.point.Sub(ball.Center).Len())
		}
		ball = m.searchBall(ball, nearest)
		s.sites = s.sites[:0]
		for _, site := range s.candidates {
			if ball.Touches(terrain.Ball{Center: site.point}) {
				s.sites = append(s.sites, site)
			}
		}
		m.weighSpan(b, points, from, to, s)
		from = to
	}
}

// transition returns the width of the blend between cells, in metres.
func (m *Map) transition() float64 { return float64(m.planet.BiomeMap.Transition * m.cells.width) }

// searchBall widens a ball to hold every site that can have weight within it, given the distance from its centre to
// the nearest site.
func (m *Map) searchBall(b terrain.Ball, nearest float64) terrain.Ball {
	reach := m.transition()
	if m.planet.BiomeMap.Blend == terrain.SmoothBlend {
		reach = max(reach, float64(2*m.fuzzyWidth())) // a site that has weight has rivals that lie as much farther again
	}
	return terrain.Ball{Center: b.Center, Radius: nearest + float64(2*b.Radius) + reach}
}

// sitesFor lists the sites that can have weight within a ball. They are sorted by cell, so that sums over them round
// alike in any batch.
func (m *Map) sitesFor(dst []site, b terrain.Ball) []site {
	dst = m.cells.tree.within(dst[:0], m.searchBall(b, m.cells.tree.nearest(b.Center, math.Inf(1), 0)), 0)
	slices.SortFunc(dst, func(a, b site) int { return cmp.Compare(a.cell, b.cell) })
	return dst
}

// weighSpan weighs the points from..to against s.sites.
func (m *Map) weighSpan(b *batch.Batch, points shapes.Points, from, to int, s *Scratch) {
	sites := s.sites
	first := m.composed[sites[0].cell]
	if !slices.ContainsFunc(sites, func(other site) bool { return m.composed[other.cell] != first }) {
		s.setFullWeight(b, first, from, to)
		return
	}
	n, p := to-from, points.Slice(from, to)
	s.distances = batch.Resized(s.distances, n*len(sites))
	nearest, sum := batch.Filled(s.nearest[:], n, math.Inf(1)), batch.Filled(s.sum[:], n, 0)
	for k, site := range sites {
		kernel.SiteDistance(n, s.distances[k*n:], nearest, p.X, p.Y, p.Z, site.point.X, site.point.Y, site.point.Z)
	}
	if m.planet.BiomeMap.Blend == terrain.SmoothBlend {
		m.blendSmoothly(n, sum, s)
	} else {
		for k := range sites {
			kernel.SiteWeight(n, s.distances[k*n:], sum, nearest, kernel.Steepness(m.transition()))
		}
	}
	s.planes = s.planes[:0]
	for k, site := range sites {
		weights := s.distances[k*n:][:n]
		if !slices.ContainsFunc(weights, func(w float64) bool { return w > 0 }) {
			continue // a plane of zeros would cost work in every later stage
		}
		plane := s.weightPlane(b, m.composed[site.cell])[from:to]
		if !slices.ContainsFunc(s.planes, func(p []float64) bool { return &p[0] == &plane[0] }) {
			s.planes = append(s.planes, plane)
		}
		kernel.AddScaled(n, plane, weights, 1)
	}
	for _, plane := range s.planes {
		kernel.Divide(n, plane, sum)
	}
}
