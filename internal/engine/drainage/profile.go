package drainage

import (
	"math"
	"math/bits"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/parallel"
	"example.com/planetview/internal/engine/batch"
)

// minGradient is the least fall of a river, a few millimetres a kilometre.
const minGradient = 4e-6

// measureRelief sets relief, depth and lakeDistrict, and smooths roughness. Valleys are deep where the base is steep or rough, so
// the artist's mountains become dissected and the plains stay gentle.
func (b *bake) measureRelief() {
	b.relief, b.depth, b.lakeDistrict = make([]float32, b.Nodes()), make([]float32, b.Nodes()), make([]float32, b.Nodes())
	b.landEdges = make([]uint8, b.Nodes())
	shore := float32(b.sea)
	b.eachNode(func(node int) {
		if b.kind[node] == openSea {
			return
		}
		var list neighbourList
		neighbours := b.graph.neighbours(node, &list)
		var sum float32
		for _, next := range neighbours {
			difference := max(b.mean[node], shore) - max(b.mean[next], shore)
			sum += max(difference, -difference)
		}
		b.relief[node] = sum / float32(len(neighbours))
		for k, next := range b.graph.around(node) {
			b.landEdges[node] |= b.graph.edges[node] & uint8(oneIf(b.kind[max(next, 0)].inland())<<k)
		}
	})
	b.relief, b.roughness = b.smoothed(b.relief), b.smoothed(b.smoothed(b.smoothed(b.roughness)))
	b.eachNode(func(node int) {
		if b.kind[node] != openSea {
			b.depth[node] = float32(b.valleyDepth(node))
			b.lakeDistrict[node] = float32(max(b.regional(lakeField, b.graph.point(node), 14)-0.35, 0) * min(2*b.wetness[node].ratio(), 1))
		}
	})
}

// tolerance estimates the metres by which the mean height may miss the base's round a node: 5, and 5% of the base's
// relief over four cells.
func (b *bake) tolerance(node int) float64 {
	return 5 + float64(0.05*(float64(4*float64(b.relief[node]))+float64(7*float64(b.roughness[node]))))
}

// smoothed averages each node with its neighbours.
func (b *bake) smoothed(plane []float32) []float32 {
	out := make([]float32, len(plane))
	parallel.EachRange(b.Nodes(), nodesPerJob, func(from, to int) {
		for node := from; node < to; node++ {
			if b.kind[node] == openSea {
				continue
			}
			sum, edges := plane[node], b.landEdges[node]
			if b.graph.border[node] {
				for k, next := range b.graph.around(node) {
					if edges>>k&1 != 0 {
						sum += plane[next]
					}
				}
			} else {
				for k := range b.graph.stride { // without a branch, which could not be predicted
					sum += math.Float32frombits(math.Float32bits(plane[node+int(b.graph.stride[k])]) & -uint32(edges>>k&1))
				}
			}
			out[node] = sum / float32(1+bits.OnesCount8(edges))
		}
	})
	return out
}

// valleyDepth returns the metres by which a small valley lies below the mean ground. The terms' constants are metres too.
func (b *bake) valleyDepth(node int) float64 {
	r, rough, cell := float64(b.relief[node]), float64(b.roughness[node]), b.grid.CellWidth
	// Fitted to real ground at cells of 20 km: plains have valleys a few metres deep, and ranges a kilometre.
	scale := math.Sqrt(min(cell/2e4, 1))
	eroded := 1.9 * scale * r * r / (r + float64(25*scale)) / (1 + r/450)
	// Whatever the cells' size, a valley shows only if its sides are as steep as the ground that it is cut into.
	eroded = min(0.02*cell, 1.5) + max(eroded, 0.7*r/(1+r/(0.3*cell)))
	eroded = exact.Hypot(eroded, 1.65*rough)
	// Hill country alternates with plains. A range, or a world too small for either, varies less.
	point, least := b.graph.point(node), max(exact.Mix(0.7, 0.13, scale), min(eroded/(0.07*cell), 0.7))
	hills := 0.55 + float64(0.9*b.regional(reliefField, point, 4)) + float64(0.8*b.regional(plainField, point, 13))
	eroded = float64(eroded * exact.Mix(least, 1.1, exact.Smoothstep(hills)))
	// Without erosion the channel must still lie beneath the base's own hollows.
	depth := min(exact.Mix(float64(0.2*scale)+float64(1.5*rough)+float64(0.05*r), eroded, float64(b.erosion[node])/255), 0.15*cell)
	return min(depth, float64(0.5*math.Abs(float64(b.mean[node])-b.sea))+float64(0.01*scale))
}

