package drainage

import (
	"math"

	"example.com/planetview/internal/base/parallel"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// flowGraph is the coarse grid as a triangulation, and the way that water takes over it. Each node is joined to the
// four that share an edge with its cell, and each square of nodes has its shorter diagonal, so no two edges cross.
// An edge that passes close by a third node is left out, or a river along it could touch that node's.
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
	area             []uint32 // in nodes

	// route reuses this memory.
	scratch []int32
	passes  []pass
}

type neighbourList [directions]int32

// newFlowGraph returns a graph whose nodes are not yet joined.
func newFlowGraph(c *Config) *flowGraph {
	nodes := c.Nodes()
	g := &flowGraph{
		Config: c, points: make([][3]float32, nodes), edges: make([]uint8, nodes), border: make([]bool, nodes),
		inland: make([]bool, nodes), receivers: make([]int32, nodes), area: make([]uint32, nodes), scratch: make([]int32, nodes),
	}
	for k := range g.stride {
		g.stride[k] = int32(steps[k+1][1]*c.grid.Columns + steps[k+1][0])
	}
	parallel.EachRange(c.grid.Faces*c.grid.Rows, 16, func(from, to int) {
		for row := from; row < to; row++ {
			for cell := c.grid.Cell(row * c.grid.Columns); cell.X < c.grid.Columns; cell.X++ {
				node := row*c.grid.Columns + cell.X
				p, _ := c.nodePoint(cell, 0)
				g.points[node] = vector.ToFloat32(p)
				g.border[node] = cell.X == 0 || cell.Y == 0 || cell.X == c.grid.Columns-1 || cell.Y == c.grid.Rows-1
			}
		}
	})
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

// join sets a node's edges.
func (g *flowGraph) join(node int) {
	list := g.around(node)
	// A missing neighbour is infinitely far away.
	var points [directions][3]float32
	for k, next := range list {
		if points[k] = [3]float32{float32(math.Inf(1))}; next >= 0 {
			points[k] = g.points[next]
		}
	}
	// These are the squares of the ways to each neighbour, from it to the next, and between the two beside a diagonal one.
	var to, along, across [directions]float32
	for k := range points {
		to[k], along[k] = squareDistance(&g.points[node], &points[k]), squareDistance(&points[k], &points[(k+1)&7])
	}
	for k := 1; k < directions; k += 2 {
		across[k] = squareDistance(&points[k-1], &points[(k+1)&7])
	}
	var cut uint8
	// No test is skipped, since a branch on any of them could not be predicted.
	for k := 0; k < directions; k += 2 {
		before, after, diagonal := (k+7)&7, k+1, to[k+1]
		straightIsCut := oneIf(list[k] < 0) | passesClose(to[k], to[before], along[before]) | passesClose(to[k], diagonal, along[k]) |
			passesClose(to[k], to[(k+6)&7], across[before]) | passesClose(to[k], to[(k+2)&7], across[after])
		diagonalIsCut := oneIf(list[after] < 0) | passesClose(diagonal, to[k], along[k]) | passesClose(diagonal, to[(k+2)&7], along[after]) |
			(1 - oneIf(diagonal < across[after]))
		cut |= uint8(straightIsCut|diagonalIsCut<<1) << k
	}
	g.edges[node] = ^cut
}

// passesClose returns 1 if an edge subtends over 120° at a third node, or else 0. It takes the squares of the edge, and of the
// ways from its ends to that node.
func passesClose(edge, a, b float32) int {
	excess := float64(edge - (a + b))
	return oneIf(excess*math.Abs(excess) > float64(a)*float64(b))
}

// neighbours returns the nodes that a node is joined to, in the memory of list.
func (g *flowGraph) neighbours(node int, list *neighbourList) []int32 {
	n := 0
	if !g.border[node] {
		at, edges := int32(node), int(g.edges[node])
		for k, step := range g.stride { // without a branch, which could not be predicted
			list[n&7] = at + step
			n += edges >> k & 1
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
	return squareDistance(&g.points[a], &g.points[b])
}

func squareDistance(p, q *[3]float32) float32 {
	x, y, z := p[0]-q[0], p[1]-q[1], p[2]-q[2]
	return float32(x*x) + float32(y*y) + float32(z*z)
}

func (g *flowGraph) distance(a, b int) float64 { return math.Sqrt(float64(g.squareDistance(a, b))) }
