package tools

import (
	"cmp"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/brushinfo"
	"example.com/planetview/ui/internal/gizmo"
	"example.com/planetview/ui/internal/screen"
	"example.com/planetview/ui/internal/session"
	"example.com/planetview/ui/internal/viewport"
)

// brushPicker hit-tests the current planet's brushes. It caches their bounding spheres by pointer, because brushes are
// immutable and most survive an edit.
type brushPicker struct {
	session *session.Session
	view    *viewport.Viewport

	revision uint64
	shape    *terrain.Shape
	pickable []*brushes.Brush // enabled and unlocked
	balls    []terrain.Ball   // parallel to pickable
	bounds   map[*brushes.Brush]terrain.Ball

	lastQuery terrain.Ball
	lastHits  []*brushes.Brush
}

// update rebuilds the lists if the document or the planet has changed.
func (k *brushPicker) update() {
	revision, shape := k.session.Doc.Revision(), k.session.Shape()
	if k.revision == revision && k.shape == shape {
		return
	}
	all := k.session.Planet().Brushes()
	if k.shape == nil || !k.shape.Equal(shape) || len(k.bounds) > 2*len(all)+100 {
		k.bounds = make(map[*brushes.Brush]terrain.Ball, len(all))
	}
	k.revision, k.shape, k.pickable, k.balls = revision, shape, k.pickable[:0], k.balls[:0]
	k.lastQuery, k.lastHits = terrain.Ball{}, nil
	for _, b := range all {
		if !b.Enabled || b.Locked {
			continue
		}
		ball, ok := k.bounds[b]
		if !ok {
			ball = brush.Bounds(b, shape)
			k.bounds[b] = ball
		}
		k.pickable, k.balls = append(k.pickable, b), append(k.balls, ball)
	}
}

// size returns a picked brush's radius in metres; for a filled spline, that of its bounding sphere.
func (k *brushPicker) size(b *brushes.Brush) float64 {
	if b.Filled {
		return k.bounds[b].Radius
	}
	return b.Radius
}

// pick lists the brushes at a hit, smallest first, and among equals the last applied first. A brush that is thin on
// screen is widened to a few pixels.
func (k *brushPicker) pick(hit viewport.Hit) []*brushes.Brush {
	const maxHits = 24
	if k.session.Doc == nil || !hit.OnGround {
		return nil
	}
	k.update()
	query := terrain.Ball{Center: hit.Point, Radius: k.view.PixelSize(hit.Distance) * float64(k.view.Scale.Px(gizmo.GrabRadius/2))}
	if query == k.lastQuery {
		return k.lastHits
	}
	var candidates []*brushes.Brush
	for i, ball := range slices.Backward(k.balls) {
		if ball.Touches(query) {
			candidates = append(candidates, k.pickable[i])
		}
	}
	slices.SortStableFunc(candidates, func(a, b *brushes.Brush) int { return cmp.Compare(k.size(a), k.size(b)) })
	k.lastQuery, k.lastHits = query, nil
	for _, b := range candidates {
		if k.hits(b, query) {
			if k.lastHits = append(k.lastHits, b); len(k.lastHits) == maxHits {
				break
			}
		}
	}
	return k.lastHits
}

func (k *brushPicker) hits(b *brushes.Brush, query terrain.Ball) bool {
	if b.At == nil {
		return k.session.Sketch(b).Hits(query)
	}
	footprint := *b
	footprint.Mask, footprint.Opacity, footprint.Border = nil, 1, max(b.Border, query.Radius-b.Radius)
	return brush.Influence(&footprint, k.shape, []terrain.Vec{query.Center})[0] > 0
}

// pickRect lists the brushes whose anchors are visible within a rectangle of the screen.
func (k *brushPicker) pickRect(r screen.Rect) (hits []*brushes.Brush) {
	k.update()
	anchors := make([]terrain.Vec, len(k.pickable))
	for i, b := range k.pickable {
		anchors[i] = brushinfo.Anchor(k.shape, b)
	}
	for i, p := range k.view.Drape(anchors) {
		if p.Visible && r.Contains(p.Pixel) {
			hits = append(hits, k.pickable[i])
		}
	}
	return hits
}