// routingSurface roughens the mean by its own relief. On an even slope steepest descent would run in parallel lines.
func (b *bake) routingSurface() []float32 {
	surface := make([]float32, b.Nodes())
	b.eachNode(func(node int) {
		amplitude := (float64(0.55*float64(b.relief[node]))+float64(0.3*float64(b.roughness[node])))*float64(b.erosion[node])/255 + float64(1e-6*b.grid.CellWidth)
		height := max(float64(b.mean[node]), b.sea-float64(b.relief[node]))
		if b.kind[node].inland() {
			height += float64(amplitude * signed(exact.Hash(^b.seed, uint64(node)), 0))
		}
		surface[node] = float32(height)
	})
	return surface
}

// incise lowers the routing surface along the larger rivers, which then capture their neighbours.
func (b *bake) incise(surface []float32) {
	b.eachNode(func(node int) {
		if b.kind[node].inland() {
			surface[node] -= float32(0.3 * float64(b.relief[node]) * min(streamOrder(b.graph.area[node]), 6) * float64(b.erosion[node]) / 255)
		}
	})
}

// streamOrder is about log₂ of a drained area in cells, and linear between the powers of 2.
func streamOrder(cells uint32) float64 {
	const mantissa = 1 << 23
	return float64(float64(math.Float32bits(float32(cells))-127*mantissa) / mantissa)
}

// naturalBed is where a node's bed would lie if no other node mattered. Larger rivers cut deeper.
func (b *bake) naturalBed(node int) float64 {
	const maxDepth = 4.5 // tolerances. The chance position of a deeper valley would move the mean by more than one
	mean := float64(b.mean[node])
	depth := float64(b.depth[node]) * min(0.6+float64(0.16*streamOrder(max(b.graph.area[node], 1))), 1.6)
	return mean - min(depth, maxDepth*b.tolerance(node), 0.18*b.grid.CellWidth, float64(0.85*math.Abs(mean-b.sea))+1e-3)
}

// setLevels gives every node its bed, and finds the lakes.
func (b *bake) setLevels() {
	b.wetArea = b.wetAreas()
	ceilings, basins := b.breach(), b.sampleClosedBasins()
	for node, kind := range b.kind {
		if kind.inland() {
			b.kind[node], b.lake[node] = riverNode, 0
		} else if kind != openSea {
			b.bed[node] = float32(min(b.naturalBed(node), float64(ceilings[node])))
		}
	}
	for _, node := range b.graph.order {
		switch r := b.graph.receivers[node]; {
		case r != node:
			b.setLevel(int(node), int(r), float64(ceilings[node]))
		case b.kind[node].inland():
			b.setSinkLevel(int(node), float64(ceilings[node]), basins[node])
		}
	}
}

// breach returns the highest that each node's water can stand without ponding any upstream. Where that would take a
// deeper cut than a river makes, the ceiling stays higher, and a lake forms behind it.
func (b *bake) breach() (ceilings []float32) {
	b.ceilings = batch.Filled(b.ceilings, b.Nodes(), math.MaxFloat32)
	ceilings = b.ceilings
	for _, at := range slices.Backward(b.graph.order) {
		node, r := int(at), int(b.graph.receivers[at])
		if !b.kind[node].inland() {
			continue
		}
		bed, upstream := b.naturalBed(node), float64(ceilings[node])
		if b.Lakes && upstream < bed {
			upstream = max(upstream, bed-b.maxBreach(node))
		}
		ceilings[node] = float32(min(bed, upstream))
		if r != node {
			own := min(bed+float64(0.75*(float64(b.mean[node])-bed))+b.lakeAllowance(node), upstream) - float64(minGradient*b.graph.distance(node, r))
			ceilings[r] = min(ceilings[r], float32(max(own, b.sea)))
		}
	}
	return ceilings
}

// maxBreach is how many metres below its natural bed a river can cut to drain a hollow: 60 on a world of Earth's size,
// and more for a great river or in rugged land.
func (b *bake) maxBreach(node int) float64 {
	cut := float64(60*b.reliefScale) + float64((0.4+float64(0.1*streamOrder(b.graph.area[node])))*float64(b.depth[node]))
	return min(cut+float64(3e-3*b.grid.CellWidth*streamOrder(b.graph.area[node])*0.25), 0.2*b.grid.CellWidth)
}

// lakeAllowance is the depth of water that a node may keep though its hollow could be breached. It is 0 but in lake districts.
func (b *bake) lakeAllowance(node int) float64 {
	if !b.Lakes {
		return 0
	}
	return float64(1.5 * float64(b.lakeDistrict[node]) * float64(b.depth[node]))
}

