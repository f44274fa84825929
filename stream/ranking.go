package stream

// ranking is a heap with the highest rank on top. container/heap would allocate for each of a frame's thousands of pushes.
type ranking[T any] []ranked[T]

type ranked[T any] struct {
	rank  float64
	value T
}

// order makes a heap of items that were appended in any order.
func (r ranking[T]) order() {
	for k := len(r)/2 - 1; k >= 0; k-- {
		r.sink(k)
	}
}

func (r *ranking[T]) push(rank float64, value T) {
	*r = append(*r, ranked[T]{rank, value})
	for h, k := *r, len(*r)-1; k > 0 && h[k].rank > h[(k-1)/2].rank; k = (k - 1) / 2 {
		h[k], h[(k-1)/2] = h[(k-1)/2], h[k]
	}
}

func (r *ranking[T]) pop() ranked[T] {
	h, last := *r, len(*r)-1
	top := h[0]
	h[0], h[last] = h[last], ranked[T]{}
	*r = h[:last]
	r.sink(0)
	return top
}

func (r ranking[T]) sink(k int) {
	for {
		child := 2*k + 1
		if child+1 < len(r) && r[child+1].rank > r[child].rank {
			child++
		}
		if child >= len(r) || r[k].rank >= r[child].rank {
			return
		}
		r[k], r[child], k = r[child], r[k], child
	}
}
