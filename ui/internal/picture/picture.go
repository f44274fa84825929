// Package picture shows images that panels make as they run, and shades relief for them.
package picture

import (
	"image"
	"math"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/widget"
)

// Draw stretches an image, which must not change afterwards, over a rectangle of the current window.
func Draw(r widget.Rect, img *image.NRGBA) {
	imgui.WindowDrawList().AddImage(widget.Picture(img, func() *image.NRGBA { return img }), r.Min, r.Max)
}

// Hillshade returns the brightness of ground that rises by these gradients toward the right and the top of a picture,
// lit from the top left as maps are. Level ground gives 1.
func Hillshade(right, top float64) float64 {
	const ambient = 0.3
	const sunRight, sunTop, sunUp = -0.55, 0.55, 0.63
	lit := (sunUp - right*sunRight - top*sunTop) / math.Sqrt(1+right*right+top*top)
	return ambient + (1-ambient)*max(lit, 0)/sunUp
}

// Put stores an opaque pixel, counted row by row, from sRGB channels in 0..1 times a brightness.
func Put(img *image.NRGBA, pixel int, color [3]float64, brightness float64) {
	for c, v := range color {
		img.Pix[4*pixel+c] = uint8(255*max(0, min(v*brightness, 1)) + 0.5)
	}
	img.Pix[4*pixel+3] = 255
}

// Mix returns the colour a share t of the way from a to b.
func Mix(a, b [3]float64, t float64) [3]float64 {
	for c := range a {
		a[c] += (b[c] - a[c]) * t
	}
	return a
}
