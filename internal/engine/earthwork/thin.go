package earthwork

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// thin drops the stations that lie on a straight line between their neighbours, as most do in a deep cut, where each costs
// most. Knots stay, so that an edit of the path still leaves the stations of distant spans alone.
func (c *centreline) thin() {
	const longest = 12 // stations
	kept := []Station{c.stations[0]}
	for first := 0; first < len(c.stations)-1; {
		last := first + 1
		for last-first < longest && !c.knots[last] && c.isStraight(first, last+1) {
			last++
		}
		from, to := &kept[len(kept)-1], c.stations[last]
		for _, s := range c.stations[first+1 : last] {
			from.Reach, to.Reach = max(from.Reach, s.Reach), max(to.Reach, s.Reach)
		}
		kept, first = append(kept, to), last
	}
	c.stations, c.pins, c.knots = slices.Clip(kept), nil, nil
	c.measure()
}

// isStraight reports whether one segment can stand for the stations between two.
func (c *centreline) isStraight(first, last int) bool {
	const aside, above = 0.05, 0.004 // the tolerances
	a, b := &c.stations[first], &c.stations[last]
	chord := b.Point.Sub(a.Point)
	square := chord.Dot(chord)
	for _, s := range c.stations[first+1 : last] {
		offset := s.Point.Sub(a.Point)
		t := offset.Dot(chord) / square
		if !(t > 0 && t < 1) || math.Abs(exact.Mix(a.Level, b.Level, t)-s.Level) > above || len(a.contacts)+len(s.contacts) > 0 ||
			offset.Sub(chord.Scale(t)).Len()+math.Abs(exact.Mix(a.HalfWidth, b.HalfWidth, t)-s.HalfWidth) > aside {
			return false
		}
	}
	return true
}

// ChangedFrom returns spheres round all the ground that the line shapes otherwise than an earlier version of it.
func (l *Line) ChangedFrom(old *Line) (changed []terrain.Ball) {
	if l.closed != old.closed || l.slope != old.slope || l.depth != old.depth || l.twist != old.twist || l.sea != old.sea {
		return old.AppendTightBounds(l.AppendTightBounds(nil))
	}
	shared, head, tail := min(len(l.stations), len(old.stations)), 0, 0
	for head < shared && l.stations[head].equal(&old.stations[head]) {
		head++
	}
	if head == len(l.stations) && head == len(old.stations) {
		return nil
	}
	for head+tail < shared && l.stations[len(l.stations)-1-tail].equal(&old.stations[len(old.stations)-1-tail]) {
		tail++
	}
	for _, line := range [2]*Line{l, old} {
		// A segment depends on its two stations, and by its mitres on one more each way.
		changed = line.appendBoundsOf(changed, head-2, len(line.stations)-tail+1, 1.2)
		if line.closed {
			changed = append(changed, line.segments[0].ball, line.segments[len(line.segments)-1].ball)
		}
	}
	return changed
}
