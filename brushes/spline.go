package brushes

import (
	"math"

	"example.com/planetview/internal/exact"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/noise"
)

// pass is where a curve comes by a point: a place on it that is nearer than those just before and after.
type pass struct {
	segment       int
	along, across float64 // of the point, against the segment's line
	distance      float64 // from the segment itself
}

func (c *curve) passOn(segment int, along, across float64, point terrain.Vec, shape *terrain.Shape) pass {
	p := pass{segment, along, across, math.Abs(across)}
	if along < 0 {
		p.distance = shape.Distance(c.vertices[segment].point, point)
	} else if along > c.segments[segment].length {
		p.distance = shape.Distance(c.vertices[segment+1].point, point)
	}
	return p
}

// local is a curve's own values at one place on it.
type local struct{ width, strength, height float64 }

// localAt takes the place on a segment nearest to a distance along its line. Strength includes the end falloff.
func (c *curve) localAt(segment int, along float64) local {
	a, b, t := &c.vertices[segment], &c.vertices[segment+1], 0.0
	if along > 0 {
		t = min(along/c.segments[segment].length, 1)
	}
	l := local{exact.Mix(a.width, b.width, t), exact.Mix(a.strength, b.strength, t), exact.Mix(a.height, b.height, t)}
	if c.endFalloff > 0 {
		travelled := exact.Mix(a.along, b.along, t)
		l.strength *= exact.Smooth(min(travelled, c.vertices[len(c.segments)].along-travelled) / c.endFalloff)
	}
	return l
}

// maskAt reads the mask beside a segment's line.
func (p *Primitive) maskAt(segment int, along, across, width, finest float64) float64 {
	if p.mask == nil {
		return 1
	}
	radius := p.effect.radius * max(width, narrowest)
	phase := p.curve.segments[segment].phase + along/p.curve.meanWidth(segment)
	return p.mask.alongCurve(across/radius, phase/p.effect.radius, finest/radius)
}

func (p *Primitive) coverSpline(points noise.Points, ball terrain.Ball, finest float64, shape *terrain.Shape, s *Scratch) bool {
	c, out := p.curve, &s.coverage
	s.segments = c.appendNear(s.segments[:0], c.root(), ball)
	pointOf := func(i int) terrain.Vec { return terrain.Vec{X: points.X[i], Y: points.Y[i], Z: points.Z[i]} }
	aside := len(s.segments) == 0 // from the curve, so the whole block is on one side
	if aside && !(c.filled && c.inside(pointOf(0), shape)) {
		return false
	}
	if c.accumulate {
		p.coverStroke(points, finest, shape, s)
		return out.reached()
	}
	for i := range out.n {
		var at influence
		if point := pointOf(i); c.filled && (aside || c.inside(point, shape)) {
			at = p.insideInfluence(point, finest, shape)
		} else {
			at = p.passInfluence(point, s.segments, finest, shape)
		}
		out.radial[i], out.mask[i], out.height[i] = at.radial*p.effect.opacity, at.mask, at.height
	}
	return true
}

// influence is one point's coverage, before opacity.
type influence struct{ radial, mask, height float64 }

func (p *Primitive) insideInfluence(point terrain.Vec, finest float64, shape *terrain.Shape) influence {
	c := p.curve
	if c.even && p.mask == nil {
		return influence{c.vertices[0].strength, 1, c.vertices[0].height}
	}
	nearest := c.nearestPass(point, shape)
	l := c.localAt(nearest.segment, nearest.along)
	return influence{l.strength, p.maskAt(nearest.segment, nearest.along, 0, l.width, finest), l.height}
}

// passInfluence takes the pass with the greatest influence, and of equal ones the nearest.
func (p *Primitive) passInfluence(point terrain.Vec, near []int32, finest float64, shape *terrain.Shape) (best influence) {
	c := p.curve
	nearest, last := math.Inf(1), len(c.segments)-1
	for _, index := range near {
		k := int(index)
		s := &c.segments[k]
		if !s.ball(c.widest).Touches(terrain.Ball{Center: point}) {
			continue
		}
		along, across := s.track(point)
		// Past its end, the next segment speaks for the vertex; before its start, this one does if the curve turns there.
		if along > s.length && (k < last || c.closed) || along < 0 && !c.pastPrevious(k, point) {
			continue
		}
		by := c.passOn(k, along, across, point, shape)
		l := c.localAt(k, along)
		radial := float64(p.effect.falloff(by.distance, l.width) * l.strength)
		if radial == 0 {
			continue
		}
		if along < 0 && (k > 0 || c.closed) { // round the outside of a corner the mask fans out
			along, across = 0, math.Copysign(by.distance, across)
		}
		mask := p.maskAt(k, along, across, l.width, finest)
		// Rounding must not settle a tie, or a road's height would jump between its passes.
		const tie = 1e-12
		if gain := float64(radial*mask) - float64(best.radial*best.mask); gain > tie || gain >= -tie && by.distance < nearest {
			best, nearest = influence{radial, mask, l.height}, by.distance
		}
	}
	return best
}

// pastPrevious reports whether a point lies beyond the end of the segment before k, or there is none.
func (c *curve) pastPrevious(k int, point terrain.Vec) bool {
	if k == 0 && !c.closed {
		return true
	}
	s := &c.segments[(k+len(c.segments)-1)%len(c.segments)]
	along, _ := s.track(point)
	return along > s.length
}
