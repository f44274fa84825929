package project

import (
	"errors"
	"math"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/brush"
)

// Reorder makes brushes apply just before another, or last if before is 0. They get priorities between their new
// neighbours'; where those leave no room, as few neighbours as can be are moved along too.
func (p *Planet) Reorder(serials []uint64, before uint64) error {
	moved := p.inOrder(serials)
	moves := func(b *brushes.Brush) bool {
		_, found := slices.BinarySearchFunc(moved, b, brush.Compare)
		return found
	}
	var below, over []*brushes.Brush
	side := &below
	for _, b := range p.Brushes() {
		if b.Serial == before {
			side = &over
		}
		if !moves(b) {
			*side = append(*side, b)
		}
	}
	order := slices.Concat(below, moved, over)
	if slices.Equal(order, p.Brushes()) {
		return nil
	}
	from, to := len(below), len(below)+len(moved)
	for extra := 0; extra <= 2*len(order); extra = 2*extra + 1 {
		for _, window := range [][2]int{{from, min(to+extra, len(order))}, {max(from-extra, 0), to}} {
			if priorities := prioritiesBetween(order, window[0], window[1]); priorities != nil {
				return p.change(Items{Brushes: moved}.undoLabel("Reorder"), func(ps *planetState) error {
					return ps.brushEditor().rewrite(order[window[0]:window[1]], func(b *brushes.Brush) {
						b.Priority, priorities = priorities[0], priorities[1:]
					})
				})
			}
		}
	}
	return errors.New("the priorities are too large to leave room between them")
}

// prioritiesBetween returns rising priorities for order[from:to] that lie strictly between those round it, or nil.
func prioritiesBetween(order []*brushes.Brush, from, to int) []float64 {
	steps := float64(to - from + 1)
	low, high := 0.0, steps
	switch {
	case from > 0 && to < len(order):
		low, high = order[from-1].Priority, order[to].Priority
	case from > 0:
		low = order[from-1].Priority
		high = low + max(steps, math.Abs(low)*steps/1e12)
	case to < len(order):
		high = order[to].Priority
		low = high - max(steps, math.Abs(high)*steps/1e12)
	}
	priorities, last := make([]float64, to-from), low
	for i := range priorities {
		priorities[i] = low + float64((high-low)/steps*float64(i+1))
		if !(priorities[i] > last && priorities[i] < high) {
			return nil
		}
		last = priorities[i]
	}
	return priorities
}
