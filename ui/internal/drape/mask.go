package drape

import (
	"image"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/widget"
)

// maskLook is all that the picture of a stamp's influence depends on.
type maskLook struct {
	mask                           *field.Field
	inner, border, rotation, scale float64
	falloff                        string
	flip                           bool
}

// square returns a grid of points over a frame, top row to the north, whose outer ones lie at a reach from its middle.
func square(f *terrain.Frame, reach float64, side int) []terrain.Vec {
	points := make([]terrain.Vec, 0, side*side)
	offset := func(i int) float64 { return reach * (2*float64(i)/float64(side-1) - 1) }
	for y := range side {
		for x := range side {
			points = append(points, f.At(offset(x), -offset(y)))
		}
	}
	return points
}

func mask(e *editor.Editor, b *brushes.Brush, f *terrain.Frame, radius float64, c widget.Color) {
	const texels, quads = 128, 24
	reach := radius + b.Border
	look := maskLook{b.Mask, b.InnerRatio, b.Border / b.Radius, b.TextureRotation, b.TextureScale, b.Falloff, b.TextureFlip}
	texture := widget.Picture(look, func() *image.NRGBA {
		opaque := *b
		opaque.Opacity = 1
		picture := image.NewNRGBA(image.Rect(0, 0, texels, texels))
		for i, w := range brush.Influence(&opaque, e.Shape(), square(f, reach, texels)) {
			copy(picture.Pix[4*i:], []byte{255, 255, 255, uint8(255 * min(w, 1))})
		}
		return picture
	})
	// A selected brush has shaped the ground already, and should not hide it.
	tint := c.Alpha(0.75)
	if e.IsSelected(b.Serial) {
		tint = c.Alpha(0.22)
	}
	sights, list := e.Sights(square(f, reach, quads+1)), imgui.WindowDrawList()
	uv := func(x, y int) imgui.Vec2 { return imgui.Vec2{X: float32(x) / quads, Y: float32(y) / quads} }
	for y := range quads {
		for x := range quads {
			i := y*(quads+1) + x
			p, q, r, s := sights[i], sights[i+1], sights[i+quads+2], sights[i+quads+1]
			if p.Seen && q.Seen && r.Seen && s.Seen && clockwise(p.At, q.At, r.At) {
				list.AddImageQuadV(texture, p.At, q.At, r.At, s.At, uv(x, y), uv(x+1, y), uv(x+1, y+1), uv(x, y+1), tint.Packed())
			}
		}
	}
}

// clockwise is false for ground that faces away.
func clockwise(a, b, c imgui.Vec2) bool { return (b.X-a.X)*(c.Y-a.Y) > (b.Y-a.Y)*(c.X-a.X) }
