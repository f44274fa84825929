package brushes

import (
	"math"

	"example.com/planetview/internal/exact"
	"example.com/planetview/terrain"
)

// strokeInfluence sums what each segment of an accumulating spline lays down.
//
// While the brush's disc passes over a point, the point takes on the usual influence for its distance from the line,
// easing in as the disc's edge arrives and complete as it leaves. A segment gives the part of that which happens while
// it is drawn. So a straight pass sums to the usual influence however it is cut into segments, a second pass adds as
// much again, and bends and turns leave no crease. Each end of an open stroke adds what a plain spline's end would have
// beyond that.
func (p *Primitive) strokeInfluence(point terrain.Vec, near []int32, finest float64, shape *terrain.Shape) influence {
	c, e := p.curve, &p.effect
	var radial, masked, heights, laidDown float64
	for _, index := range near {
		k := int(index)
		s := &c.segments[k]
		along, across := s.track(point)
		if math.Abs(across) > c.widest || along < -c.widest || along > s.length+c.widest {
			continue
		}
		l := c.localAt(k, along)
		reach := e.reach(l.width)
		usual := e.falloff(math.Abs(across), l.width)
		if usual == 0 {
			continue
		}
		chord := 2 * math.Sqrt(max((reach-across)*(reach+across), 1e-18))
		fromStart, fromEnd := exact.Smooth(0.5+along/chord), exact.Smooth(0.5+(along-s.length)/chord)
		laid := float64(usual * (fromStart - fromEnd))
		atVertex := func(v int) float64 { return e.falloff(shape.Distance(c.vertices[v].point, point), l.width) }
		if k == 0 && !c.closed {
			laid += roundedEnd(along < 0, usual, atVertex(k)) - float64(usual*fromStart)
		}
		if dwell := c.vertices[k].dwell; dwell > 0 {
			laid += float64(dwell * atVertex(k))
		}
		if k == len(c.segments)-1 && !c.closed {
			dab := atVertex(k + 1)
			laid += roundedEnd(along > s.length, usual, dab) - float64(usual*(1-fromEnd)) + float64(c.vertices[k+1].dwell*dab)
		}
		if laid = float64(laid * l.strength); laid == 0 {
			continue
		}
		radial += laid
		masked += float64(laid * p.maskAt(k, along, across, l.width, finest))
		heights += float64(math.Abs(laid) * l.height)
		laidDown += math.Abs(laid)
	}
	if radial < 1e-12 { // what is left when the ends' terms cancel
		return influence{}
	}
	return influence{radial, exact.Clamp(masked/radial, 0, 1), heights / laidDown}
}

// roundedEnd is a plain spline's influence near its end.
func roundedEnd(beyond bool, beside, atEnd float64) float64 {
	if beyond {
		return atEnd
	}
	return beside
}

// grownFrom returns balls round the only segments in which a stroke differs from its earlier self, if that is all
// that has changed. Sculpting then rebuilds the ground at the cursor and not the whole stroke.
func (p *Primitive) grownFrom(old *Primitive) (changed []terrain.Ball, ok bool) {
	a, b := old.curve, p.curve
	if a == nil || b == nil || p.effect != old.effect || p.order != old.order || p.at != old.at || a.curveStyle != b.curveStyle ||
		!a.accumulate || a.closed || a.endFalloff > 0 || a.widest != b.widest || p.bake != nil || !p.mask.equal(old.mask) {
		return nil, false
	}
	same := 0
	for same < min(len(a.vertices), len(b.vertices)) && a.vertices[same] == b.vertices[same] {
		same++
	}
	for _, c := range []*curve{a, b} {
		for _, s := range c.segments[max(same-2, 0):] {
			changed = append(changed, s.ball(c.widest))
		}
	}
	return changed, true
}

func (m *mask) equal(o *mask) bool { return m == o || m != nil && o != nil && *m == *o }
