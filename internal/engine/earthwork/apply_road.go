package earthwork

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
)

// junctionGap is how far from an earlier road's edge its height still draws a road that meets it.
const junctionGap = 11.0

// ApplyRoad shapes the road's surface, its cuts and its fills. It leaves all water as it is, and the ground that holds it.
func (l *Line) ApplyRoad(b *Block, s *Scratch) {
	if s.segments = l.appendNear(s.segments[:0], b.Ball, math.Inf(1)); len(s.segments) == 0 {
		return
	}
	lowest, highest := l.shape.HeightLimits()
	for i := b.From; i < b.To; i++ {
		ground, strength := SampleOf(&b.Ground, i, l.sea), b.strength(i)
		if strength == 0 {
			continue
		}
		meeting := 0.0
		if ground.RoadGap < junctionGap {
			meeting = exact.Smoothstep((junctionGap - ground.RoadGap) / (0.5 * junctionGap))
		}
		point, rank, nearest := b.Point(i), math.Inf(1), edge{cutRun: math.Inf(1)}
		s.edges = s.edges[:0]
		var f foot
		for _, k := range s.segments {
			if !l.footOn(k, point, &f) {
				continue
			}
			run := f.run(f.halfWidth)
			if math.IsInf(run, 1) {
				continue
			}
			e := edge{f.level, run, run}
			if meeting > 0 {
				e.level = exact.Mix(f.level, ground.RoadLevel, float64(meeting*f.junction))
			}
			if s.edges = append(s.edges, e); f.rank() < rank {
				rank, nearest = f.rank(), e
			}
		}
		if len(s.edges) == 0 {
			continue
		}
		height, gap := nearest.level, 0.0
		if rank > 0 {
			height, gap = l.bankOfRoad(&ground, s), nearest.cutRun
		}
		b.Height[i] = exact.Clamp(exact.Mix(ground.Height, height, strength), lowest, highest)
		if gap <= ground.RoadGap && strength >= 0.5 {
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
	s.segments = l.appendNear(s.segments[:0], b.Ball, max(cell, verge))
	for i := b.From; i < b.To && len(s.segments) > 0; i++ {
		point, cover, cleared := b.Point(i), 0.0, false
		var f foot
		for _, k := range s.segments {
			if l.footOn(k, point, &f) {
				outside := f.distance - f.halfWidth
				share := min(0.75-outside/cell, 3*f.halfWidth/cell, 4*(1-outside/f.reach), 1)
				cover, cleared = max(cover, share), cleared || outside <= verge
			}
		}
		if strength := b.strength(i); cover > 0 || cleared {
			visit(i, float64(cover*strength), cleared && strength >= 0.5)
		}
	}
}
