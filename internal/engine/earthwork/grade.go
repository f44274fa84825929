package earthwork

import (
	"container/heap"
	"math"
	"slices"
)

// grading is the limits on a road's levels: each differs from the next by at most its rise, and tied ones are equal.
type grading struct {
	rises []float64
	tied  map[int][]int // both ways
}

// under returns the highest levels that keep to the limits and are nowhere above some caps, by Dijkstra's method.
func (g *grading) under(caps []float64) []float64 {
	levels := slices.Clone(caps)
	for i, rise := range g.rises {
		levels[i+1] = min(levels[i+1], levels[i]+rise)
	}
	for i, rise := range slices.Backward(g.rises) {
		levels[i] = min(levels[i], levels[i+1]+rise)
	}
	var queue levelQueue
	lower := func(i int, level float64) {
		if level < levels[i] {
			levels[i] = level
			heap.Push(&queue, queuedLevel{level, i})
		}
	}
	for i := range g.tied { // the result is the one least solution, whatever the order
		heap.Push(&queue, queuedLevel{levels[i], i})
	}
	for len(queue) > 0 {
		next := heap.Pop(&queue).(queuedLevel)
		i := next.station
		if next.level > levels[i] {
			continue
		}
		for _, j := range g.tied[i] {
			lower(j, levels[i])
		}
		if i > 0 {
			lower(i-1, levels[i]+g.rises[i-1])
		}
		if i < len(g.rises) {
			lower(i+1, levels[i]+g.rises[i])
		}
	}
	return levels
}

// over returns the lowest levels that keep to the limits and are nowhere below some floors.
func (g *grading) over(floors []float64) []float64 { return negated(g.under(negated(floors))) }

func negated(values []float64) []float64 {
	out := make([]float64, len(values))
	for i, v := range values {
		out[i] = -v
	}
	return out
}

// narrowed returns floors and caps within the given ones that come as near as the limits allow to some wanted ones, of
// which at least one pair is finite. Where the wanted ones cannot all be kept, they miss them by as much on either side.
func (g *grading) narrowed(floors, caps, wantedFloors, wantedCaps []float64) (low, high []float64) {
	floors, caps = g.over(floors), g.under(caps)
	low, high = g.over(wantedFloors), g.under(wantedCaps)
	for i := range low {
		middle := float64((low[i] + high[i]) * 0.5)
		low[i] = max(min(low[i], middle, caps[i]), floors[i])
		high[i] = max(min(max(high[i], middle), caps[i]), floors[i])
	}
	return low, high
}

// fit returns levels that keep to the limits and lie near some targets, between floors and caps. Where those two cannot
// both be kept, the floors are.
func (g *grading) fit(targets, floors, caps []float64) []float64 {
	levels := g.fitBetween(targets, floors, caps)
	if len(g.tied) == 0 {
		return levels
	}
	// Midway between the two envelopes the tied stations agree. The rest are then fitted again round them.
	below, above := g.under(levels), g.over(levels)
	floors, caps = slices.Clone(floors), slices.Clone(caps)
	low, high := g.over(floors), g.under(caps)
	for i := range g.tied {
		floors[i] = max(min(float64((below[i]+above[i])*0.5), high[i]), low[i])
		caps[i] = floors[i]
	}
	return g.fitBetween(targets, floors, caps)
}

// fitBetween is fit, but keeps only those ties that the floors and caps imply.
func (g *grading) fitBetween(targets, floors, caps []float64) []float64 {
	low, high := g.over(floors), g.under(caps)
	bounded := func(values []float64) []float64 {
		for i, v := range values {
			values[i] = max(min(v, high[i]), low[i])
		}
		return values
	}
	return bounded(leastSquares(bounded(slices.Clone(targets)), g.rises))
}

// leastSquares returns the levels nearest some targets, by the sum of squares, among those that differ from the next by
// at most a rise. It is Lipschitz regression by dynamic programming: the derivative of the least cost so far, as a
// function of the last level, is piecewise linear, and is kept as its corners on either side of its zero.
func leastSquares(targets, rises []float64) []float64 {
	// A corner is at a distance from the origin, in its side's direction, that is position + shift. Passing it outward adds
	// to the derivative's slope.
	type corner struct{ position, slopeChange float64 }
	var sides [2][]corner // below and above the zero, nearest last
	best := make([]float64, len(targets))
	best[0] = targets[0]
	shift, slope := 0.0, 1.0 // slope is the derivative's at its zero
	for i, rise := range rises {
		// Being free to rise or fall opens a level piece at the zero, and the next target's square tilts the whole.
		sides[0] = append(sides[0], corner{-best[i] - shift, slope})
		sides[1] = append(sides[1], corner{best[i] - shift, slope})
		shift, slope = shift+rise, 1
		side, sign := 1, 1.0
		if targets[i+1] < best[i] {
			side, sign = 0, -1
		}
		zero := float64(sign * targets[i+1])
		for n := len(sides[side]); n > 0 && sides[side][n-1].position+shift < zero; n-- {
			passed := sides[side][n-1]
			at := passed.position + shift
			zero = at + float64((zero-at)*slope)/(slope+passed.slopeChange)
			slope += passed.slopeChange
			sides[side], sides[1-side] = sides[side][:n-1], append(sides[1-side], corner{-at - shift, -passed.slopeChange})
		}
		best[i+1] = float64(sign * zero)
	}
	for i, rise := range slices.Backward(rises) {
		best[i] = math.Max(best[i+1]-rise, math.Min(best[i], best[i+1]+rise))
	}
	return best
}

type queuedLevel struct {
	level   float64
	station int
}

// levelQueue is a heap, lowest level first.
type levelQueue []queuedLevel

func (q levelQueue) Len() int           { return len(q) }
func (q levelQueue) Less(i, j int) bool { return q[i].level < q[j].level }
func (q levelQueue) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (q *levelQueue) Push(x any)        { *q = append(*q, x.(queuedLevel)) }

func (q *levelQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
