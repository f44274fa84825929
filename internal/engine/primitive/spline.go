package primitive

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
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
		l.strength *= exact.Smoothstep(min(travelled, c.vertices[len(c.segments)].along-travelled) / c.endFalloff)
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

func (p *Primitive) coverSpline(points shapes.Points, ball terrain.Ball, finest float64, shape *terrain.Shape, s *Scratch) bool {
	c, out := p.curve, &s.coverage
	s.segments = c.appendNear(s.segments[:0], c.root(), ball)
	if c.accumulate {
		if len(s.segments) == 0 {
			return false
		}
		p.coverStroke(points, finest, shape, s)
		return out.reached()
	}
	divided := c.filled && slices.ContainsFunc(s.segments, func(k int32) bool { return c.segments[k].mayCross(ball, shape) })
	within := c.filled && !divided && c.inside(pointOf(points, 0), shape)
	if !within {
		if len(s.segments) == 0 {
			return false
		}
		p.coverPasses(points, ball, finest, shape, s)
	}
	for i := range out.n {
		if point := pointOf(points, i); within || divided && c.inside(point, shape) {
			out.set(i, p.insideInfluence(point, finest, shape))
		}
		out.radial[i] *= p.effect.opacity
	}
	return out.reached()
}

func pointOf(p shapes.Points, i int) terrain.Vec {
	return terrain.Vec{X: p.X[i], Y: p.Y[i], Z: p.Z[i]}
}

// influence is one point's coverage, before opacity.
type influence struct{ radial, mask, height float64 }

func (c *coverage) set(i int, at influence) {
	c.radial[i], c.mask[i], c.height[i] = at.radial, at.mask, at.height
}

func (p *Primitive) insideInfluence(point terrain.Vec, finest float64, shape *terrain.Shape) influence {
	c := p.curve
	if c.even && p.mask == nil {
		return influence{c.vertices[0].strength, 1, c.vertices[0].height}
	}
	nearest := c.nearestPass(point, shape)
	l := c.localAt(nearest.segment, nearest.along)
	return influence{l.strength, p.maskAt(nearest.segment, nearest.along, 0, l.width, finest), l.height}
}

// coverPasses gives each point the pass with the greatest influence, and of equal ones the nearest.
func (p *Primitive) coverPasses(points shapes.Points, ball terrain.Ball, finest float64, shape *terrain.Shape, s *Scratch) {
	c, out := p.curve, &s.coverage
	var nearest [batch.BlockSize]float64
	for i := range out.n {
		out.set(i, influence{})
		nearest[i] = math.Inf(1)
	}
	for _, index := range s.segments {
		k := int(index)
		if !c.findPasses(k, points, ball, shape, s) {
			continue
		}
		for _, i := range s.passed {
			along, across := s.along[i], s.across[i]
			by, l := c.passOn(k, along, across, pointOf(points, i), shape), c.localAt(k, along)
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
			if gain := float64(radial*mask) - out.weight(i); gain > tie || gain >= -tie && by.distance < nearest[i] {
				out.set(i, influence{radial, mask, l.height})
				nearest[i] = by.distance
			}
		}
	}
}

// findPasses lists in s.passed the points for which a segment is a pass, and tracks them in s.along and s.across.
// Past its end, the next segment speaks for the vertex; before its start, this one does if the curve turns there.
func (c *curve) findPasses(k int, points shapes.Points, ball terrain.Ball, shape *terrain.Shape, s *Scratch) bool {
	own, previous := &c.segments[k], &c.segments[(k+len(c.segments)-1)%len(c.segments)]
	first, last := k == 0 && !c.closed, k == len(c.segments)-1 && !c.closed
	along, _, spread := own.trackBall(ball, shape)
	if !last && along-spread > own.length {
		return false
	}
	cornered := !first && along-spread < 0 // some points may lie round the corner
	if cornered {
		before, _, spread := previous.trackBall(ball, shape)
		cornered = before+spread > previous.length
	}
	if !first && !cornered && along+spread < 0 {
		return false
	}
	if cornered {
		previous.tracks(points, &s.before, &s.across)
	}
	own.tracks(points, &s.along, &s.across)
	s.passed = s.passed[:0]
	for i, along := range s.along[:len(points.X)] {
		if (along <= own.length || last) && (along >= 0 || first || cornered && s.before[i] > previous.length) {
			s.passed = append(s.passed, i)
		}
	}
	return len(s.passed) > 0
}
