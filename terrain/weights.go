package terrain

import (
	"cmp"
	"math"
	"slices"

	"example.com/planetview/internal/exact"
	"example.com/planetview/terrain/noise"
)

// weigh gives each point its biome weights, which sum to 1.
//
// A cell counts by how much farther its site is than the nearest one, easing to nothing at the transition's width.
// That is continuous wherever cells meet, however many do.
func (g *Generator) weigh(b *Batch) {
	b.ringShare = b.ringShare[:0]
	if g.alike {
		b.giveAll(g.composed[0], 0, len(b.Points))
	} else {
		g.weighCells(b, g.warpPoints(b))
	}
	if len(b.ringShare) > 0 {
		g.rings.share(b)
	}
}

// plane is WeightPlane for a cell's biome, which may be ByRings.
func (b *Batch) plane(biome uint8) []float64 {
	if biome != ByRings {
		return b.WeightPlane(biome)
	}
	if len(b.ringShare) == 0 {
		b.ringShare = repeated(b.ringShare, len(b.Points), 0)
	}
	return b.ringShare
}

func (b *Batch) giveAll(biome uint8, from, to int) { repeated(b.plane(biome)[from:to], to-from, 1) }

func (g *Generator) warpPoints(b *Batch) noise.Points {
	if g.planet.BiomeMap.Warp == 0 {
		return b.coords
	}
	b.warped = resizePoints(b.warped, len(b.Points))
	for axis, pair := range [3][2][]float64{{b.warped.X, b.coords.X}, {b.warped.Y, b.coords.Y}, {b.warped.Z, b.coords.Z}} {
		copy(pair[0], pair[1])
		g.warp[axis].add(pair[0], b.coords, 0, &b.reliefWorkspace)
	}
	return b.warped
}

func (g *Generator) weighCells(b *Batch, points noise.Points) {
	searched := Ball{Radius: -1} // b.nearby holds every site that can count within this
	for block := range b.Blocks {
		from, to := b.Span(block)
		ball := boundPoints(span(points, from, to))
		if ball.Radius > 2*g.cells.width {
			for i := from; i < to; i++ {
				b.inBlock = g.sitesFor(b.inBlock, boundPoints(span(points, i, i+1)))
				g.weighSpan(b, points, i, i+1)
			}
			continue
		}
		if ball.Center.Sub(searched.Center).Len()+ball.Radius > searched.Radius {
			searched = Ball{ball.Center, max(ball.Radius, min(2*b.Bounds.Radius, g.cells.width/2))}
			b.nearby = g.sitesFor(b.nearby, searched)
		}
		nearest := math.Inf(1)
		for _, site := range b.nearby {
			nearest = min(nearest, site.point.Sub(ball.Center).Len())
		}
		ball = g.reachOfSites(ball, nearest)
		b.inBlock = b.inBlock[:0]
		for _, site := range b.nearby {
			if ball.Touches(Ball{Center: site.point}) {
				b.inBlock = append(b.inBlock, site)
			}
		}
		g.weighSpan(b, points, from, to)
	}
}

func (g *Generator) transition() float64 {
	return float64(g.planet.BiomeMap.Transition * g.cells.width)
}

// reachOfSites widens a ball to hold every site that can count within it, given its centre's nearest.
func (g *Generator) reachOfSites(b Ball, nearest float64) Ball {
	return Ball{b.Center, nearest + float64(2*b.Radius) + g.transition()}
}

// sitesFor lists the sites that can count within a ball. Cell order makes a sum the same in any batch.
func (g *Generator) sitesFor(dst []treeSite, b Ball) []treeSite {
	dst = g.cells.tree.within(dst[:0], g.reachOfSites(b, g.cells.tree.nearest(b.Center, math.Inf(1), 0)), 0)
	slices.SortFunc(dst, func(a, b treeSite) int { return cmp.Compare(a.cell, b.cell) })
	return dst
}

// weighSpan weighs some points against b.inBlock.
func (g *Generator) weighSpan(b *Batch, points noise.Points, from, to int) {
	sites := b.inBlock
	first := g.composed[sites[0].cell]
	if !slices.ContainsFunc(sites, func(s treeSite) bool { return g.composed[s.cell] != first }) {
		b.giveAll(first, from, to)
		return
	}
	n := to - from
	x, y, z := points.X[from:to], points.Y[from:to], points.Z[from:to]
	b.gaps = resize(b.gaps, n*len(sites))
	var nearest, sum [BlockSize]float64
	for k, site := range sites {
		gaps := b.gaps[k*n:][:n]
		for i := range gaps {
			gaps[i] = Vec{x[i], y[i], z[i]}.Sub(site.point).Len()
			if k == 0 || gaps[i] < nearest[i] {
				nearest[i] = gaps[i]
			}
		}
	}
	transition := g.transition()
	b.planes = b.planes[:0]
	for k, site := range sites {
		var plane []float64 // fetched only once the cell counts, since every plane costs work later
		for i, gap := range b.gaps[k*n:][:n] {
			excess := gap - nearest[i]
			if excess > 0 && excess >= transition {
				continue
			}
			if plane == nil {
				plane = b.plane(g.composed[site.cell])[from:to]
				if !slices.ContainsFunc(b.planes, func(p []float64) bool { return &p[0] == &plane[0] }) {
					b.planes = append(b.planes, plane)
				}
			}
			w := exact.SmoothOver(transition-excess, transition)
			plane[i] += w
			sum[i] += w
		}
	}
	for _, plane := range b.planes {
		for i := range plane {
			plane[i] /= sum[i]
		}
	}
}
