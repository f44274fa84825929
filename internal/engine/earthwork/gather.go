package earthwork

import (
	"math"
	"slices"

	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/terrain"
)

// Of the segments that reach a point, the few abreast of it decide its height. This file finds those quickly. It drops a
// segment only where another's banks are strictly tighter at every slope from the line's own up, so what is dropped, which
// depends on the batch, never changes a result.

// slack covers the rounding of the bounds, at any radius.
const slack = 1e-5

// runBound is planes that bound a segment's run from below.
type runBound struct {
	segment            int32
	start, end, middle plane
	// These bound the stations' values.
	low, high, halfWidth, reach float64
}

// candidate is a segment near a block. least bounds its run over the whole block.
type candidate struct {
	*runBound
	least float64
}

// plane gives a point's signed distance.
type plane struct {
	normal terrain.Vec
	offset float64
}

func (p *plane) at(point *terrain.Vec) float64 {
	return float64(point.X*p.normal.X) + float64(point.Y*p.normal.Y) + float64(point.Z*p.normal.Z) - p.offset
}

// leastRun bounds the run of any point within a radius of another, before it is steepened.
func (c *runBound) leastRun(point *terrain.Vec, radius float64) float64 {
	return positive(math.Abs(c.middle.at(point))-c.halfWidth-radius) + positive(greater(-c.start.at(point), c.end.at(point))-radius)
}

// positive is max(x, 0) for a finite x, without a branch, which would be mispredicted here.
func positive(x float64) float64 { return float64((x + math.Abs(x)) * 0.5) }

// greater is max, likewise, to within rounding.
func greater(a, b float64) float64 { return b + positive(a-b) }

// rise bounds how far the segment's level is from another.
func (c *runBound) rise(level float64) float64 {
	return greater(level-c.low, c.high-level)
}

func (l *Line) boundOf(k int32) runBound {
	own, a, b := &l.segments[k], &l.stations[k], &l.stations[k+1]
	through := func(normal, point terrain.Vec, present bool) plane {
		if !present {
			return plane{}
		}
		return plane{normal, point.Dot(normal)}
	}
	low, high := l.levels(int(k))
	return runBound{
		segment: k, start: through(own.startMitre, a.Point, !own.startCap), end: through(own.endMitre, b.Point, !own.endCap),
		middle: through(own.right, a.Point, true),
		low:    low, high: high, halfWidth: max(a.HalfWidth, b.HalfWidth), reach: max(a.Reach, b.Reach),
	}
}

// groupSize is how many consecutive segments make a group.
const groupSize = 8

// group bounds the runs of several segments at once, as if they were one. At a distance from its centre, no plane of
// theirs gives a lower run than its own does by more than offset + distance × turn.
type group struct {
	runBound
	ball         terrain.Ball // holds all that they change
	offset, turn float64
}

// candidateGroup is a group, with the range of the candidates that belong to it.
type candidateGroup struct {
	*group
	from, to int
}

// nearGroup is one that may reach a point. least bounds its run there.
type nearGroup struct {
	candidateGroup
	least float64
}

// groupCandidates sets s.groups, and must follow any change to the candidates.
func (l *Line) groupCandidates(s *Scratch) {
	s.groups = s.groups[:0]
	for i := range s.candidates {
		if g := &l.groups[s.candidates[i].segment/groupSize]; i == 0 || s.groups[len(s.groups)-1].group != g {
			s.groups = append(s.groups, candidateGroup{group: g, from: i})
		}
		s.groups[len(s.groups)-1].to = i + 1
	}
}

// groupSegments sets the groups, for a line that has its segments.
func (l *Line) groupSegments() {
	n := int32(len(l.segments))
	l.bounds = make([]runBound, n)
	for k := range n {
		l.bounds[k] = l.boundOf(k)
	}
	l.groups = make([]group, 0, (n+groupSize-1)/groupSize)
	for first := int32(0); first < n; first += groupSize {
		last := min(first+groupSize, n) - 1
		g := group{runBound: l.bounds[(first+last)/2], ball: l.segments[(first+last)/2].ball}
		g.start, g.end = l.bounds[first].start, l.bounds[last].end
		for k := first; k <= last; k++ {
			c, at := &l.bounds[k], &g.ball.Center
			g.ball.Radius = max(g.ball.Radius, l.segments[k].ball.Center.Sub(*at).Len()+l.segments[k].ball.Radius+slack)
			g.low, g.high, g.halfWidth, g.reach = min(g.low, c.low), max(g.high, c.high), max(g.halfWidth, c.halfWidth), max(g.reach, c.reach)
			g.offset = max(g.offset, c.start.at(at)-g.start.at(at), g.end.at(at)-c.end.at(at), math.Abs(c.middle.at(at)-g.middle.at(at)))
			g.turn = max(g.turn, c.start.normal.Sub(g.start.normal).Len(), c.end.normal.Sub(g.end.normal).Len(), c.middle.normal.Sub(g.middle.normal).Len())
		}
		l.groups = append(l.groups, g)
	}
}

// findCandidates lists in s those that reach into a ball, and whose edge is within a distance of it. It reports false if there are none.
func (l *Line) findCandidates(ball terrain.Ball, distance float64, s *Scratch) bool {
	s.segments, s.candidates = l.appendNear(s.segments[:0], ball, distance), s.candidates[:0]
	for _, k := range s.segments {
		own, c := &l.segments[k], &l.bounds[k]
		limit, least := min(c.reach, distance), c.leastRun(&ball.Center, ball.Radius)-slack
		if least >= limit {
			continue
		}
		// The distance from the segment is no less than from its ball, which a curved world's plane shortens.
		apart := ball.Center.Sub(own.ball.Center).Len()/curvedStretch - ball.Radius - float64(own.length*0.5) - c.halfWidth - slack
		if apart > least {
			least = apart
		}
		if least < limit {
			s.candidates = append(s.candidates, candidate{c, least})
		}
	}
	l.groupCandidates(s)
	return len(s.candidates) > 0
}

