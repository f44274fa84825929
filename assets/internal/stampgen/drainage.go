package main

import (
	"container/heap"
	"math"
)

// drainage is how rain runs off a grid.
type drainage struct {
	order  []int        // the cells that drain into others, lowest first
	shares [][8]float32 // how much of a cell's water each neighbour gets
	area   []float64    // the ground that drains through each cell
}

// drain fills the hollows of g until all water reaches the edge or ground at or below 0. A cell shares its water
// among its lower neighbours by the fourth power of their slopes, which gathers it into streams that can take any heading.
func drain(g *grid) *drainage {
	d := &drainage{order: flood(g), shares: make([][8]float32, len(g.values)), area: make([]float64, len(g.values))}
	neighbours := g.neighbours()
	for k := len(d.order) - 1; k >= 0; k-- {
		i := d.order[k]
		d.area[i] += g.cell() * g.cell()
		var pull [8]float64
		total := 0.0
		for j, n := range neighbours {
			slope := max(g.values[i]-g.values[i+n.offset], 0) / n.distance
			pull[j] = (slope * slope) * (slope * slope)
			total += pull[j]
		}
		for j, n := range neighbours {
			d.shares[i][j] = float32(pull[j] / total)
			d.area[i+n.offset] += d.area[i] * pull[j] / total
		}
	}
	return d
}

// flood raises every cell that is not an outlet above one of its neighbours, and lists those cells, lowest first.
func flood(g *grid) (order []int) {
	const leastFall = 1e-6
	reached, outlet := make([]bool, len(g.values)), make([]bool, len(g.values))
	shore := &lowestFirst{}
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
			heap.Push(shore, shoreCell{i, g.values[i]})
		}
	}
	for shore.Len() > 0 {
		i := heap.Pop(shore).(shoreCell).index
		order = append(order, i)
		for _, n := range neighbours {
			if next := i + n.offset; !reached[next] {
				reached[next] = true
				g.values[next] = max(g.values[next], g.values[i]+leastFall*n.distance)
				heap.Push(shore, shoreCell{next, g.values[next]})
			}
		}
	}
	return order
}

type shoreCell struct {
	index  int
	height float64
}

// lowestFirst is a heap.
type lowestFirst []shoreCell

func (q lowestFirst) Len() int           { return len(q) }
func (q lowestFirst) Less(i, j int) bool { return q[i].height < q[j].height }
func (q lowestFirst) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *lowestFirst) Push(cell any)     { *q = append(*q, cell.(shoreCell)) }

func (q *lowestFirst) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
