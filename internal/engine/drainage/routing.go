package drainage

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// flowGraph is the coarse grid as a triangulation, and the way that water takes over it. Each node is joined to the
// four that share an edge with its cell, and each square of nodes has its shorter diagonal, so no two edges cross.
type flowGraph struct {
	*Config
	points [][3]float32 // half a metre is precise enough for choosing among neighbours
	// edges has bit d − 1 for each direction d in which a node is joined. border marks the nodes on a face's border.
	edges  []uint8
	border []bool
	stride [directions]int32 // from a node to its neighbours, within a face

	// Water is routed over the inland nodes, to the sinks.
	inland []bool
	sinks  []int32

	// route sets these. order lists the sinks and the inland nodes, each after its receiver.
	receivers, order []int32
	area             []uint32
}

type neighbourList [directions]int32

func newFlowGraph(c *Config) *flowGraph {
	nodes := c.Nodes()
	g := &flowGraph{
		Config: c, points: make([][3]float32, nodes), edges: make([]uint8, nodes), border: make([]bool, nodes),
		inland: make([]bool, nodes), receivers: make([]int32, nodes), area: make([]uint32, nodes),
	}
	for k := range g.stride {
		g.stride[k] = int32(steps[k+1][1]*c.grid.Columns + steps[k+1][0])
	}
	eachCell := func(visit func(node int, cell shapes.Cell)) {
		eachRange(c.grid.Faces*c.grid.Rows, 16, func(from, to int) {
			for row := from; row < to; row++ {
				cell := c.grid.Cell(row * c.grid.Columns)
				for ; cell.X < c.grid.Columns; cell.X++ {
					visit(row*c.grid.Columns+cell.X, cell)
				}
			}
		})
	}
	eachCell(func(node int, cell shapes.Cell) {
		p, _ := c.nodePoint(cell, 0)
		g.points[node] = vector.ToFloat32(p)
		g.border[node] = cell.X == 0 || cell.Y == 0 || cell.X == c.grid.Columns-1 || cell.Y == c.grid.Rows-1
	})
	eachCell(func(node int, _ shapes.Cell) { g.edges[node] = g.triangulate(node) })
	return g
}

// around returns all of a node's neighbours by direction, with −1 for none.
func (g *flowGraph) around(node int) (list neighbourList) {
	if !g.border[node] {
		for k, step := range g.stride {
			list[k] = int32(node) + step
		}
		return list
	}
	cell := g.grid.Cell(node)
	for k := range list {
		list[k] = int32(g.neighbour(cell, direction(k+1)))
	}
	return list
}

func (g *flowGraph) triangulate(node int) (edges uint8) {
	list := g.around(node)
	for k, next := range list {
		if next < 0 {
			continue
		}
		if k%2 == 0 || g.squareDistance(node, int(next)) < g.squareDistance(int(list[k-1]), int(list[(k+1)%directions])) {
			edges |= 1 << k
		}
	}
	return edges
}

// neighbours returns the nodes that a node is joined to, in the memory of list.
func (g *flowGraph) neighbours(node int, list *neighbourList) []int32 {
	n := 0
	if !g.border[node] {
		for edges := g.edges[node]; edges != 0; edges &= edges - 1 {
			list[n&7] = int32(node) + g.stride[bits.TrailingZeros8(edges)&7]
			n++
		}
		return list[:n]
	}
	for k, next := range g.around(node) {
		if g.edges[node]>>k&1 != 0 {
			list[n] = next
			n++
		}
	}
	return list[:n]
}

func (g *flowGraph) point(node int) terrain.Vec { return vector.FromFloat32(g.points[node]) }

func (g *flowGraph) squareDistance(a, b int) float32 {
	p, q := &g.points[a], &g.points[b]
	x, y, z := p[0]-q[0], p[1]-q[1], p[2]-q[2]
	return float32(x*x) + float32(y*y) + float32(z*z)
}

