package earthwork

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/terrain"
)

// ApplyRiver cuts the river's channel and its valley, and fills the channel. It raises no ground.
func (l *Line) ApplyRiver(b *Block, s *Scratch) {
	if !l.findCandidates(b.Ball, math.Inf(1), s) {
		return
	}
	berm, widened := float64(bermPosts*postSpacing(l.shape)), float64(minHalfWidth*b.Finest)
	shore := min(max(berm, b.Finest), float64(plainReach*leastReach(l.shape)))
	if _, high := b.heightRange(l.sea); l.spares(math.Inf(1), high, shore, s) {
		return
	}
	l.dropBeaten(b.Ball, berm, s)
	lowest, _ := l.shape.HeightLimits()
	for i := b.From; i < b.To; i++ {
		point, strength := b.Point(i), b.strength(i)
		if strength == 0 || !s.findNear(&point) {
			continue
		}
		ground := SampleOf(&b.Ground, i, l.sea)
		if l.sparesPoint(math.Inf(1), max(ground.Height, ground.Water), shore, s) {
			continue
		}
		nearest := l.gather(point, berm, s)
		if nearest == nil {
			continue
		}
		if ground.wet() && !ground.Running && ground.Water > nearest.level+levelTolerance {
			continue // a lake above the river keeps its bed
		}
		var height float64
		switch {
		case nearest.outside() < 0 && nearest.beyond == 0:
			height = l.fillChannel(b, i, &ground, nearest.level, nearest.distance/nearest.halfWidth, widened > nearest.halfWidth)
		case nearest.distance < widened && nearest.run < shore && !ground.wet():
			height = l.fillChannel(b, i, &ground, min(nearest.level, ground.Height), 0, true)
		default:
			s.edges = s.edges[:0]
			for k := range s.feet { // the fill of a river's edge only keeps a lower reach from cutting away the berm
				f := &s.feet[k]
				s.edges = append(s.edges, edge{f.level, f.run, f.runFrom(f.halfWidth+berm, f.reach)})
			}
			_, _, height = sharedSlope(s.edges, l.slope)
			if ground.Water > max(height, l.sea) && (ground.Running || !ground.wet()) { // a stream ends where the cut takes its bed
				b.ScalarPlane(batch.Water)[i] = max(height, l.sea)
			}
			// The water's mesh runs on under the bank, which keeps a later road from cutting that away.
			if bank := min(height, ground.Height); nearest.run < shore && !ground.wet() && nearest.level > l.sea && nearest.level <= bank+agreed {
				setWater(&b.Ground, i, min(nearest.level, bank))
			}
		}
		if height < ground.Height {
			b.Height[i] = max(exact.Mix(ground.Height, max(height, ground.underRoad()), strength), lowest)
		}
	}
}

// fillChannel gives a point the river's water, unless it has other water at about that level. A stream that it crosses is
// lowered to the level, or the river would climb over it. It returns the height of the bed, which is flat in the middle. across
// runs from 0 there to 1 at the edge.
func (l *Line) fillChannel(b *Block, i int, ground *Sample, level, across float64, widened bool) float64 {
	const shallowest = 0.05
	joins := ground.wet() && (!ground.Running || math.Abs(ground.Water-level) <= 2*levelTolerance)
	switch {
	case joins && ground.Running:
		highest := level
		if l.isAtEnd(b.Point(i)) { // the other river keeps its surface, which eases down to where it is too high to be joined
			highest += 2*levelTolerance - (ground.Water - level)
		}
		b.ScalarPlane(batch.Water)[i] = min(ground.Water, max(highest, l.sea))
	case joins:
	case level > l.sea:
		setWater(&b.Ground, i, level)
		if b.ScalarPlane(batch.DrawnRiver)[i] = 1; widened {
			b.ScalarPlane(batch.Widened)[i] = 1
		}
	case ground.Water > l.sea:
		setWater(&b.Ground, i, math.NaN())
	}
	return level - float64(max(l.depth, shallowest)*min(1.6*(1-float64(across*across)), 1))
}

// isAtEnd reports whether a point is where the river may leave or join another: within two widths of an end, and in its reach.
func (l *Line) isAtEnd(point terrain.Vec) bool {
	near := func(s *Station) bool {
		return point.Sub(s.Point).Len() < s.HalfWidth+min(float64(3*s.HalfWidth), s.Reach)
	}
	return near(&l.stations[0]) || near(&l.stations[len(l.stations)-1])
}
