package primitive

import (
	"math"
	"slices"

	"example.com/planetview/terrain"
)

// The index is a sparse, loose octree over the world's points. A ball belongs to the cubes that hold its centre, and
// sinks no deeper than the last whose half width is at least its radius, so it always lies within twice that cube.
// An edit copies the nodes on its way down and shares the rest with the earlier index.
type node struct {
	children [8]*node
	entries  []entry
	split    bool     // false: small balls stay here too, since there are few
	owner    *editKey // the edit that made the node, and alone may change it
}

// editKey identifies one edit by its address.
type editKey struct{ _ byte }

// entry is a primitive, or one part of a long one.
type entry struct {
	ball      terrain.Ball
	primitive *Primitive
}

const (
	nodeRoom     = 16   // entries before a node splits
	smallestHalf = 0.25 // metres
)

type cube struct {
	center terrain.Vec
	half   float64
}

func rootCube(shape *terrain.Shape) cube {
	_, exponent := math.Frexp(max(shape.Radius(), shape.Length()/2))
	return cube{half: math.Ldexp(1, exponent)}
}

// child numbers the octants by X + 2Y + 4Z, where each is 1 on the positive side.
func (c cube) child(octant int) cube {
	half := float64(c.half * 0.5)
	step := [2]float64{-half, half}
	return cube{c.center.Add(terrain.Vec{X: step[octant&1], Y: step[octant>>1&1], Z: step[octant>>2]}), half}
}

// octantFor returns the child that a ball sinks into, or −1 if it is too large for one or lies outside.
func (c cube) octantFor(b terrain.Ball) (octant int) {
	if 2*b.Radius > c.half || c.half <= smallestHalf {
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

// owned returns the node, or a copy of it, that an edit may change.
func (n *node) owned(key *editKey) *node {
	if n == nil {
		return &node{owner: key}
	}
	if n.owner == key {
		return n
	}
	return &node{children: n.children, entries: slices.Clone(n.entries), split: n.split, owner: key}
}

func (n *node) with(e entry, c cube, key *editKey) *node {
	n = n.owned(key)
	if !n.split && len(n.entries) >= nodeRoom {
		held := n.entries
		n.split, n.entries = true, nil
		for _, old := range held {
			n.with(old, c, key)
		}
	}
	if octant := c.octantFor(e.ball); n.split && octant >= 0 {
		n.children[octant] = n.children[octant].with(e, c.child(octant), key)
	} else {
		n.entries = append(n.entries, e)
	}
	return n
}

// without returns nil when nothing is left.
func (n *node) without(e entry, c cube, key *editKey) *node {
	if n == nil {
		return nil
	}
	n = n.owned(key)
	if octant := c.octantFor(e.ball); n.split && octant >= 0 {
		n.children[octant] = n.children[octant].without(e, c.child(octant), key)
	} else if at := slices.IndexFunc(n.entries, func(held entry) bool { return held.primitive == e.primitive && held.ball == e.ball }); at >= 0 {
		n.entries = slices.Delete(n.entries, at, at+1)
	}
	if len(n.entries) == 0 && n.children == [8]*node{} {
		return nil
	}
	return n
}

// appendNear appends the primitive of every entry that touches a ball.
func (n *node) appendNear(dst []*Primitive, c cube, b terrain.Ball) []*Primitive {
	for i := range n.entries {
		if e := &n.entries[i]; e.ball.Touches(b) && (len(dst) == 0 || dst[len(dst)-1] != e.primitive) {
			dst = append(dst, e.primitive)
		}
	}
	for octant, child := range n.children {
		if child == nil {
			continue
		}
		inner := c.child(octant)
		d, reach := b.Center.Sub(inner.center), b.Radius+c.half
		if math.Abs(d.X) <= reach && math.Abs(d.Y) <= reach && math.Abs(d.Z) <= reach {
			dst = child.appendNear(dst, inner, b)
		}
	}
	return dst
}
