package generator

import (
	"cmp"
	"math"
	"slices"

	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// BiomeWeights gives each point its biome weights, which sum to 1.
//
// A cell counts by how much farther its site is than the nearest one, easing to nothing at the transition's width.
// That is continuous wherever cells meet, however many do.
func (g *Generator) BiomeWeights(b *Batch) {
	b.ringShare = b.ringShare[:0]
	if g.alike {
		b.giveAll(g.composed[0], 0, b.Len())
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
		b.ringShare = batch.Filled(b.ringShare, b.Len(), 0)
	}
	return b.ringShare
}

func (b *Batch) giveAll(biome uint8, from, to int) { batch.Filled(b.plane(biome)[from:to], to-from, 1) }

func (g *Generator) warpPoints(b *Batch) shapes.Points {
	if g.planet.BiomeMap.Warp == 0 {
		return b.Points
	}
	b.warped = batch.ResizedPoints(b.warped, b.Len())
	for axis, pair := range [3][2][]float64{{b.warped.X, b.Points.X}, {b.warped.Y, b.Points.Y}, {b.warped.Z, b.Points.Z}} {
		copy(pair[0], pair[1])
		g.warp[axis].add(pair[0], b.Points, 0, &b.reliefWorkspace)
	}
	return b.warped
}

func (g *Generator) weighCells(b *Batch, points shapes.Points) {
	searched := terrain.Ball{Radius: -1} // b.nearby holds every site that can count within this
	stride := batch.BlockSize
	if b.Bounds.Radius < g.cells.width/8 { // the same few sites count for all, so longer spans cost less
		stride = kernel.Batch
	}
	for from := 0; from < b.Len(); from += stride {
		to := min(from+stride, b.Len())
		ball := batch.BoundPoints(points.Slice(from, to))
		if ball.Radius > 2*g.cells.width {
			for i := from; i < to; i++ {
				b.inBlock = g.sitesFor(b.inBlock, batch.BoundPoints(points.Slice(i, i+1)))
				g.weighSpan(b, points, i, i+1)
			}
			continue
		}
		if ball.Center.Sub(searched.Center).Len()+ball.Radius > searched.Radius {
			searched = terrain.Ball{Center: ball.Center, Radius: max(ball.Radius, min(2*b.Bounds.Radius, g.cells.width/2))}
			b.nearby = g.sitesFor(b.nearby, searched)
		}
		nearest := math.Inf(1)
		for _, site := range b.nearby {
			nearest = min(nearest, site.point.Sub(ball.Center).Len())
		}
		ball = g.reachOfSites(ball, nearest)
		b.inBlock = b.inBlock[:0]
		for _, site := range b.nearby {
			if ball.Touches(terrain.Ball{Center: site.point}) {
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
func (g *Generator) reachOfSites(b terrain.Ball, nearest float64) terrain.Ball {
	return terrain.Ball{Center: b.Center, Radius: nearest + float64(2*b.Radius) + g.transition()}
}

// sitesFor lists the sites that can count within a ball. Cell order makes a sum the same in any batch.
func (g *Generator) sitesFor(dst []treeSite, b terrain.Ball) []treeSite {
	dst = g.cells.tree.within(dst[:0], g.reachOfSites(b, g.cells.tree.nearest(b.Center, math.Inf(1), 0)), 0)
	slices.SortFunc(dst, func(a, b treeSite) int { return cmp.Compare(a.cell, b.cell) })
	return dst
}

// weighSpan weighs some points against b.inBlock.
func (g *Generator) weighSpan(b *Batch, points shapes.Points, from, to int) {
	sites := b.inBlock
	first := g.composed[sites[0].cell]
	if !slices.ContainsFunc(sites, func(s treeSite) bool { return g.composed[s.cell] != first }) {
		b.giveAll(first, from, to)
		return
	}
	n, p := to-from, points.Slice(from, to)
	b.gaps = batch.Resized(b.gaps, n*len(sites))
	nearest, sum := batch.Filled(b.nearest[:], n, math.Inf(1)), batch.Filled(b.sum[:], n, 0)
	for k, site := range sites {
		kernel.Gap(n, b.gaps[k*n:], nearest, p.X, p.Y, p.Z, site.point.X, site.point.Y, site.point.Z)
	}
	steepness := steepnessOver(g.transition())
	b.planes = b.planes[:0]
	for k, site := range sites {
		weights := b.gaps[k*n:][:n]
		kernel.Share(n, weights, sum, nearest, steepness)
		if !slices.ContainsFunc(weights, func(w float64) bool { return w > 0 }) {
			continue // every plane costs work later
		}
		plane := b.plane(g.composed[site.cell])[from:to]
		if !slices.ContainsFunc(b.planes, func(p []float64) bool { return &p[0] == &plane[0] }) {
			b.planes = append(b.planes, plane)
		}
		kernel.AddScaled(n, plane, weights, 1)
	}
	for _, plane := range b.planes {
		kernel.Divide(n, plane, sum)
	}
}
