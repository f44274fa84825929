package brush

import (
	"math"
	"slices"
	"sync"

	"example.com/planetview/internal/base/exact"
)

// rankedPrimitive is a primitive with its radix sort key, which is monotonic in the order of application.
type rankedPrimitive struct {
	rank      uint64
	primitive *Primitive
}

// rank maps the priority to an unsigned integer with the same order.
func (o *order) rank() uint64 {
	if o.last {
		return math.MaxUint64
	}
	return exact.SortKey(o.priority)
}

var rankedLists = sync.Pool{New: func() any { return new([]rankedPrimitive) }}

// sortPrimitives puts primitives in the order in which they apply. On sculpted ground every batch gathers thousands,
// and comparing them would cost more than the stroke being drawn, so a long list gets a radix sort on its ranks.
func sortPrimitives(list []*Primitive) {
	n := len(list)
	if n < 64 {
		slices.SortFunc(list, comparePrimitives)
		return
	}
	both := rankedLists.Get().(*[]rankedPrimitive)
	defer rankedLists.Put(both)
	*both = slices.Grow((*both)[:0], 2*n)[:2*n]
	defer clear(*both)
	from, to := (*both)[:n], (*both)[n:]
	var differing uint64
	for i, p := range list {
		from[i] = rankedPrimitive{p.order.rank(), p}
		differing |= from[i].rank ^ from[0].rank
	}
	for shift := 0; shift < 64; shift += 8 {
		if uint8(differing>>shift) != 0 {
			sortByByte(to, from, shift)
			from, to = to, from
		}
	}
	start := 0
	for i, r := range from {
		list[i] = r.primitive
		if i+1 == n || from[i+1].rank != r.rank {
			sortTies(list[start : i+1])
			start = i + 1
		}
	}
}

// sortByByte is one pass of the radix sort: a stable counting sort on the byte at shift.
func sortByByte(to, from []rankedPrimitive, shift int) {
	var places [256]int32
	for _, r := range from {
		places[uint8(r.rank>>shift)]++
	}
	before := int32(0)
	for b, count := range places {
		places[b], before = before, before+count
	}
	for _, r := range from {
		place := &places[uint8(r.rank>>shift)]
		to[*place] = r
		*place++
	}
}

// sortTies orders primitives of equal rank. It skips the usual case, in which all are the same spline.
func sortTies(tied []*Primitive) {
	if !slices.Equal(tied[1:], tied[:len(tied)-1]) {
		slices.SortFunc(tied, comparePrimitives)
	}
}
