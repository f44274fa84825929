//go:build cgo

package render

import (
	"image"
	"image/color"
	"testing"

	"example.com/planetview/internal/testing/xtest"
)

func TestUIIsClippedAndBlended(t *testing.T) {
	r := newTestRenderer(t)
	var got *image.RGBA
	xtest.Do(func() {
		white := &image.NRGBA{Pix: []byte{255, 255, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
		red := [4]uint8{255, 0, 0, 51}
		r.Begin(160, 120, Color{0, 0, 1, 1})
		r.DrawUI(&UI{Lists: []DrawList{{
			Vertices: []UIVertex{{}, {X: 0, Y: 0, Color: red}, {X: 80, Y: 0, Color: red}, {X: 0, Y: 80, Color: red}},
			Indices:  []uint16{0, 0, 0, 0, 1, 2},
			Commands: []DrawCommand{
				{Texture: r.NewTexture(white), Clip: [4]float32{0, 0, 20, 10}, FirstIndex: 3, Count: 3, BaseVertex: 1},
			},
		}}})
		got = r.ReadPixels(image.Rect(0, 0, 40, 40))
	})
	blended, background := color.RGBA{51, 0, 204, 255}, color.RGBA{0, 0, 255, 255}
	for at, want := range map[image.Point]color.RGBA{{19, 9}: blended, {20, 9}: background, {19, 10}: background} {
		if c := got.RGBAAt(at.X, at.Y); c != want {
			t.Errorf("pixel %v is %v, want %v", at, c, want)
		}
	}
}
