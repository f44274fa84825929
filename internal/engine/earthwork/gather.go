package earthwork

import (
	"math"
	"slices"

	"example.com/planetview/terrain"
)

// Of the segments that reach a point, the few abreast of it decide its height. This file finds those quickly. It drops a
// segment only where another's banks are strictly tighter at every slope from the line's own up, so what is dropped, which
// depends on the batch, never changes a result.

// slack covers the rounding of the bounds, at any radius.
const slack = 1e-5

// candidate is a segment near a block, with planes that bound its run from below.
type candidate struct {
	segment            int32
	start, end, middle plane
	// These bound the stations' values.
	low, high, halfWidth, reach float64
	// least bounds the run over the whole block.
	least float64
}

// plane gives a point's signed distance.
type plane struct {
	normal terrain.Vec
	offset float64
}

func (p *plane) at(point terrain.Vec) float64 { return point.Dot(p.normal) - p.offset }

// leastRun bounds the run of any point within a radius of another, before it is steepened.
func (c *candidate) leastRun(point terrain.Vec, radius float64) float64 {
	run := 0.0
	if across := math.Abs(c.middle.at(point)) - c.halfWidth - radius; across > 0 {
		run = across
	}
	if after := c.start.at(point) + radius; after < 0 {
		return run - after
	}
	if past := c.end.at(point) - radius; past > 0 {
		return run + past
	}
	return run
}

// rise bounds how far the segment's level is from another.
func (c *candidate) rise(level float64) float64 {
	if level-c.low > c.high-level {
		return level - c.low
	}
	return c.high - level
}

// findCandidates lists in s those that reach into a ball, and whose edge is within a distance of it. It reports false if there are none.
func (l *Line) findCandidates(ball terrain.Ball, distance float64, s *Scratch) bool {
	s.segments, s.candidates, s.seed = l.appendNear(s.segments[:0], ball, distance), s.candidates[:0], 0
	for _, k := range s.segments {
		own, a, b := &l.segments[k], &l.stations[k], &l.stations[k+1]
		through := func(normal, point terrain.Vec, present bool) plane {
			if !present {
				return plane{}
			}
			return plane{normal, point.Dot(normal)}
		}
		c := candidate{
			segment: k, start: through(own.startMitre, a.Point, !own.startCap), end: through(own.endMitre, b.Point, !own.endCap),
			middle: through(own.right, a.Point, true),
			low:    min(a.Level, b.Level), high: max(a.Level, b.Level), halfWidth: max(a.HalfWidth, b.HalfWidth), reach: max(a.Reach, b.Reach),
		}
		// The distance from the segment is no less than from its ball, which a curved world's plane shortens.
		apart := ball.Center.Sub(own.ball.Center).Len()/curvedStretch - ball.Radius - float64(own.length*0.5) - c.halfWidth
		if c.least = max(c.leastRun(ball.Center, ball.Radius), apart) - slack; c.least < min(c.reach, distance) {
			s.candidates = append(s.candidates, c)
		}
	}
	return len(s.candidates) > 0
}

// dropBeaten drops the candidates that one other beats all over a ball. Fills start a berm past the edge.
func (l *Line) dropBeaten(ball terrain.Ball, berm float64, s *Scratch) {
	nearest := l.gather(ball.Center, berm, false, s)
	if nearest == nil {
		return
	}
	best := s.candidates[s.seed]
	a, b := &l.stations[best.segment], &l.stations[best.segment+1]
	farthest := foot{distance: nearest.distance + ball.Radius, beyond: nearest.beyond + ball.Radius}
	limit := farthest.runFrom(min(a.HalfWidth, b.HalfWidth), min(a.Reach, b.Reach)) + berm + slack
	if ball.Center.Sub(l.segments[best.segment].ball.Center).Len()+ball.Radius >= l.segments[best.segment].ball.Radius {
		return
	}
	s.seed, s.candidates = 0, slices.DeleteFunc(s.candidates, func(c candidate) bool {
		return c.least > limit+max(c.high-best.low, best.high-c.low)/l.slope
	})
}

// spares reports true only when no candidate comes within a margin of the block, or has a bank that crosses heights from
// low to high there.
func (l *Line) spares(low, high, margin float64, s *Scratch) bool {
	for i := range s.candidates {
		c := &s.candidates[i]
		if bank := float64(l.slope * c.least); c.least < margin || high > c.low+bank || low < c.high-bank {
			return false
		}
	}
	return true
}

// gather lists in s.feet those of a point that can matter, in order, and returns the nearest, or nil. Fills start a berm
// past the edge. With all set, it lists every one in reach.
func (l *Line) gather(point terrain.Vec, berm float64, all bool, s *Scratch) (nearest *foot) {
	// The foot that was nearest the last point, or its neighbour, is the one to beat.
	var seed foot
	seeded := false
	for step := 0; !all && step < 4; step++ {
		c := &s.candidates[s.seed]
		if c.start.at(point) < 0 && s.seed > 0 {
			s.seed--
		} else if c.end.at(point) > 0 && s.seed < len(s.candidates)-1 {
			s.seed++
		} else {
			break
		}
	}
	if !all {
		seeded = l.footOn(s.candidates[s.seed].segment, point, &seed)
	}
	s.feet = s.feet[:0]
	best, seedIndex, perSlope := -1, s.seed, 1/l.slope
	for i := range s.candidates {
		c := &s.candidates[i]
		f := seed
		if !seeded || i != seedIndex {
			limit := c.reach
			if seeded {
				if beaten := seed.run + berm + float64(c.rise(seed.level)*perSlope); beaten < limit {
					limit = beaten
				}
			}
			if c.least > limit || c.leastRun(point, 0) > limit+slack || !l.footOn(c.segment, point, &f) {
				continue
			}
		}
		if best < 0 || f.nearerThan(&s.feet[best]) {
			best, s.seed = len(s.feet), i
		}
		s.feet = append(s.feet, f)
	}
	if best < 0 {
		return nil
	}
	return &s.feet[best]
}

// heightRange returns the lowest ground of a block, and its highest ground or water.
func (b *Block) heightRange(sea float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for i := b.From; i < b.To; i++ {
		ground := SampleOf(&b.Ground, i, sea)
		low, high = min(low, ground.Height), max(high, ground.surface())
	}
	return low, high
}
