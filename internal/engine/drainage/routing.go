package drainage

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/parallel"
)

// route finds each inland node's receiver, and leaves the surface as it is. Water runs by steepest descent to a sink or
// to a pit. A pit drains from its bottom, back up over the lowest pass that leads out. The passes are a minimum spanning
// tree of the basins (Cordonnier, Bovy and Braun 2019), which gives the outlets that a priority flood would, but reads
// memory in order. Ties go by index.
func (g *flowGraph) route(surface []float32) {
	g.findReceivers(surface)
	g.widenJunctions()
	g.accumulate()
}

func (g *flowGraph) findReceivers(surface []float32) {
	g.descend(surface)
	basins, count := g.labelBasins()
	g.drainPits(spanningTree(g.listPasses(surface, basins), count), basins, count)
}

// widenJunctions replaces the longer of two valleys that would meet at an acute angle by one between their far ends, so
// the water takes the same way. It may then pass a node that lies higher, whose valley is cut deeper. A replacement
// can make another acute angle, so it looks again round each.
func (g *flowGraph) widenJunctions() {
	var again []int32
	widen := func(node int32) {
		if other, changed := g.widenJunction(node); changed {
			around := g.around(int(other))
			again = append(append(again, other), around[:]...)
		}
	}
	for node, r := range g.receivers {
		if int(r) != node {
			widen(int32(node))
		}
	}
	for len(again) > 0 { // each replacement shortens the network, so this ends
		node := again[len(again)-1]
		if again = again[:len(again)-1]; node >= 0 && g.receivers[node] != node {
			widen(node)
		}
	}
}

// widenJunction looks at the angles between a node's valley and the others at its receiver. If it replaces one, it
// returns the node's new receiver.
func (g *flowGraph) widenJunction(node int32) (receiver int32, changed bool) {
	var list neighbourList
	r := g.receivers[node]
	beyond := g.receivers[r]
	for _, next := range g.neighbours(int(node), &list) {
		if next == r || g.receivers[next] != r && next != beyond {
			continue
		}
		own, other, junction := g.squareDistance(int(node), int(r)), g.squareDistance(int(next), int(r)), g.point(int(r))
		if other >= own && next != beyond || !isAcute(g.point(int(node)).Sub(junction), g.point(int(next)).Sub(junction)) {
			continue
		}
		if g.receivers[node] = next; other >= own { // the river doubled back past the node, and now runs through it
			g.receivers[r] = node
		}
		return next, true
	}
	return r, false
}

// descend makes each node's receiver the neighbour of steepest descent, or itself if none is lower.
func (g *flowGraph) descend(surface []float32) {
	parallel.EachRange(g.Nodes(), nodesPerJob, func(from, to int) {
		var list neighbourList
		for node := from; node < to; node++ {
			receiver := int32(node)
			if g.inland[node] {
				// The square of the slope has its sign, and so sorts as an integer. That spares a branch.
				steepest := int64(receiver)
				for _, next := range g.neighbours(node, &list) {
					drop := float64(surface[node] - surface[next])
					slope := float32(drop * math.Abs(drop) / float64(g.squareDistance(node, int(next))+1e-20))
					if key := int64(int32(math.Float32bits(slope)))<<32 | int64(next); key>>32 > 0 {
						steepest = max(steepest, key)
					}
				}
				receiver = int32(steepest)
			}
			g.receivers[node] = receiver
		}
	})
	for _, sink := range g.sinks {
		g.receivers[sink] = sink
	}
}

// drained is the basin of all that runs to a sink, and of the sea.
const drained = 0

// labelBasins returns the basin of each node, and the number of basins. Each pit has its own.
func (g *flowGraph) labelBasins() (basins []int32, count int) {
	const unknown = -1
	basins, count = g.scratch, drained+1
	for node, inland := range g.inland {
		if basins[node] = drained; inland {
			basins[node] = unknown
		}
	}
	for _, sink := range g.sinks {
		basins[sink] = drained
	}
	for first := range basins {
		last := int32(first)
		for basins[last] == unknown && g.receivers[last] != last {
			last = g.receivers[last]
		}
		if basins[last] == unknown {
			basins[last], count = int32(count), count+1
		}
		for node := int32(first); node != last; node = g.receivers[node] {
			basins[node] = basins[last]
		}
	}
	return basins, count
}