// dropBeaten drops the candidates that one other beats all over a ball. Fills start a berm past the edge.
func (l *Line) dropBeaten(ball terrain.Ball, berm float64, s *Scratch) {
	if !s.findNear(&ball.Center) {
		return
	}
	nearest := l.gather(ball.Center, berm, s)
	if nearest == nil {
		return
	}
	best := s.candidates[s.nearest]
	a, b := &l.stations[best.segment], &l.stations[best.segment+1]
	farthest := foot{distance: nearest.distance + ball.Radius, beyond: nearest.beyond + ball.Radius}
	limit := farthest.runFrom(min(a.HalfWidth, b.HalfWidth), min(a.Reach, b.Reach)) + berm + slack
	if ball.Center.Sub(l.segments[best.segment].ball.Center).Len()+ball.Radius >= l.segments[best.segment].ball.Radius {
		return
	}
	s.candidates = slices.DeleteFunc(s.candidates, func(c candidate) bool {
		return c.least > limit+max(c.high-best.low, best.high-c.low)/l.slope
	})
	l.groupCandidates(s)
}

// spares reports true only when no candidate comes within a margin of the block, or has a bank that crosses heights from
// low to high there.
func (l *Line) spares(low, high, margin float64, s *Scratch) bool {
	for _, c := range s.candidates {
		if c.crosses(c.least, l.slope, low, high, margin) {
			return false
		}
	}
	return true
}

// sparesPoint is spares for a point, after findNear.
func (l *Line) sparesPoint(low, high, margin float64, s *Scratch) bool {
	for i := range s.near {
		if g := &s.near[i]; g.crosses(g.least-slack, l.slope, low, high, margin) {
			return false
		}
	}
	return true
}

// crosses reports false only when a run is past a margin, and banks of a slope are clear of some heights there.
func (c *runBound) crosses(run, slope, low, high, margin float64) bool {
	bank := float64(slope * run)
	return run < margin || high > c.low+bank || low < c.high-bank
}

// gather lists in s.feet those of a point that can matter, in order, and returns the nearest, or nil. Fills start a berm
// past the edge. It follows a findNear that found some.
func (l *Line) gather(point terrain.Vec, berm float64, s *Scratch) (nearest *foot) {
	s.feet = s.feet[:0]
	var seed foot
	seedIndex, perSlope, beaten := -1, 1/l.slope, math.Inf(1)
	if i := s.abreast(&point); l.footOn(s.candidates[i].segment, point, &seed, s) {
		seedIndex, beaten = i, seed.run+berm
	}
	limitOf := func(c *runBound) float64 { // the run past which it cannot matter
		if limit := beaten + float64(c.rise(seed.level)*perSlope); limit < c.reach {
			return limit + slack
		}
		return c.reach + slack
	}
	best := -1
	for k := range s.near {
		g := &s.near[k]
		if (seedIndex < g.from || seedIndex >= g.to) && g.least > limitOf(&g.runBound) {
			continue
		}
		for i := g.from; i < g.to; i++ {
			c := s.candidates[i].runBound
			if i != seedIndex && c.leastRun(&point, 0) > limitOf(c) {
				continue
			}
			s.feet = append(s.feet, seed)
			last := len(s.feet) - 1
			if f := &s.feet[last]; i != seedIndex && !l.footOn(c.segment, point, f, s) {
				s.feet = s.feet[:last]
			} else if best < 0 || f.nearerThan(&s.feet[best]) {
				best, s.nearest = last, i
			}
		}
	}
	if best < 0 {
		return nil
	}
	return &s.feet[best]
}

// findNear lists in s.near the groups that may reach a point, and reports whether there are any.
func (s *Scratch) findNear(point *terrain.Vec) bool {
	s.near = s.near[:0]
	closest := math.Inf(1)
	for _, g := range s.groups {
		off := point.Sub(g.ball.Center)
		square := off.Dot(off)
		if square >= g.ball.Radius*g.ball.Radius {
			continue
		}
		least := g.leastRun(point, g.offset+float64(g.turn*math.Sqrt(square)))
		if least > g.reach+slack {
			continue
		}
		if s.near = append(s.near, nearGroup{g, least}); square < closest {
			closest, s.closest = square, g
		}
	}
	return len(s.near) > 0
}

// abreast returns a candidate that is likely to be the nearest to a point, after findNear.
func (s *Scratch) abreast(point *terrain.Vec) int {
	from, to := s.closest.from, s.closest.to
	for to-from > 1 {
		if middle := (from + to) / 2; s.candidates[middle].start.at(point) < 0 {
			to = middle
		} else {
			from = middle
		}
	}
	return from
}

// heightRange returns the lowest ground of a block, and its highest ground or water.
func (b *Block) heightRange(sea float64) (low, high float64) {
	low, high = math.Inf(1), sea
	for _, height := range b.Height[b.From:b.To] {
		if height < low {
			low = height
		}
		if height > high {
			high = height
		}
	}
	if levels := b.Scalar(batch.Water); len(levels) > 0 {
		for _, level := range levels[b.From:b.To] {
			if level > high {
				high = level
			}
		}
	}
	return low, high
}
