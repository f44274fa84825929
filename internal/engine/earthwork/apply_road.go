package earthwork

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
)

// ApplyRoad shapes the road's surface, its cuts and its fills. It leaves all water as it is, and the ground that holds it.
func (l *Line) ApplyRoad(b *Block, s *Scratch) {
	if !l.findCandidates(b.Ball, math.Inf(1), s) {
		return
	}
	shoulder := leastReach(l.shape)
	if low, high := b.heightRange(l.sea); l.spares(low, high, shoulder, s) {
		return
	}
	l.dropBeaten(b.Ball, 0, s)
	lowest, highest := l.shape.HeightLimits()
	for i := b.From; i < b.To; i++ {
		point, strength := b.Point(i), b.strength(i)
		if strength == 0 || !s.findNear(&point) {
			continue
		}
		ground := SampleOf(&b.Ground, i, l.sea)
		if l.sparesPoint(ground.Height, max(ground.Height, ground.Water), shoulder, s) {
			continue
		}
		nearest := l.gather(point, 0, s)
		if nearest == nil {
			continue
		}
		s.edges = s.edges[:0]
		for k := range s.feet {
			f := &s.feet[k]
			s.edges = append(s.edges, edge{f.level, f.run, f.run})
		}
		height, gap := nearest.level, 0.0
		if nearest.outside() > 0 || nearest.beyond > 0 {
			height, gap = l.bankOfRoad(&ground, s), nearest.runFrom(nearest.halfWidth, shoulder)
		} else if ground.onRoad() {
			height = ground.RoadLevel
		}
		b.Height[i] = exact.Clamp(exact.Mix(ground.Height, height, strength), lowest, highest)
		if gap < ground.RoadGap && strength >= 0.5 {
			b.ScalarPlane(batch.RoadGap)[i], b.ScalarPlane(batch.RoadLevel)[i] = gap, nearest.level
		}
	}
}

// bankOfRoad returns the height of a point beside the road, which has s.edges.
func (l *Line) bankOfRoad(ground *Sample, s *Scratch) float64 {
	own := s.edges
	slope, low, high := sharedSlope(own, l.slope)
	if !math.IsInf(ground.RoadGap, 1) { // an earlier road shares the slope, and has made its own banks already
		s.edges = append(s.edges, edge{ground.RoadLevel, ground.RoadGap, ground.RoadGap})
		slope, _, _ = sharedSlope(s.edges, slope)
		low, high, _, _ = envelope(own, slope)
	}
	return max(min(ground.Height, max(high, ground.Water)), low)
}

// PaveRoad visits the points on and near the road's surface. cover is the share of a post's cell that it covers, so that
// it stays a line on a coarse level, and cleared is set where nothing may grow.
func (l *Line) PaveRoad(b *Block, s *Scratch, visit func(i int, cover float64, cleared bool)) {
	const verge = 1.5
	cell := max(b.Finest, postSpacing(l.shape))
	margin := min(max(float64(0.75*cell), verge), float64(plainReach*leastReach(l.shape)))
	l.findCandidates(b.Ball, margin+slack, s)
	for i := b.From; i < b.To && len(s.candidates) > 0; i++ {
		point, cover, cleared := b.Point(i), 0.0, false
		var f foot
		s.findNear(&point)
		for _, g := range s.near {
			if g.least > margin+slack {
				continue
			}
			for k := g.from; k < g.to; k++ {
				if c := &s.candidates[k]; c.leastRun(&point, 0) <= margin+slack && l.footOn(c.segment, point, &f, s) && f.run <= margin {
					outside := f.outside()
					if f.beyond > 0 {
						outside = f.run
					}
					cover, cleared = max(cover, min(0.75-outside/cell, 3*f.halfWidth/cell, 1)), cleared || outside <= verge
				}
			}
		}
		if strength := b.strength(i); cover > 0 || cleared {
			visit(i, float64(cover*strength), cleared && strength >= 0.5)
		}
	}
}