// pass is an edge of the graph between two basins.
type pass struct {
	// height is that of the higher end, in bits that sort as it does.
	height        uint32
	nodes, basins [2]int32
}

// listPasses lists the edges between basins. Of those that come one after another between the same two, it keeps the lowest.
func (g *flowGraph) listPasses(surface []float32, basins []int32) []pass {
	passes := g.passes[:0]
	var list neighbourList
	for node, basin := range basins {
		if basin == drained {
			continue
		}
		for _, next := range g.neighbours(node, &list) {
			if basins[next] >= basin {
				continue
			}
			p := pass{max(exact.SortKey32(surface[node]), exact.SortKey32(surface[next])), [2]int32{int32(node), next}, [2]int32{basin, basins[next]}}
			if last := len(passes) - 1; last < 0 || passes[last].basins != p.basins {
				passes = append(passes, p)
			} else if p.height < passes[last].height {
				passes[last] = p
			}
		}
	}
	g.passes = passes
	return passes
}

// spanningTree returns the passes of the minimum spanning tree, by Borůvka's method. It overwrites passes, and the
// basins of those that it returns are those of the merged ones.
func spanningTree(passes []pass, count int) (tree []pass) {
	roots, lowest := make([]int32, count), make([]uint64, count) // a height above an index in passes
	for basin := range roots {
		roots[basin] = int32(basin)
	}
	find := func(basin int32) int32 {
		for roots[basin] != basin {
			basin, roots[basin] = roots[basin], roots[roots[basin]]
		}
		return basin
	}
	for len(passes) > 0 {
		for basin := range lowest {
			lowest[basin] = math.MaxUint64
		}
		for i := range passes {
			key, a, b := uint64(passes[i].height)<<32|uint64(i), passes[i].basins[0], passes[i].basins[1]
			lowest[a], lowest[b] = min(lowest[a], key), min(lowest[b], key)
		}
		for _, key := range lowest {
			if key == math.MaxUint64 {
				continue
			}
			p := &passes[uint32(key)]
			if a, b := find(p.basins[0]), find(p.basins[1]); a != b {
				roots[max(a, b)], tree = min(a, b), append(tree, *p)
			}
		}
		for basin, parent := range roots { // a parent comes before its children
			roots[basin] = roots[parent]
		}
		left := passes[:0]
		for _, p := range passes {
			if p.basins = [2]int32{roots[p.basins[0]], roots[p.basins[1]]}; p.basins[0] != p.basins[1] {
				left = append(left, p)
			}
		}
		passes = left
	}
	return tree
}

// drainPits reverses the flow between each pit and its pass toward the sinks. It takes the tree apart from its leaves.
func (g *flowGraph) drainPits(tree []pass, basins []int32, count int) {
	// A basin with one pass left has that one's index as the exclusive or of them all.
	degrees, remaining := make([]int32, count), make([]int, count)
	for i, p := range tree {
		for _, node := range p.nodes {
			degrees[basins[node]]++
			remaining[basins[node]] ^= i
		}
	}
	for first := range degrees {
		for basin := int32(first); basin != drained && degrees[basin] == 1; {
			i := remaining[basin]
			inside, outside := tree[i].nodes[0], tree[i].nodes[1]
			if basins[inside] != basin {
				inside, outside = outside, inside
			}
			for node, receiver := inside, outside; node != receiver; {
				g.receivers[node], node, receiver = receiver, g.receivers[node], node
			}
			degrees[basin], basin = 0, basins[outside]
			degrees[basin]--
			remaining[basin] ^= i
		}
	}
}

// accumulate counts the nodes that drain through each, itself included, and sets order.
func (g *flowGraph) accumulate() {
	waiting := g.scratch // donors that are not yet added
	clear(waiting)
	for node, r := range g.receivers {
		if g.area[node] = 1; int(r) != node {
			waiting[r]++
		}
	}
	g.order = g.order[:0]
	for first, inland := range g.inland {
		for node := int32(first); inland && waiting[node] == 0 && g.receivers[node] != node; node = g.receivers[node] {
			r := g.receivers[node]
			g.area[r] += g.area[node]
			waiting[node], waiting[r], g.order = -1, waiting[r]-1, append(g.order, node)
		}
	}
	g.order = append(g.order, g.sinks...)
	slices.Reverse(g.order)
}
