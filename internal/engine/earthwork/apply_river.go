package earthwork

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
)

// Depth returns that of a river's water in the middle.
func (l *Line) Depth() float64 { return l.depth }

// ApplyRiver cuts the river's channel and its valley, and fills the channel. It raises no ground.
func (l *Line) ApplyRiver(b *Block, s *Scratch) {
	if s.segments = l.appendNear(s.segments[:0], b.Ball, math.Inf(1)); len(s.segments) == 0 {
		return
	}
	berm := float64(bermPosts * postSpacing(l.shape))
	lowest, _ := l.shape.HeightLimits()
	for i := b.From; i < b.To; i++ {
		strength := b.strength(i)
		if strength == 0 {
			continue
		}
		var f foot
		point, rank, nearest := b.Point(i), math.Inf(1), f
		s.edges = s.edges[:0]
		for _, k := range s.segments {
			if !l.footOn(k, point, &f) {
				continue
			}
			// The fill of a river's edge only keeps a lower reach from cutting away the berm.
			if run := f.run(f.halfWidth); !math.IsInf(run, 1) {
				if s.edges = append(s.edges, edge{f.level, run, f.run(f.halfWidth + berm)}); f.rank() < rank {
					rank, nearest = f.rank(), f
				}
			}
		}
		ground := SampleOf(&b.Ground, i, l.sea)
		if len(s.edges) == 0 || ground.wet() && !ground.Running && ground.Water > nearest.level+levelTolerance {
			continue // a lake above the river keeps its bed
		}
		var height float64
		outside, widened := nearest.distance-nearest.halfWidth, float64(minHalfWidth*b.Finest)
		switch {
		case outside < 0:
			height = l.fillChannel(b, i, &ground, nearest.level, nearest.distance/nearest.halfWidth, widened > nearest.halfWidth)
		case nearest.distance < widened && outside < plainReach*nearest.reach && !ground.wet():
			height = l.fillChannel(b, i, &ground, min(nearest.level, ground.Height), 0, true)
		default:
			_, _, height = sharedSlope(s.edges, l.slope)
			if ground.Water > max(height, l.sea) && (ground.Running || !ground.wet()) { // a stream ends where the cut takes its bed
				b.ScalarPlane(batch.Water)[i] = max(height, l.sea)
			}
			// The water's mesh runs on under the bank.
			if outside < max(berm, b.Finest) && !ground.wet() && nearest.level > l.sea && nearest.level <= min(height, ground.Height) {
				setWater(&b.Ground, i, nearest.level)
			}
		}
		if height < ground.Height {
			b.Height[i] = max(exact.Mix(ground.Height, max(height, ground.underRoad()), strength), lowest)
		}
	}
}

// fillChannel gives a point the river's water, unless it has other water at that level. It returns the height of the bed,
// which is flat in the middle. across runs from 0 there to 1 at the edge.
func (l *Line) fillChannel(b *Block, i int, ground *Sample, level, across float64, widened bool) float64 {
	const shallowest = 0.05
	joins := ground.wet() && (!ground.Running || math.Abs(ground.Water-level) <= 2*levelTolerance)
	switch {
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
