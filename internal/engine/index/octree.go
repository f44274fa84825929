// Package index is the spatial index of brushes: a persistent, sparse, loose octree of bounding spheres.
//
// A sphere belongs to the cubes that hold its centre, and is stored no deeper than the last whose half width is at
// least its radius, so it always lies within twice that cube. An edit copies the nodes on its path and shares the rest
// with the earlier tree, so its cost does not grow with the number of entries.
package index

import (
	"math"
	"slices"

	"example.com/planetview/terrain"
)

const (
	nodeCapacity = 16   // entries before a node splits
	minHalfWidth = 0.25 // metres
)

// Tree maps bounding spheres to values. A value may have many spheres. A copy of a Tree is an independent tree, as long
// as later edits use a new Transaction.
type Tree[T comparable] struct {
	root   *node[T]
	bounds cube
}

// Transaction identifies one series of edits by its address. They change in place the nodes that they have
// already copied.
type Transaction struct{ _ byte }

type node[T comparable] struct {
	children [8]*node[T]
	entries  []entry[T]
	split    bool         // false: small spheres stay here too, since there are few
	owner    *Transaction // the one that made the node, and alone may change it
}

type entry[T comparable] struct {
	ball  terrain.Ball
	value T
}

// New returns an empty tree for the points of a world.
func New[T comparable](shape *terrain.Shape) Tree[T] {
	_, exponent := math.Frexp(max(shape.Radius(), shape.Length()/2))
	return Tree[T]{bounds: cube{half: math.Ldexp(1, exponent)}}
}

// Insert adds one of a value's spheres.
func (t *Tree[T]) Insert(tx *Transaction, ball terrain.Ball, value T) {
	t.root = t.root.with(entry[T]{ball, value}, t.bounds, tx)
}

// Remove takes out what Insert added with the same sphere and value.
func (t *Tree[T]) Remove(tx *Transaction, ball terrain.Ball, value T) {
	t.root = t.root.without(entry[T]{ball, value}, t.bounds, tx)
}

// AppendTouching appends the values whose spheres touch a ball, in no fixed order. A value may appear more than once.
func (t *Tree[T]) AppendTouching(dst []T, b terrain.Ball) []T {
	if t.root == nil {
		return dst
	}
	return t.root.appendTouching(dst, t.bounds, b)
}

type cube struct {
	center terrain.Vec
	half   float64
}

// child numbers the octants by X + 2Y + 4Z, where each is 1 on the positive side.
func (c cube) child(octant int) cube {
	half := float64(c.half * 0.5)
	step := [2]float64{-half, half}
	return cube{c.center.Add(terrain.Vec{X: step[octant&1], Y: step[octant>>1&1], Z: step[octant>>2]}), half}
}

// octantFor returns the child that a sphere belongs in, or −1 if it is too large for one or lies outside.
func (c cube) octantFor(b terrain.Ball) (octant int) {
	if 2*b.Radius > c.half || c.half <= minHalfWidth {
		return -1
	}
	d := b.Center.Sub(c.center)
	for axis, offset := range [3]float64{d.X, d.Y, d.Z} {
		if math.Abs(offset) > c.half {
			return -1
		}
		if offset >= 0 {
			octant |= 1 << axis
		}
	}
	return octant
}

// writable returns the node, or a copy of it, that a transaction may change.
func (n *node[T]) writable(tx *Transaction) *node[T] {
	if n == nil {
		return &node[T]{owner: tx}
	}
	if n.owner == tx {
		return n
	}
	return &node[T]{children: n.children, entries: slices.Clone(n.entries), split: n.split, owner: tx}
}

func (n *node[T]) with(e entry[T], c cube, tx *Transaction) *node[T] {
	n = n.writable(tx)
	if !n.split && len(n.entries) >= nodeCapacity {
		held := n.entries
		n.split, n.entries = true, nil
		for _, old := range held {
			n.with(old, c, tx)
		}
	}
	if octant := c.octantFor(e.ball); n.split && octant >= 0 {
		n.children[octant] = n.children[octant].with(e, c.child(octant), tx)
	} else {
		n.entries = append(n.entries, e)
	}
	return n
}

// without returns nil when nothing is left.
func (n *node[T]) without(e entry[T], c cube, tx *Transaction) *node[T] {
	if n == nil {
		return nil
	}
	n = n.writable(tx)
	if octant := c.octantFor(e.ball); n.split && octant >= 0 {
		n.children[octant] = n.children[octant].without(e, c.child(octant), tx)
	} else if at := slices.IndexFunc(n.entries, func(held entry[T]) bool { return held.value == e.value && held.ball == e.ball }); at >= 0 {
		n.entries = slices.Delete(n.entries, at, at+1)
	}
	if len(n.entries) == 0 && n.children == [8]*node[T]{} {
		return nil
	}
	return n
}

func (n *node[T]) appendTouching(dst []T, c cube, b terrain.Ball) []T {
	for i := range n.entries {
		if e := &n.entries[i]; e.ball.Touches(b) && (len(dst) == 0 || dst[len(dst)-1] != e.value) {
			dst = append(dst, e.value)
		}
	}
	for octant, child := range n.children {
		if child == nil {
			continue
		}
		inner := c.child(octant)
		d, reach := b.Center.Sub(inner.center), b.Radius+c.half
		if math.Abs(d.X) <= reach && math.Abs(d.Y) <= reach && math.Abs(d.Z) <= reach {
			dst = child.appendTouching(dst, inner, b)
		}
	}
	return dst
}
