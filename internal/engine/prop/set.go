// Package prop indexes a planet's props by place and size, and stands them on the ground's triangles.
//
// The index knows only points of the smooth surface, so no change to the ground touches it. Heights are worked out for
// the props that a query finds.
package prop

import (
	"cmp"
	"errors"
	"iter"
	"math"
	"slices"

	"example.com/planetview/terrain"
)

const (
	// sizeClasses is the number of octrees. Class k holds the props that reach at most 4^k metres from their origin, and
	// the last holds all larger ones. Small props then never come along with a tower that is seen from afar.
	sizeClasses = 8
	// unplaced is the tree of the props that stand nowhere: those that are disabled, or past the world's rim.
	unplaced = sizeClasses

	leafCapacity = 256
	// leafRadius bounds a leaf's radius, in units of its class's size. Offsets within it then keep their detail as
	// float32, and it is about as wide as its props can be seen from.
	leafRadius   = 128
	minHalfWidth = 0.25 // metres; a smaller cube is not split, however many props it holds
)

// Set is a persistent point-region octree of props for each size class. It is immutable: an edit copies the nodes on
// its paths, and shares the rest.
type Set struct {
	shape *terrain.Shape
	roots [sizeClasses + 1]*Node
}

// Node is a cube of an octree with the props in it. It is never empty, and is replaced when any of them changes.
type Node struct {
	Cell   Cell
	Bounds terrain.Ball // of the props' points
	Size   float64      // metres from its origin that the largest reaches
	Reach  float64      // metres from the ground at its place that any reaches, which includes its offset
	Count  int

	low, high terrain.Vec // the corners of the points' bounding box
	children  *[8]*Node   // nil in a leaf
	entries   []entry     // of a leaf, by serial
}

// Cell identifies a node through edits.
type Cell struct {
	class  int
	center terrain.Vec
	half   float64
}

type entry struct {
	prop  *terrain.Prop
	point terrain.Vec
	size  float64
}

// NewSet returns an empty set.
func NewSet(shape *terrain.Shape) *Set { return &Set{shape: shape} }

// Len counts the props that stand on the world.
func (s *Set) Len() (count int) {
	for _, root := range s.roots[:sizeClasses] {
		count += root.len()
	}
	return count
}

func (n *Node) len() int {
	if n == nil {
		return 0
	}
	return n.Count
}

// Edit returns the set without some props, which it must hold, and with others.
func (s *Set) Edit(removed, added []*terrain.Prop) (*Set, error) {
	next, out, in := *s, s.byClass(removed), s.byClass(added)
	_, exponent := math.Frexp(max(s.shape.Radius(), s.shape.Length()/2))
	for class, root := range s.roots {
		next.roots[class] = root.edit(Cell{class: class, half: math.Ldexp(1, exponent)}, out[class], in[class])
		if next.roots[class].len() != root.len()-len(out[class])+len(in[class]) {
			return nil, errors.New("the planet does not have a prop that is to be removed")
		}
	}
	return &next, nil
}

// OnShape returns the same props on a world of another shape.
func (s *Set) OnShape(shape *terrain.Shape) *Set {
	if shape.Equal(s.shape) {
		return s
	}
	var all []*terrain.Prop
	for _, root := range s.roots {
		all = root.AppendProps(all)
	}
	next, _ := NewSet(shape).Edit(nil, all) // only a removal can fail
	return next
}

func (s *Set) byClass(list []*terrain.Prop) (classes [sizeClasses + 1][]entry) {
	type mesh struct {
		name  string
		model *terrain.Model
	}
	radii := map[mesh]float64{}
	for _, p := range list {
		radius, known := radii[mesh{p.Mesh, p.Model}]
		if !known {
			radius = Size(&terrain.Prop{Mesh: p.Mesh, Model: p.Model, Scale: 1})
			radii[mesh{p.Mesh, p.Model}] = radius
		}
		e, class := entry{p, s.shape.Point(p.At), float64(radius * p.Scale)}, 0
		for class < sizeClasses-1 && e.size > classSize(class) {
			class++
		}
		if !p.Enabled || !s.shape.Contains(e.point) {
			class = unplaced
		}
		classes[class] = append(classes[class], e)
	}
	return classes
}

func classSize(class int) float64 { return math.Ldexp(1, 2*class) }

// child numbers the octants by X + 2Y + 4Z, where each is 1 on the positive side.
func (c Cell) child(octant int) Cell {
	half := float64(c.half * 0.5)
	step := [2]float64{-half, half}
	return Cell{c.class, c.center.Add(terrain.Vec{X: step[octant&1], Y: step[octant>>1&1], Z: step[octant>>2]}), half}
}

