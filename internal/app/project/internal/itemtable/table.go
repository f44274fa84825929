// Package itemtable stores a planet's brushes, or its props, in a persistent radix trie, keyed by Serial. A change copies
// one path of the trie and shares the rest, so each state in the undo history costs O(log n) memory, and comparing two
// states takes time proportional to their differences.
package itemtable

import (
	"iter"
	"math"
)

// Entry is an item and the file that it lives in. The zero Entry is no item.
type Entry[T Item] struct {
	Item   *T
	FileID int // the id of an include file; 0 is the project file
}

const (
	digitBits = 4
	fanout    = 1 << digitBits
)

// node is a leaf, which has entries, or a branch, which has children.
type node[T Item] struct {
	children *[fanout]*node[T]
	entries  *[fanout]Entry[T]
	count    int
	top      float64 // the highest priority
}

// Table is a set of items. The zero Table is empty.
type Table[T Item] struct {
	root   *node[T]
	height int // levels of branches above the leaves
}

// Len returns the number of items.
func (t Table[T]) Len() int { return t.root.len() }

func (n *node[T]) len() int {
	if n == nil {
		return 0
	}
	return n.count
}

// TopPriority returns the highest priority, or 0 for an empty table.
func (t Table[T]) TopPriority() float64 {
	if t.Len() == 0 {
		return 0
	}
	return t.root.top
}

func digit(serial uint64, height int) uint64 { return serial >> (digitBits * height) % fanout }

func (t Table[T]) hasRoomFor(serial uint64) bool { return serial>>(digitBits*(t.height+1)) == 0 }

// Get returns the entry of a serial.
func (t Table[T]) Get(serial uint64) Entry[T] {
	if !t.hasRoomFor(serial) {
		return Entry[T]{}
	}
	n := t.root
	for height := t.height; height > 0; height-- {
		n = n.child(digit(serial, height))
	}
	return n.entry(digit(serial, 0))
}

func (n *node[T]) child(i uint64) *node[T] {
	if n == nil {
		return nil
	}
	return n.children[i]
}

func (n *node[T]) entry(i uint64) Entry[T] {
	if n == nil {
		return Entry[T]{}
	}
	return n.entries[i]
}

// withExtraLevel returns the same table with one more level.
func (t Table[T]) withExtraLevel() Table[T] {
	if t.root != nil {
		t.root = &node[T]{children: &[fanout]*node[T]{t.root}, count: t.root.count, top: t.root.top}
	}
	t.height++
	return t
}

// With returns the table with these entries put in, or in place of those with their serials. It is quickest when the
// serials are in order.
func (t Table[T]) With(entries ...Entry[T]) Table[T] {
	return t.set(len(entries), func(i int) (uint64, Entry[T]) { return Serial(entries[i].Item), entries[i] })
}

// Without returns the table with these serials taken out.
func (t Table[T]) Without(serials ...uint64) Table[T] {
	return t.set(len(serials), func(i int) (uint64, Entry[T]) { return serials[i], Entry[T]{} })
}

func (t Table[T]) set(count int, change func(int) (uint64, Entry[T])) Table[T] {
	for i := range count {
		for serial, _ := change(i); !t.hasRoomFor(serial); {
			t = t.withExtraLevel()
		}
	}
	if count > 0 {
		t.root = t.root.set(t.height, 0, count, change)
	}
	return t
}

func (n *node[T]) set(height, from, to int, change func(int) (uint64, Entry[T])) *node[T] {
	c := &node[T]{top: math.Inf(-1)}
	if height == 0 {
		c.entries = new([fanout]Entry[T])
		if n != nil {
			*c.entries = *n.entries
		}
		for i := from; i < to; i++ {
			serial, e := change(i)
			c.entries[digit(serial, 0)] = e
		}
		for _, e := range c.entries {
			if e.Item != nil {
				c.count, c.top = c.count+1, max(c.top, priority(e.Item))
			}
		}
		return c
	}
	c.children = new([fanout]*node[T])
	if n != nil {
		*c.children = *n.children
	}
	digitOf := func(i int) uint64 {
		serial, _ := change(i)
		return digit(serial, height)
	}
	for from < to {
		d, end := digitOf(from), from+1
		for end < to && digitOf(end) == d {
			end++
		}
		c.children[d], from = c.children[d].set(height-1, from, end, change), end
	}
	for _, child := range c.children {
		if child != nil {
			c.count, c.top = c.count+child.count, max(c.top, child.top)
		}
	}
	return c
}

// All yields the entries in the order of their serials.
func (t Table[T]) All() iter.Seq[Entry[T]] {
	return func(yield func(Entry[T]) bool) {
		for _, e := range Diff(Table[T]{}, t) {
			if !yield(e) {
				return
			}
		}
	}
}

// At returns the item that has i others before it, in the order of their serials.
func (t Table[T]) At(i int) *T {
	n := t.root
	for range t.height {
		for _, child := range n.children {
			if i < child.len() {
				n = child
				break
			}
			i -= child.len()
		}
	}
	for _, e := range n.entries {
		if e.Item != nil {
			if i--; i < 0 {
				return e.Item
			}
		}
	}
	return nil
}

// Index is the inverse of At, for the serial of an item that the table has.
func (t Table[T]) Index(serial uint64) (i int) {
	n := t.root
	for height := t.height; height > 0; height-- {
		for _, child := range n.children[:digit(serial, height)] {
			i += child.len()
		}
		n = n.child(digit(serial, height))
	}
	for _, e := range n.entries[:digit(serial, 0)] {
		if e.Item != nil {
			i++
		}
	}
	return i
}

// Where returns a table of the items that pass a test.
func (t Table[T]) Where(test func(*T) bool) Table[T] {
	var kept []Entry[T]
	for e := range t.All() {
		if test(e.Item) {
			kept = append(kept, e)
		}
	}
	return Table[T]{}.With(kept...)
}

// Items returns a new list of the items, in the order of their serials.
func (t Table[T]) Items() []*T {
	list := make([]*T, 0, t.Len())
	for e := range t.All() {
		list = append(list, e.Item)
	}
	return list
}

// Diff yields the entry before and the entry after for each serial at which two tables differ.
func Diff[T Item](a, b Table[T]) iter.Seq2[Entry[T], Entry[T]] {
	for a.height < b.height {
		a = a.withExtraLevel()
	}
	for b.height < a.height {
		b = b.withExtraLevel()
	}
	return func(yield func(Entry[T], Entry[T]) bool) { diff(a.root, b.root, a.height, yield) }
}

func diff[T Item](a, b *node[T], height int, yield func(Entry[T], Entry[T]) bool) bool {
	for i := uint64(0); a != b && i < fanout; i++ {
		if height > 0 {
			if !diff(a.child(i), b.child(i), height-1, yield) {
				return false
			}
		} else if was, now := a.entry(i), b.entry(i); was != now && !yield(was, now) {
			return false
		}
	}
	return true
}

// Changes returns the items that only a has, and those that only b has.
func Changes[T Item](a, b Table[T]) (removed, added []*T) {
	for was, now := range Diff(a, b) {
		if was.Item != nil && was.Item != now.Item {
			removed = append(removed, was.Item)
		}
		if now.Item != nil && was.Item != now.Item {
			added = append(added, now.Item)
		}
	}
	return removed, added
}
