package primitive

import (
	"slices"

	"example.com/planetview/terrain"
)

// dirt is ground whose height a primitive changed. With no primitive, the change lies beneath all brushes.
type dirt struct {
	by    *Primitive
	balls []terrain.Ball
}

func (d *dirt) outdates(filter *Primitive) bool {
	if d.by != nil && !filter.Reads(d.by) {
		return false
	}
	return slices.ContainsFunc(d.balls, filter.Touches)
}

// outdateFilters marks as pending each filter that reads changed ground, and so in turn those that read its own.
func (e *setEditor) outdateFilters() {
	for _, f := range slices.Clone(e.filters) {
		if f.bake.pending || f.bake.settings == nil || !slices.ContainsFunc(e.dirt, func(d dirt) bool { return d.outdates(f) }) {
			continue
		}
		e.remove(f)
		e.insert(f.withOutcome(f.bake.outcome, true))
		e.report(f, e.parts)
	}
}

// Outdate returns the set after the ground beneath all brushes has changed within some balls.
func (s *Set) Outdate(balls []terrain.Ball) (*Set, Change) {
	e := s.editor()
	e.dirt = []dirt{{balls: balls}}
	return e.finish()
}

// Pending returns how many filters await baking, and the first of them, whose input is therefore exact.
func (s *Set) Pending() (count int, first *Primitive) {
	for _, f := range slices.Backward(s.filters) {
		if f.bake.pending {
			count, first = count+1, f
		}
	}
	return count, first
}

// Current returns the set's own version of a filter that may have been edited since, or nil if it is gone.
func (s *Set) Current(filter *Primitive) *Primitive {
	if at, found := slices.BinarySearchFunc(s.filters, filter, comparePrimitives); found && s.filters[at].effect.operation == filter.effect.operation {
		return s.filters[at]
	}
	return nil
}

// WithOutcome returns the set in which one of its filters shows an outcome. One that is not exact leaves it pending.
func (s *Set) WithOutcome(filter *Primitive, outcome *Outcome, exact bool) (*Set, Change) {
	e := s.editor()
	e.remove(filter)
	e.insert(filter.withOutcome(outcome, !exact))
	e.report(filter, e.parts)
	return e.finish()
}
