package primitive

import (
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// coverStroke sums what each of s.segments of an accumulating spline lays down.
//
// While the brush's disc passes over a point, the point takes on the usual influence for its distance from the line,
// easing in as the disc's edge arrives and complete as it leaves. A segment gives the part of that which happens while
// it is drawn. So a straight pass sums to the usual influence however it is cut into segments, a second pass adds as
// much again, and bends and turns leave no crease. Each end of an open stroke adds what a plain spline's end would have
// beyond that.
func (p *Primitive) coverStroke(points shapes.Points, finest float64, shape *terrain.Shape, s *Scratch) {
	c, out, sums := p.curve, &s.coverage, &s.stroke
	for _, plane := range [...]*[batch.BlockSize]float64{&sums.InfluenceSum, &sums.HeightSum, &sums.WeightSum, &out.mask} {
		clear(plane[:out.n])
	}
	for _, index := range s.segments {
		k := int(index)
		p.lay(k, points, shape, sums)
		for i := 0; p.mask != nil && i < out.n; i++ {
			if laid := sums.Influence[i]; laid != 0 {
				along := sums.Along[i] + float64(c.segments[k].length*0.5)
				out.mask[i] += float64(laid * p.maskAt(k, along, sums.Across[i], sums.Width[i], finest))
			}
		}
	}
	for i, radial := range sums.InfluenceSum[:out.n] {
		if radial < 1e-12 { // what is left when the ends' terms cancel
			out.radial[i], out.mask[i], out.height[i] = 0, 0, 0
			continue
		}
		mask := 1.0
		if p.mask != nil {
			mask = exact.Clamp(out.mask[i]/radial, 0, 1)
		}
		out.radial[i], out.mask[i], out.height[i] = radial*p.effect.opacity, mask, sums.HeightSum[i]/sums.WeightSum[i]
	}
}

// lay adds one segment to the sums.
func (p *Primitive) lay(k int, points shapes.Points, shape *terrain.Shape, sums *kernel.Stroke) {
	c, e := p.curve, &p.effect
	s, from, to := &c.segments[k], &c.vertices[k], &c.vertices[k+1]
	first, last := k == 0 && !c.closed, k == len(c.segments)-1 && !c.closed
	piece := kernel.Segment{
		Length: s.length, InverseLength: 1 / max(s.length, 1e-200), Width: from.width, WidthDelta: to.width - from.width,
		Strength: from.strength, StrengthDelta: to.strength - from.strength, Height: from.height, HeightDelta: to.height - from.height,
		Before: from.along, After: c.vertices[len(c.segments)].along - from.along,
		Radius: e.radius, InnerRadius: e.innerRatio * e.radius, Border: e.border, Linear: oneIf(e.linear),
		First: oneIf(first), Last: oneIf(last), StartDwell: from.dwell, EndDwell: to.dwell * oneIf(last),
	}
	if c.endFalloff > 0 {
		piece.InverseEndFalloff = 1 / max(c.endFalloff, 1e-200)
	}
	s.frame.Tracks(points, s.east, s.north, sums.Along[:], sums.Across[:])
	if !first && !last && from.dwell == 0 {
		kernel.SweepSegment(len(points.X), sums, &piece)
		return
	}
	// The offsets from an end that does not count may be left as they are.
	if first || from.dwell > 0 {
		start := shapes.NewFrameAt(shape, from.point)
		start.Offsets(points, sums.StartEast[:], sums.StartNorth[:])
	}
	if last {
		end := shapes.NewFrameAt(shape, to.point)
		end.Offsets(points, sums.EndEast[:], sums.EndNorth[:])
	}
	kernel.SweepSegmentWithCaps(len(points.X), sums, &piece)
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
