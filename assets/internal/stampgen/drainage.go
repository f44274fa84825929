package main

import (
	"container/heap"
	"math"
)

// drainage is the flow routing of a grid.
type drainage struct {
	order         []int        // the cells that drain into others, lowest first
	flowFractions [][8]float32 // the fraction of a cell's flow that goes to each neighbour
	area          []float64    // the drainage area of each cell
}

// routeFlow fills the depressions of g, and accumulates multiple-flow-direction drainage toward the outlets: the edge,
// and ground at or below 0. Flow is split in proportion to slope⁴, which forms streams without aligning them with the
// grid.
func routeFlow(g *grid) *drainage {
	d := &drainage{order: priorityFlood(g), flowFractions: make([][8]float32, len(g.values)), area: make([]float64, len(g.values))}
	neighbours := g.neighbours()
	for k := len(d.order) - 1; k >= 0; k-- {
		i := d.order[k]
		d.area[i] += g.cell() * g.cell()
		var flow [8]float64
		total := 0.0
		for j, n := range neighbours {
			slope := max(g.values[i]-g.values[i+n.offset], 0) / n.distance
			flow[j] = (slope * slope) * (slope * slope)
			total += flow[j]
		}
		for j, n := range neighbours {
			d.flowFractions[i][j] = float32(flow[j] / total)
			d.area[i+n.offset] += d.area[i] * flow[j] / total
		}
	}
	return d
}

// priorityFlood fills depressions by Priority-Flood+ε: it raises every cell that is not an outlet above one of its
// neighbours. It returns those cells, lowest first.
func priorityFlood(g *grid) (order []int) {
	const minDrop = 1e-6
	reached, outlet := make([]bool, len(g.values)), make([]bool, len(g.values))
	frontier := &minHeap{}
	neighbours := g.neighbours()
	for i, h := range g.values {
		outlet[i] = h <= 0 || g.onEdge(i)
	}
	for i := range g.values {
		if reached[i] = outlet[i]; outlet[i] {
			continue
		}
		spill := math.Inf(1)
		for _, n := range neighbours {
			if outlet[i+n.offset] {
				spill = min(spill, g.values[i+n.offset])
			}
		}
		if reached[i] = spill < g.values[i]; reached[i] {
			heap.Push(frontier, frontierCell{i, g.values[i]})
		}
	}
	for frontier.Len() > 0 {
		i := heap.Pop(frontier).(frontierCell).index
		order = append(order, i)
		for _, n := range neighbours {
			if next := i + n.offset; !reached[next] {
				reached[next] = true
				g.values[next] = max(g.values[next], g.values[i]+minDrop*n.distance)
				heap.Push(frontier, frontierCell{next, g.values[next]})
			}
		}
	}
	return order
}

type frontierCell struct {
	index  int
	height float64
}

// minHeap is a container/heap of cells, lowest first.
type minHeap []frontierCell

func (q minHeap) Len() int           { return len(q) }
func (q minHeap) Less(i, j int) bool { return q[i].height < q[j].height }
func (q minHeap) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *minHeap) Push(cell any)     { *q = append(*q, cell.(frontierCell)) }

func (q *minHeap) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
