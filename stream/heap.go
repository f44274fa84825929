package stream

// maxHeap is a binary heap with the greatest key on top. container/heap would allocate for each of a frame's thousands
// of pushes.
type maxHeap[T any] []heapItem[T]

type heapItem[T any] struct {
	key   float64
	value T
}

// heapify makes a heap of items that were appended in any order.
func (r maxHeap[T]) heapify() {
	for k := len(r)/2 - 1; k >= 0; k-- {
		r.siftDown(k)
	}
}

func (r *maxHeap[T]) push(key float64, value T) {
	*r = append(*r, heapItem[T]{key, value})
	for h, k := *r, len(*r)-1; k > 0 && h[k].key > h[(k-1)/2].key; k = (k - 1) / 2 {
		h[k], h[(k-1)/2] = h[(k-1)/2], h[k]
	}
}

func (r *maxHeap[T]) pop() heapItem[T] {
	h, last := *r, len(*r)-1
	top := h[0]
	h[0], h[last] = h[last], heapItem[T]{}
	*r = h[:last]
	r.siftDown(0)
	return top
}

func (r maxHeap[T]) siftDown(k int) {
	for {
		child := 2*k + 1
		if child+1 < len(r) && r[child+1].key > r[child].key {
			child++
		}
		if child >= len(r) || r[k].key >= r[child].key {
			return
		}
		r[k], r[child], k = r[child], r[k], child
	}
}
