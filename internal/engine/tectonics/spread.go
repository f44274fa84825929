package tectonics

import "math"

// unreached is the value of a cell to which nothing has spread.
const unreached = math.MaxFloat32

// spread is Dijkstra's algorithm. It starts from the cells of a field that are above 0 and not unreached, and lowers each
// other cell above 0 to the least value that step gives it from a neighbour. step must give at least the value that it
// starts from. spread returns the cells in the order of their values, ties by index.
func (g *graph) spread(field []float32, step func(value float32, from, to int, km float32) float32) (order []int32) {
	var queue heap
	for cell, value := range field {
		if value > 0 && value < unreached {
			queue.push(value, cell)
		}
	}
	var next [neighbours]int
	for len(queue) > 0 {
		value, cell := queue.pop()
		if value != field[cell] {
			continue
		}
		order = append(order, int32(cell))
		steps := g.around(cell, &next)
		for k, other := range next {
			if field[other] <= value {
				continue
			}
			if reached := step(value, cell, other, steps[k]); reached < field[other] {
				field[other] = reached
				queue.push(reached, other)
			}
		}
	}
	return order
}

// heap is a binary min-heap of cells. An entry is the bits of a value above 0, which sort as it does, above the cell.
type heap []uint64

func (h *heap) push(value float32, cell int) {
	entry, at := uint64(math.Float32bits(value))<<32|uint64(cell), len(*h)
	q := append(*h, entry)
	for ; at > 0 && q[(at-1)/2] > entry; at = (at - 1) / 2 {
		q[at] = q[(at-1)/2]
	}
	q[at], *h = entry, q
}

// pop sinks the hole to a leaf before it places the last entry, which spares most of the branches.
func (h *heap) pop() (value float32, cell int) {
	q := *h
	least, last, at := q[0], len(q)-1, 0
	for child := 1; child < last; child = 2*at + 1 {
		child += int((q[child+1] - q[child]) >> 63)
		q[at], at = q[child], child
	}
	entry := q[last]
	for ; at > 0 && q[(at-1)/2] > entry; at = (at - 1) / 2 {
		q[at] = q[(at-1)/2]
	}
	q[at], *h = entry, q[:last]
	return math.Float32frombits(uint32(least >> 32)), int(uint32(least))
}
