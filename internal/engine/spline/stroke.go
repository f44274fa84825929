package spline

import (
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/coverage"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// coverStroke sums the contributions of s.segments to a freehand stroke, which is a spline with accumulate.
//
// While the brush's disc passes over a point, the point takes on the usual influence for its distance from the line,
// easing in as the disc's edge arrives and complete as it leaves. A segment gives the part of that which happens while
// it is drawn. So a straight pass sums to the usual influence however it is cut into segments, a second pass adds as
// much again, and bends and turns leave no crease. Each end of an open stroke adds what a plain spline's end would have
// beyond that.
func (c *Curve) coverStroke(out *coverage.Coverage, points shapes.Points, finest float64, s *Scratch) {
	sums := &s.stroke
	for _, plane := range [...]*[batch.BlockSize]float64{&sums.InfluenceSum, &sums.HeightSum, &sums.WeightSum, &out.Mask} {
		clear(plane[:out.N])
	}
	for _, index := range s.segments {
		k := int(index)
		c.accumulateSegment(k, points, sums)
		for i := 0; c.mask != nil && i < out.N; i++ {
			if added := sums.Influence[i]; added != 0 {
				along := sums.Along[i] + float64(c.segments[k].length*0.5)
				out.Mask[i] += float64(added * c.maskAt(k, along, sums.Across[i], sums.Width[i], finest))
			}
		}
	}
	for i, radial := range sums.InfluenceSum[:out.N] {
		if radial < 1e-12 { // what is left when the ends' terms cancel
			out.Radial[i], out.Mask[i], out.Height[i] = 0, 0, 0
			continue
		}
		mask := 1.0
		if c.mask != nil {
			mask = exact.Clamp(out.Mask[i]/radial, 0, 1)
		}
		out.Radial[i], out.Mask[i], out.Height[i] = radial*c.falloff.Opacity, mask, sums.HeightSum[i]/sums.WeightSum[i]
	}
}

// accumulateSegment adds one segment to the sums.
func (c *Curve) accumulateSegment(k int, points shapes.Points, sums *kernel.Stroke) {
	f := &c.falloff
	s, from, to := &c.segments[k], &c.vertices[k], &c.vertices[k+1]
	first, last := k == 0 && !c.closed, k == len(c.segments)-1 && !c.closed
	piece := kernel.Segment{
		Length: s.length, InverseLength: 1 / max(s.length, 1e-200), Width: from.Width, WidthDelta: to.Width - from.Width,
		Strength: from.Strength, StrengthDelta: to.Strength - from.Strength, Height: from.Height, HeightDelta: to.Height - from.Height,
		Before: from.Along, After: c.vertices[len(c.segments)].Along - from.Along,
		Radius: f.Radius, InnerRadius: f.InnerRatio * f.Radius, Border: f.Border, Linear: kernel.Flag(f.Linear),
		First: kernel.Flag(first), Last: kernel.Flag(last), StartDwell: from.Dwell, EndDwell: to.Dwell * kernel.Flag(last),
	}
	if c.endFalloff > 0 {
		piece.InverseEndFalloff = 1 / max(c.endFalloff, 1e-200)
	}
	s.frame.Tracks(points, s.east, s.north, sums.Along[:], sums.Across[:])
	if !first && !last && from.Dwell == 0 {
		kernel.SweepSegment(len(points.X), sums, &piece)
		return
	}
	// The offsets from an end that does not count may be left as they are.
	if first || from.Dwell > 0 {
		start := shapes.NewFrameAt(c.shape, from.Point)
		start.Offsets(points, sums.StartEast[:], sums.StartNorth[:])
	}
	if last {
		end := shapes.NewFrameAt(c.shape, to.Point)
		end.Offsets(points, sums.EndEast[:], sums.EndNorth[:])
	}
	kernel.SweepSegmentWithCaps(len(points.X), sums, &piece)
}

// GrownFrom returns spheres round the only segments in which a freehand stroke differs from an earlier version with
// the same falloff and mask. It reports false if the difference is not confined to the stroke's end.
func (c *Curve) GrownFrom(old *Curve) (changed []terrain.Ball, ok bool) {
	if c.style != old.style || !c.accumulate || c.closed || c.endFalloff > 0 || c.maxReach != old.maxReach {
		return nil, false
	}
	same := 0
	for same < min(len(old.vertices), len(c.vertices)) && old.vertices[same] == c.vertices[same] {
		same++
	}
	for _, version := range []*Curve{old, c} {
		for _, s := range version.segments[max(same-2, 0):] {
			changed = append(changed, s.ball(c.maxReach))
		}
	}
	return changed, true
}