func (g *flowGraph) distance(a, b int) float64 { return math.Sqrt(float64(g.squareDistance(a, b))) }

// route is a priority flood (Barnes, Lehman and Mulla 2014) that leaves the surface as it is. The flood spreads from
// the sinks, lowest node first. A node drains by steepest descent to one that was flooded before it, or failing that to
// the one that reached it. So a hollow drains from its bottom, back over its lowest pass. Ties go by index.
// If ctx ends, it stops with the routes unfinished.
func (g *flowGraph) route(ctx context.Context, surface []float32) {
	const unseen, queued, flooded = 0, 1, 2
	state := make([]uint8, len(surface))
	var queue nodeQueue
	for _, sink := range g.sinks {
		state[sink], g.receivers[sink] = queued, sink
		queue.push(surface[sink], sink)
	}
	g.order = g.order[:0]
	var list neighbourList
	for len(queue) > 0 && (len(g.order)%4096 != 0 || ctx.Err() == nil) {
		node := queue.pop()
		g.order = append(g.order, node)
		steepest, isSink := float32(0), g.receivers[node] == node
		for _, next := range g.neighbours(int(node), &list) {
			switch {
			case state[next] == unseen && g.inland[next]:
				state[next], g.receivers[next] = queued, node
				queue.push(surface[next], next)
			case state[next] == flooded && !isSink && surface[next] < surface[node]:
				drop := surface[node] - surface[next]
				if slope := float32(drop*drop) / g.squareDistance(int(node), int(next)); slope > steepest {
					steepest, g.receivers[node] = slope, next
				}
			}
		}
		state[node] = flooded
	}
	if ctx.Err() != nil {
		return
	}
	g.accumulate()
	g.sortDepthFirst()
}

// sortDepthFirst puts each node's catchment right after it in order (the stack of Braun and Willett 2013). Neighbours in
// that order lie near each other in memory, as they do not in the order of flooding.
func (g *flowGraph) sortDepthFirst() {
	sorted, next := make([]int32, len(g.order)), make([]uint32, len(g.area)) // the place for a node's next donor
	var nextBasin uint32
	for _, node := range g.order {
		free := &next[g.receivers[node]]
		if g.receivers[node] == node {
			free = &nextBasin
		}
		at := *free
		*free += g.area[node]
		sorted[at], next[node] = node, at+1
	}
	g.order = sorted
}

// accumulate counts the nodes that drain through each, itself included.
func (g *flowGraph) accumulate() {
	clear(g.area)
	for _, node := range slices.Backward(g.order) {
		if g.area[node]++; g.receivers[node] != node {
			g.area[g.receivers[node]] += g.area[node]
		}
	}
}

// nodeQueue is a 4-ary min-heap. A key is a height, in bits that sort as it does, above the node's index.
type nodeQueue []uint64

func (q *nodeQueue) push(height float32, node int32) {
	word := math.Float32bits(height + 0)
	key := uint64(word^(uint32(int32(word)>>31)|1<<31))<<32 | uint64(node)
	heap := append(*q, key)
	at := len(heap) - 1
	for ; at > 0 && heap[(at-1)/4] > key; at = (at - 1) / 4 {
		heap[at] = heap[(at-1)/4]
	}
	heap[at], *q = key, heap
}

func (q *nodeQueue) pop() int32 {
	heap := *q
	top, key := heap[0], heap[len(heap)-1]
	heap = heap[:len(heap)-1]
	*q = heap
	at := 0
	for first := 1; first < len(heap); first = 4*at + 1 {
		least, smallest := first, heap[first]
		for child := first + 1; child < min(first+4, len(heap)); child++ {
			if heap[child] < smallest {
				least, smallest = child, heap[child]
			}
		}
		if smallest >= key {
			break
		}
		heap[at], at = smallest, least
	}
	if len(heap) > 0 {
		heap[at] = key
	}
	return int32(uint32(top))
}
