package primitive

import (
	"slices"

	"example.com/planetview/terrain"
)

// Set is the primitives of one planet in a spatial index. It is immutable: an edit gives a new set that shares what
// did not change, at a cost that follows the edit and not the set's size.
type Set struct {
	shape      *terrain.Shape
	root       *node
	count      int
	generators int          // primitives that replace cells
	filters    []*Primitive // in order
}

// Change tells where an edit has an effect.
type Change struct {
	// Regions holds the old and the new bounds of what changed, and of the filters that it outdated.
	Regions []terrain.Ball
	// Sites holds the bounds of the generation brushes that changed.
	Sites []terrain.Ball
	// First is the earliest primitive that was removed or added: all before it is as it was.
	First *Primitive
}

// NewSet returns an empty set.
func NewSet(shape *terrain.Shape) *Set { return &Set{shape: shape} }

// Len returns the number of primitives.
func (s *Set) Len() int { return s.count }

// Near lists the primitives that may have influence in a ball, in the order in which they apply. It reuses dst.
func (s *Set) Near(dst []*Primitive, b terrain.Ball) []*Primitive {
	if dst = dst[:0]; s.root == nil {
		return dst
	}
	dst = s.root.appendNear(dst, rootCube(s.shape), b)
	sortPrimitives(dst)
	return slices.Compact(dst)
}

// everywhere touches every ball.
var everywhere = terrain.Ball{Radius: 1e12}

// setEditor makes one new set.
type setEditor struct {
	Set
	key    *editKey
	change Change
	dirt   []dirt
	parts  []terrain.Ball
}

func (s *Set) editor() *setEditor {
	e := &setEditor{Set: *s, key: new(editKey)}
	e.filters = slices.Clone(s.filters)
	return e
}

func (e *setEditor) finish() (*Set, Change) {
	e.outdateFilters()
	done := e.Set
	return &done, e.change
}

// Edit returns the set without some of its primitives and with others. A filter that takes the place of an earlier
// version of itself shows that one's outcome until it is baked.
func (s *Set) Edit(removed, added []*Primitive) (*Set, Change) {
	e := s.editor()
	gone := make(map[uint64]*Primitive, len(removed))
	for _, p := range removed {
		p = e.remove(p)
		gone[p.order.serial] = p
	}
	for _, p := range added {
		old := gone[p.order.serial]
		if old != nil && old.bake != nil && p.bake != nil && old.effect.operation == p.effect.operation {
			p = p.withOutcome(old.bake.outcome, true)
		}
		e.insert(p)
		if old != nil {
			if tip, grown := p.grownFrom(old); grown {
				delete(gone, p.order.serial)
				e.report(p, tip)
				continue
			}
		}
		e.report(p, e.parts)
	}
	for _, p := range removed {
		if gone[p.order.serial] != nil {
			e.report(p, p.appendParts(e.parts[:0]))
		}
	}
	return e.finish()
}

// insert leaves the primitive's parts in e.parts.
func (e *setEditor) insert(p *Primitive) {
	e.parts = p.appendParts(e.parts[:0])
	for _, ball := range e.parts {
		e.root = e.root.with(entry{ball, p}, rootCube(e.shape), e.key)
	}
	e.tally(p, 1)
	if p.bake != nil {
		at, _ := slices.BinarySearchFunc(e.filters, p, comparePrimitives)
		e.filters = slices.Insert(e.filters, at, p)
	}
}

// remove returns the primitive as the set held it, which for a filter is with its outcome.
func (e *setEditor) remove(p *Primitive) *Primitive {
	if at, found := slices.BinarySearchFunc(e.filters, p, comparePrimitives); found && p.bake != nil {
		p = e.filters[at]
		e.filters = slices.Delete(e.filters, at, at+1)
	}
	e.parts = p.appendParts(e.parts[:0])
	for _, ball := range e.parts {
		e.root = e.root.without(entry{ball, p}, rootCube(e.shape), e.key)
	}
	e.tally(p, -1)
	return p
}

func (s *Set) tally(p *Primitive, n int) {
	s.count += n
	if p.effect.biomeAction == biomeGenerate {
		s.generators += n
	}
}

// report records that a primitive's result changed within some balls.
func (e *setEditor) report(p *Primitive, balls []terrain.Ball) {
	e.change.Regions = append(e.change.Regions, balls...)
	if p.effect.biomeAction == biomeGenerate {
		e.change.Sites = append(e.change.Sites, balls...)
	}
	if e.change.First == nil || p.Before(e.change.First) {
		e.change.First = p
	}
	if p.movesGround() {
		e.dirt = append(e.dirt, dirt{p, e.change.Regions[len(e.change.Regions)-len(balls):]})
	}
}

// Same reports whether two primitives, either of which may be nil, would do the same in the same turn.
func Same(a, b *Primitive) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.key == b.key && a.order == b.order
}
