package index

import (
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
)

// entryBytes is the size of an encoded entry.
const entryBytes = 4 + 4*8

// Encode writes a tree that is not empty, with each value as its number.
func (t *Tree[T]) Encode(w *serialization.Writer, numbers map[T]int) { t.root.encode(w, numbers) }

func (n *node[T]) encode(w *serialization.Writer, numbers map[T]int) {
	w.U32(len(n.entries))
	for _, e := range n.entries {
		w.U32(numbers[e.value])
		w.Vec(e.ball.Center)
		w.F64(e.ball.Radius)
	}
	var present [8]bool
	for octant, child := range n.children {
		present[octant] = child != nil
	}
	w.Flags(present[:]...)
	for _, child := range n.children {
		if child != nil {
			child.encode(w, numbers)
		}
	}
}

// Decode reads what Encode wrote. Number i becomes a pointer to values[i].
func Decode[T any](r *serialization.Reader, shape *terrain.Shape, values []T) Tree[*T] {
	t := New[*T](shape)
	t.root = decodeNode(r, values, t.bounds)
	return t
}

func decodeNode[T any](r *serialization.Reader, values []T, c cube) *node[*T] {
	n := &node[*T]{entries: make([]entry[*T], r.Count(entryBytes))}
	for i := range n.entries {
		number := r.U32()
		if r.Require(number < len(values), "the index names a brush that the file does not have"); r.Err() != nil {
			return n
		}
		n.entries[i] = entry[*T]{terrain.Ball{Center: r.Vec(), Radius: r.NonNegative()}, &values[number]}
	}
	present := r.U8()
	n.split = present != 0
	r.Require(!n.split || c.half > minHalfWidth, "the index is too deep")
	for octant := range n.children {
		if present>>octant&1 != 0 && r.Err() == nil {
			n.children[octant] = decodeNode(r, values, c.child(octant))
		}
	}
	return n
}
