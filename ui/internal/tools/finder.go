package tools

import (
	"cmp"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/gizmo"
	"example.com/planetview/ui/internal/widget"
)

// finder finds the brushes at a place. It keeps their bounds, since brushes never change and most outlive an edit.
type finder struct {
	revision uint64
	shape    *terrain.Shape
	list     []*brushes.Brush // those that can be picked
	balls    []terrain.Ball   // beside list
	bounds   map[*brushes.Brush]terrain.Ball

	asked terrain.Ball // the last question, and its answer
	found []*brushes.Brush
}

func (f *finder) update(e *editor.Editor) {
	if f.revision == e.Doc.Revision() && f.shape == e.Shape() {
		return
	}
	all := e.Planet().Brushes()
	if f.shape == nil || !f.shape.Equal(e.Shape()) || len(f.bounds) > 2*len(all)+100 {
		f.bounds = make(map[*brushes.Brush]terrain.Ball, len(all))
	}
	*f = finder{revision: e.Doc.Revision(), shape: e.Shape(), list: f.list[:0], balls: f.balls[:0], bounds: f.bounds}
	for _, b := range all {
		if !b.Enabled || b.Locked {
			continue
		}
		ball, ok := f.bounds[b]
		if !ok {
			ball = brush.Bounds(b, f.shape)
			f.bounds[b] = ball
		}
		f.list, f.balls = append(f.list, b), append(f.balls, ball)
	}
}

// size is about how far a brush that was found reaches from its middle line.
func (f *finder) size(b *brushes.Brush) float64 {
	if b.Filled {
		return f.bounds[b].Radius
	}
	return b.Radius
}

// at lists the brushes under the pointer: the smallest first, and of equals the latest. A brush that is thin on the
// screen is found from a few pixels away.
func (f *finder) at(e *editor.Editor, p editor.Pointer) []*brushes.Brush {
	const mostTried = 24
	if e.Doc == nil || !p.OnGround {
		return nil
	}
	f.update(e)
	near := terrain.Ball{Center: p.Point, Radius: e.PixelSize(p.Distance) * float64(widget.Px(gizmo.Reach/2))}
	if near == f.asked {
		return f.found
	}
	var candidates []*brushes.Brush
	for i, ball := range slices.Backward(f.balls) {
		if ball.Touches(near) {
			candidates = append(candidates, f.list[i])
		}
	}
	slices.SortStableFunc(candidates, func(a, b *brushes.Brush) int { return cmp.Compare(f.size(a), f.size(b)) })
	f.asked, f.found = near, nil
	for _, b := range candidates {
		reach := *b
		reach.Mask, reach.Opacity, reach.EndFalloff, reach.Border = nil, 1, 0, max(b.Border, near.Radius-b.Radius)
		if brush.Influence(&reach, f.shape, []terrain.Vec{p.Point})[0] > 0 {
			if f.found = append(f.found, b); len(f.found) == mostTried {
				break
			}
		}
	}
	return f.found
}

// anchors lists the brushes that can be picked, and the point that stands for each.
func (f *finder) anchors(e *editor.Editor) (list []*brushes.Brush, points []terrain.Vec) {
	f.update(e)
	for _, b := range f.list {
		points = append(points, brushinfo.Anchor(f.shape, b))
	}
	return f.list, points
}
