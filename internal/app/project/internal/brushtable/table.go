// Package brushtable stores a planet's brushes in a persistent radix trie, keyed by Serial. A change copies one path of
// the trie and shares the rest, so each state in the undo history costs O(log n) memory, and comparing two states takes
// time proportional to their differences.
package brushtable

import (
	"iter"
	"math"

	"example.com/planetview/brushes"
)

// Entry is a brush and the file that it lives in. The zero Entry is no brush.
type Entry struct {
	Brush  *brushes.Brush
	FileID int // the id of an include file; 0 is the project file
}

const (
	digitBits = 4
	fanout    = 1 << digitBits
)

// node is a leaf, which has entries, or a branch, which has children.
type node struct {
	children *[fanout]*node
	entries  *[fanout]Entry
	count    int
	top      float64 // the highest priority
}

// Table is a set of brushes. The zero Table is empty.
type Table struct {
	root   *node
	height int // levels of branches above the leaves
}

// Len returns the number of brushes.
func (t Table) Len() int {
	if t.root == nil {
		return 0
	}
	return t.root.count
}

// TopPriority returns the highest priority, or 0 for an empty table.
func (t Table) TopPriority() float64 {
	if t.Len() == 0 {
		return 0
	}
	return t.root.top
}

func digit(serial uint64, height int) uint64 { return serial >> (digitBits * height) % fanout }

func (t Table) hasRoomFor(serial uint64) bool { return serial>>(digitBits*(t.height+1)) == 0 }

// Get returns the entry of a serial.
func (t Table) Get(serial uint64) Entry {
	if !t.hasRoomFor(serial) {
		return Entry{}
	}
	n := t.root
	for height := t.height; height > 0; height-- {
		n = n.child(digit(serial, height))
	}
	return n.entry(digit(serial, 0))
}

func (n *node) child(i uint64) *node {
	if n == nil {
		return nil
	}
	return n.children[i]
}

func (n *node) entry(i uint64) Entry {
	if n == nil {
		return Entry{}
	}
	return n.entries[i]
}

// withExtraLevel returns the same table with one more level.
func (t Table) withExtraLevel() Table {
	if t.root != nil {
		t.root = &node{children: &[fanout]*node{t.root}, count: t.root.count, top: t.root.top}
	}
	t.height++
	return t
}

// With returns the table with these entries put in, or in place of those with their serials. It is quickest when the
// serials are in order.
func (t Table) With(entries ...Entry) Table {
	return t.set(len(entries), func(i int) (uint64, Entry) { return entries[i].Brush.Serial, entries[i] })
}

// Without returns the table with these serials taken out.
func (t Table) Without(serials ...uint64) Table {
	return t.set(len(serials), func(i int) (uint64, Entry) { return serials[i], Entry{} })
}

func (t Table) set(count int, change func(int) (uint64, Entry)) Table {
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

func (n *node) set(height, from, to int, change func(int) (uint64, Entry)) *node {
	c := &node{top: math.Inf(-1)}
	if height == 0 {
		c.entries = new([fanout]Entry)
		if n != nil {
			*c.entries = *n.entries
		}
		for i := from; i < to; i++ {
			serial, e := change(i)
			c.entries[digit(serial, 0)] = e
		}
		for _, e := range c.entries {
			if e.Brush != nil {
				c.count, c.top = c.count+1, max(c.top, e.Brush.Priority)
			}
		}
		return c
	}
	c.children = new([fanout]*node)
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
func (t Table) All() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for _, e := range Diff(Table{}, t) {
			if !yield(e) {
				return
			}
		}
	}
}

// Brushes returns a new list of the brushes, in the order of their serials.
func (t Table) Brushes() []*brushes.Brush {
	list := make([]*brushes.Brush, 0, t.Len())
	for e := range t.All() {
		list = append(list, e.Brush)
	}
	return list
}

// Diff yields the entry before and the entry after for each serial at which two tables differ.
func Diff(a, b Table) iter.Seq2[Entry, Entry] {
	for a.height < b.height {
		a = a.withExtraLevel()
	}
	for b.height < a.height {
		b = b.withExtraLevel()
	}
	return func(yield func(Entry, Entry) bool) { diff(a.root, b.root, a.height, yield) }
}

func diff(a, b *node, height int, yield func(Entry, Entry) bool) bool {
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

// Changes returns the brushes that only a has, and those that only b has.
func Changes(a, b Table) (removed, added []*brushes.Brush) {
	for was, now := range Diff(a, b) {
		if was.Brush != nil && was.Brush != now.Brush {
			removed = append(removed, was.Brush)
		}
		if now.Brush != nil && was.Brush != now.Brush {
			added = append(added, now.Brush)
		}
	}
	return removed, added
}
