package brush

import (
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
)

func init() { operations[brushes.Flatten] = operation{compile: compileFlatten} }

// flatten gives mix(h, target, w). Its kind says what the target is.
type flatten struct {
	target *effectKind
	height float64 // metres
}

var (
	toHeight = registerFlatten(3, "flatten")          // the height itself
	toPlane  = registerFlatten(4, "flatten to plane") // the true plane that has the height over the stamp's centre
	toPath   = registerFlatten(5, "flatten to path")  // the height above the path's own
)

func registerFlatten(code uint8, name string) *effectKind {
	return registerEffect(effectKind{
		code: code, name: name, writes: batch.Height,
		decode: func(r *serialization.Reader) effect { return flatten{effectKinds[code], r.Finite()} },
	})
}

func compileFlatten(b *brushes.Brush) effect {
	switch {
	case b.FlattenToPath && slices.ContainsFunc(b.Path, func(p brushes.PathPoint) bool { return p.Height != nil }):
		return flatten{toPath, b.FlattenHeight}
	case b.FlattenPlane:
		return flatten{toPlane, b.FlattenHeight}
	}
	return flatten{toHeight, b.FlattenHeight}
}

func (e flatten) kind() *effectKind              { return e.target }
func (e flatten) encode(w *serialization.Writer) { w.F64(e.height) }

func (e flatten) apply(b *block) {
	heights, valleys, layers := b.heights(), b.batch.Scalar(batch.HiddenSlope), b.batch.Scalar(batch.HiddenEverywhere)
	for i, h := range heights {
		w, target := b.ClampedWeight(i), e.height
		if w == 0 {
			continue
		}
		switch e.target {
		case toPath:
			target = b.Height[i] + e.height
		case toPlane:
			target = b.clamp(e.planeHeight(b, b.batch.Point(b.from+i)))
		}
		heights[i] = b.clamp(exact.Mix(h, target, w))
		// It levels what the posts are too far apart to show, too.
		if len(valleys) > 0 {
			valleys[b.from+i] *= 1 - w
		}
		if len(layers) > 0 {
			layers[b.from+i] *= (1 - w) * (1 - w)
		}
	}
}

// planeHeight returns the height at which the vertical through a point meets the brush's plane. A quarter of the way
// round the world it no longer does, and the height runs off to its limit.
func (e flatten) planeHeight(b *block, point terrain.Vec) float64 {
	frame := &b.primitive.frame
	cosTilt := max(b.shape.Up(point).Dot(frame.Up), 1e-12)
	return (e.height - point.Sub(frame.Origin).Dot(frame.Up)) / cosTilt
}