// setLevel sets a node from its receiver, which is already set.
func (b *bake) setLevel(node, r int, ceiling float64) {
	below, length := b.waterLevel(r), b.graph.distance(node, r)
	natural, depth, mean := b.naturalBed(node), float64(b.depth[node]), float64(b.mean[node])
	if b.kind[r] != lakeNode && below <= b.sea && b.setTidalLevel(node, r, ceiling) {
		return
	}
	// A shallow pond silts up to a flood plain, unless it is part of a lake.
	if pond := below - natural; b.Lakes && pond > 0 && (b.kind[r] == lakeNode || pond > float64((mean-natural)*(0.8-min(4*float64(b.lakeDistrict[node]), 0.6)))+float64(0.5*b.reliefScale)) {
		b.kind[node], b.lake[node], b.bed[node] = lakeNode, float32(below), float32(min(natural, below-float64(0.1*depth)-0.3-b.bankHeight()))
		return
	}
	// Stream power at steady state: the gradient falls with the root of the area. It may only deepen the valley.
	graded := below + 0.9*depth*length/b.grid.CellWidth/math.Sqrt(float64(b.graph.area[node]))
	lowest := natural - min(0.4*depth, 0.5*math.Abs(natural-b.sea))
	b.bed[node] = float32(max(min(ceiling, max(graded, lowest)), below+float64(minGradient*length)))
}

// setTidalLevel handles a node whose receiver's water is the sea, and reports whether the sea reaches it too: as an
// estuary, or on its way to low ground inland.
func (b *bake) setTidalLevel(node, r int, ceiling float64) bool {
	height := float64(b.mean[node]) - b.sea
	// On a sunken coast the sea floods the valleys, and the larger ones farther.
	submergence := b.regional(estuaryField, b.graph.point(node), 12) + float64(0.07*streamOrder(b.graph.area[node])) - 0.15
	switch {
	case height < 0: // the base is under the sea already
		b.bed[node] = float32(b.naturalBed(node))
	case float64(b.bed[r]) < b.sea && b.graph.area[node] > 3 && height < 3*submergence*float64(b.relief[node]) && b.erosion[node] > 127: // an estuary
		b.bed[node] = float32(b.sea - min(0.2*height, 0.4*(b.sea-float64(b.bed[r]))))
	case ceiling <= b.sea: // a hollow upstream lies below the sea
		b.bed[node] = float32(b.sea)
	default:
		return false
	}
	return true
}

// lakeFraction is the part of a closed basin that its lake covers under even rain, where evaporation balances the inflow.
const lakeFraction = 0.08

// sampleClosedBasins returns, for each inland sink, the natural beds of some thousands of the nodes that drain to it.
func (b *bake) sampleClosedBasins() map[int32][]float64 {
	const samples = 4096
	beds, sinkOf := map[int32][]float64{}, b.graph.scratch
	for _, node := range b.graph.order {
		sink := node
		if r := b.graph.receivers[node]; r != node {
			sink = sinkOf[r]
		}
		if sinkOf[node] = sink; b.kind[sink].inland() && (node == sink || uint32(node)%(b.graph.area[sink]/samples+1) == 0) {
			beds[sink] = append(beds[sink], b.naturalBed(int(node)))
		}
	}
	return beds
}

// setSinkLevel sets the lowest node of a closed basin, from a sample of the basin's beds.
func (b *bake) setSinkLevel(sink int, ceiling float64, beds []float64) {
	b.bed[sink] = float32(ceiling)
	slices.Sort(beds)
	// A basin that is a large part of the world gets less, or its lake would be a sea that the artist never drew.
	fraction := lakeFraction * min(1, 4*math.Sqrt(1e-3*float64(b.Nodes())/float64(b.graph.area[sink])))
	fraction *= min(float64(b.wetArea[sink])/float64(b.graph.area[sink]), 2)
	if level := beds[int(fraction*float64(len(beds)))]; b.Lakes && fraction*float64(b.graph.area[sink]) > 0.1 && level > max(ceiling+b.bankHeight(), b.sea)+0.01 {
		b.kind[sink], b.lake[sink] = lakeNode, float32(level)
	}
}

// closeBasins makes a sink of the bottom of each lake that its rivers could not fill to its outlet, if it has so many
// cells or lies in dry land. It reports whether there was any.
func (b *bake) closeBasins(minCells int32) (found bool) {
	const maxFraction = 0.22
	const arid = 0.15 // the runoff ratio below which even a small lake dries up
	size, bottom := make([]int32, b.Nodes()), make([]int32, b.Nodes())
	for _, node := range slices.Backward(b.graph.order) {
		if b.kind[node] != lakeNode {
			continue
		}
		if size[node]++; size[node] == 1 || b.mean[node] < b.mean[bottom[node]] {
			bottom[node] = node
		}
		switch r := b.graph.receivers[node]; {
		case r == node:
		case b.kind[r] == lakeNode:
			if size[r] == 0 || b.mean[bottom[node]] < b.mean[bottom[r]] {
				bottom[r] = bottom[node]
			}
			size[r] += size[node]
		case float64(size[node]) > maxFraction*float64(b.wetArea[node]) && (size[node] >= minCells || b.wetArea[node] < arid*float32(b.graph.area[node])):
			b.graph.sinks, found = append(b.graph.sinks, bottom[node]), true
		}
	}
	return found
}