// partition reorders entries by octant, and returns each octant's part.
func (c Cell) partition(list []entry) (parts [8][]entry) {
	parts[0] = list
	for axis := 2; axis >= 0; axis-- {
		for octant := 0; octant < 8; octant += 2 << axis {
			part, below := parts[octant], 0
			for i := range part {
				if d := part[i].point.Sub(c.center); [3]float64{d.X, d.Y, d.Z}[axis] < 0 {
					part[i], part[below] = part[below], part[i]
					below++
				}
			}
			parts[octant], parts[octant+1<<axis] = part[:below], part[below:]
		}
	}
	return parts
}

// edit returns nil if nothing is left. It reorders out and in.
func (n *Node) edit(cell Cell, out, in []entry) *Node {
	if len(out)+len(in) == 0 {
		return n
	}
	var children [8]*Node
	if n != nil && n.children != nil {
		children = *n.children
	} else {
		if n != nil {
			in = append(without(n.entries, out), in...)
		}
		leaf := &Node{Cell: cell}
		for _, e := range in {
			leaf.include(&Node{low: e.point, high: e.point, Size: e.size, Reach: e.size + math.Abs(e.prop.Offset), Count: 1})
		}
		if leaf = leaf.finish(); leaf == nil {
			return nil
		}
		if cell.half <= minHalfWidth || len(in) <= leafCapacity && leaf.Bounds.Radius <= leafRadius*classSize(cell.class) {
			leaf.entries = slices.Clone(in)
			slices.SortFunc(leaf.entries, func(a, b entry) int { return cmp.Compare(a.prop.Serial, b.prop.Serial) })
			return leaf
		}
		out = nil
	}
	branch, outs, ins := &Node{Cell: cell, children: &children}, cell.partition(out), cell.partition(in)
	for octant, child := range children {
		if children[octant] = child.edit(cell.child(octant), outs[octant], ins[octant]); children[octant] != nil {
			branch.include(children[octant])
		}
	}
	return branch.finish()
}

func without(list, out []entry) []entry {
	gone := make(map[*terrain.Prop]bool, len(out))
	for _, e := range out {
		gone[e.prop] = true
	}
	return slices.DeleteFunc(slices.Clone(list), func(e entry) bool { return gone[e.prop] })
}

// include widens a new node's totals by those of a part of it.
func (n *Node) include(part *Node) {
	if n.Count == 0 {
		n.low, n.high = part.low, part.high
	}
	n.low = terrain.Vec{X: min(n.low.X, part.low.X), Y: min(n.low.Y, part.low.Y), Z: min(n.low.Z, part.low.Z)}
	n.high = terrain.Vec{X: max(n.high.X, part.high.X), Y: max(n.high.Y, part.high.Y), Z: max(n.high.Z, part.high.Z)}
	n.Size, n.Reach, n.Count = max(n.Size, part.Size), max(n.Reach, part.Reach), n.Count+part.Count
}

// finish sets a new node's Bounds, or returns nil if it is empty.
func (n *Node) finish() *Node {
	if n.Count == 0 {
		return nil
	}
	const rounding = 1e-6 // metres
	half := n.high.Sub(n.low).Scale(0.5)
	n.Bounds = terrain.Ball{Center: n.low.Add(half), Radius: half.Len() + rounding}
	return n
}

// Leaves yields the leaves that pass a test, as do all the nodes above them.
func (s *Set) Leaves(wanted func(*Node) bool) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for _, root := range s.roots[:sizeClasses] {
			if !root.leaves(wanted, yield) {
				return
			}
		}
	}
}

func (n *Node) leaves(wanted, yield func(*Node) bool) (more bool) {
	switch {
	case n == nil || !wanted(n):
		return true
	case n.children == nil:
		return yield(n)
	}
	for _, child := range n.children {
		if !child.leaves(wanted, yield) {
			return false
		}
	}
	return true
}

// AppendProps appends the props under a node, which may be nil.
func (n *Node) AppendProps(list []*terrain.Prop) []*terrain.Prop {
	n.leaves(func(*Node) bool { return true }, func(leaf *Node) bool {
		for _, e := range leaf.entries {
			list = append(list, e.prop)
		}
		return true
	})
	return list
}

// Within returns the props whose points lie in a ball, by serial.
func (s *Set) Within(region terrain.Ball) (list []*terrain.Prop) {
	for leaf := range s.Leaves(func(n *Node) bool { return n.Bounds.Touches(region) }) {
		for _, e := range leaf.entries {
			if region.Touches(terrain.Ball{Center: e.point}) {
				list = append(list, e.prop)
			}
		}
	}
	slices.SortFunc(list, func(a, b *terrain.Prop) int { return cmp.Compare(a.Serial, b.Serial) })
	return list
}

// All returns the props that stand on the world, by serial.
func (s *Set) All() []*terrain.Prop { return s.Within(terrain.Ball{Radius: math.Inf(1)}) }
