package brush

import (
	"cmp"
	"math"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/digest"
	"example.com/planetview/internal/base/exact"
)

// order is where a primitive comes in the order of application, and also its identity.
type order struct {
	last     bool // made by a game at run time
	priority float64
	id       string
	serial   uint64
}

func orderOf(b *brushes.Brush) order { return order{priority: b.Priority, id: b.ID, serial: b.Serial} }

func (a *order) compare(b *order) int {
	if a.last != b.last {
		return falseFirst(a.last)
	}
	if a.priority != b.priority {
		return cmp.Compare(a.priority, b.priority)
	}
	if (a.id == "") != (b.id == "") {
		return falseFirst(a.id == "")
	}
	return cmp.Or(cmp.Compare(a.id, b.id), cmp.Compare(a.serial, b.serial))
}

// hash leaves out the serial of a brush that has an id, which may be another when its file is next opened.
func (a *order) hash() uint64 {
	identity := a.serial
	if a.id != "" {
		identity = digest.Of([]byte(a.id))
	}
	return exact.Hash(identity, math.Float64bits(a.priority))
}

// falseFirst compares two bools that differ, given the first.
func falseFirst(first bool) int {
	if first {
		return 1
	}
	return -1
}

// Compare orders brushes as they apply: by priority, then by id, with those that have none last, in file order.
func Compare(a, b *brushes.Brush) int {
	first, second := orderOf(a), orderOf(b)
	return first.compare(&second)
}

func comparePrimitives(a, b *Primitive) int { return a.order.compare(&b.order) }

// Before reports whether p applies before q.
func (p *Primitive) Before(q *Primitive) bool { return comparePrimitives(p, q) < 0 }

// CompareWith is negative if the primitive applies before a brush, 0 if it is that brush's, and otherwise positive.
func (p *Primitive) CompareWith(b *brushes.Brush) int {
	other := orderOf(b)
	return p.order.compare(&other)
}

// Last returns the primitive moved behind every compiled brush, where the edits of a running game go.
func (p *Primitive) Last() *Primitive {
	moved := *p
	moved.order.last = true
	return &moved
}
