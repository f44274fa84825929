package conditionview

import (
	"context"
	"encoding/json"
	"math"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/render"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/camera"
	"example.com/planetview/ui/internal/screen"
)

// tintKey is all that a tint depends on.
type tintKey struct {
	snapshot *ground.Snapshot
	camera   camera.Camera
	rect     screen.Rect
	where    string
	beneath  *brushes.Brush
}

// tintColor is a magenta, which no ground has.
var tintColor = render.Color{1, 0.1, 0.75, 0.55}

// Tint returns what the frame shows, or nil. The last tint stays while the next is made in the background.
func (v *View) Tint() *render.Tint {
	if v.shown == nil {
		v.tint.CancelIf(func(tintKey) bool { return true })
		v.tint.Key, v.tint.Value = tintKey{}, nil
		return nil
	}
	subject, snapshot := *v.shown, v.Session.Snapshot()
	where, _ := json.Marshal(subject.Where) // checked numbers always encode
	key := tintKey{snapshot, v.Viewport.Camera, v.Viewport.Rect, string(where), subject.Beneath}
	v.tint.Want(v.Tasks, key, func() func(context.Context) *render.Tint {
		t := v.layOut()
		return func(ctx context.Context) *render.Tint {
			fill(ctx, t, snapshot, subject)
			return t
		}
	})
	return v.tint.Value
}

// layOut returns an empty tint that is finest where the view is aimed, or if that is far off, on the ground before it.
func (v *View) layOut() *render.Tint {
	const size = 384
	shape, view := v.Session.Shape(), v.Viewport
	middle, height := shape.Drop(view.Camera.Eye)
	distance := math.Abs(height - v.Session.Height(middle))
	lower := view.Rect.Center()
	lower.Y += (view.Rect.Max.Y - lower.Y) / 2
	if hit := view.Pick(lower); hit.OnGround {
		if centre := view.PickCenter(); centre.OnGround && centre.Distance < 1.6*hit.Distance {
			hit = centre
		}
		middle, distance = hit.Point, hit.Distance
	}
	core := min(max(0.35*distance, 10), shape.Radius())
	return &render.Tint{
		Planet: v.Session.Ground(), Frame: shape.FrameAt(middle), Core: core, Extent: 24 * core, Color: tintColor,
		Size: size, Coverage: make([]uint8, size*size),
	}
}

// fill evaluates a tint's texels, a tile at a time on the level that suits their spacing. Outside a brush they are fainter.
func fill(ctx context.Context, t *render.Tint, s *ground.Snapshot, subject Subject) {
	const side, outside = 8, 0.35
	shape, points := s.Shape(), make([]terrain.Vec, t.Size*t.Size)
	for k := range points {
		tile, within := k/(side*side), k%(side*side)
		points[k], _ = shape.Drop(t.Position(tile%(t.Size/side)*side+within%side, tile/(t.Size/side)*side+within/side))
	}
	var influence []float64
	if subject.Beneath != nil {
		influence = brush.Influence(subject.Beneath, shape, points)
	}
	for first := 0; first < len(points) && ctx.Err() == nil; first += side * side {
		tile := points[first:][:side*side]
		level := shapes.LevelFor(shape, tile[0].Sub(tile[side+1]).Len())
		factors, err := s.Factors(subject.Where, subject.Beneath, tile, level)
		if err != nil { // the planet has changed, and the list is about to follow
			return
		}
		x, y := first/(side*side)%(t.Size/side)*side, first/(side*side)/(t.Size/side)*side
		for k, factor := range factors {
			if influence != nil && influence[first+k] == 0 {
				factor *= outside
			}
			t.Coverage[(y+k/side)*t.Size+x+k%side] = uint8(255*factor + 0.5)
		}
	}
}
