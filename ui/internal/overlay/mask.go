package overlay

import (
	"image"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
	"example.com/planetview/ui/internal/screen"
	"example.com/planetview/ui/internal/style"
)

// MaskKey is everything that the image of a stamp's influence depends on.
type MaskKey struct {
	mask                           *field.Field
	inner, border, rotation, scale float64
	falloff                        string
	flip                           bool
}

// grid returns side × side points centred on a frame's origin, row by row from the north, out to ±halfWidth metres.
func grid(f *terrain.Frame, halfWidth float64, side int) []terrain.Vec {
	points := make([]terrain.Vec, 0, side*side)
	offset := func(i int) float64 { return halfWidth * (2*float64(i)/float64(side-1) - 1) }
	for y := range side {
		for x := range side {
			points = append(points, f.At(offset(x), -offset(y)))
		}
	}
	return points
}

// mask drapes an image of a stamp's influence over the ground, as a grid of textured quads.
func (o *Painter) mask(b *brushes.Brush, f *terrain.Frame, radius float64, tint style.Color) {
	const texels, quads = 128, 24 // along a side
	halfWidth := radius + b.Border
	paint := func() *image.NRGBA {
		opaque := *b
		opaque.Opacity, opaque.EdgeNoise = 1, 0 // like the rings, it shows the brush as drawn
		img := image.NewNRGBA(image.Rect(0, 0, texels, texels))
		for i, w := range brush.Influence(&opaque, o.session.Shape(), grid(f, halfWidth, texels)) {
			copy(img.Pix[4*i:], []byte{255, 255, 255, uint8(255 * min(w, 1))})
		}
		return img
	}
	key := MaskKey{b.Mask, b.InnerRatio, b.Border / b.Radius, b.TextureRotation, b.TextureScale, b.Falloff, b.TextureFlip}
	vertices := o.view.Drape(grid(f, halfWidth, quads+1))
	uv := func(x, y int) screen.Point { return screen.Point{X: float32(x) / quads, Y: float32(y) / quads} }
	o.TexturedQuads(key, paint, func(yield func(Quad) bool) {
		for n := range quads * quads {
			x, y := n%quads, n/quads
			i := y*(quads+1) + x
			p, q, r, s := vertices[i], vertices[i+1], vertices[i+quads+2], vertices[i+quads+1]
			quad := Quad{[4]screen.Point{p.Pixel, q.Pixel, r.Pixel, s.Pixel}, [4]screen.Point{uv(x, y), uv(x+1, y), uv(x+1, y+1), uv(x, y+1)}}
			if p.Visible && q.Visible && r.Visible && s.Visible && frontFacing(p.Pixel, q.Pixel, r.Pixel) && !yield(quad) {
				return
			}
		}
	}, tint)
}

// frontFacing reports whether a triangle is clockwise on screen, for back-face culling.
func frontFacing(a, b, c screen.Point) bool { return (b.X-a.X)*(c.Y-a.Y) > (b.Y-a.Y)*(c.X-a.X) }
