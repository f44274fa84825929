// Package bitmap is the pixel arithmetic of the images that panels paint: hill shading and colour mixing.
package bitmap

import (
	"image"
	"math"
)

// Hillshade returns the brightness of ground that has these gradients toward the right and the top of the image, lit
// from the top left (Lambert shading with an ambient term). Level ground gives 1.
func Hillshade(right, top float64) float64 {
	const ambient = 0.3
	const sunRight, sunTop, sunUp = -0.55, 0.55, 0.63
	lit := (sunUp - right*sunRight - top*sunTop) / math.Sqrt(1+right*right+top*top)
	return ambient + (1-ambient)*max(lit, 0)/sunUp
}

// SetPixel stores an opaque pixel, indexed row by row, from sRGB channels in 0..1 multiplied by a brightness.
func SetPixel(img *image.NRGBA, pixel int, color [3]float64, brightness float64) {
	for c, v := range color {
		img.Pix[4*pixel+c] = uint8(255*max(0, min(v*brightness, 1)) + 0.5)
	}
	img.Pix[4*pixel+3] = 255
}

// Lerp interpolates linearly from a, at t = 0, to b, at t = 1.
func Lerp(a, b [3]float64, t float64) [3]float64 {
	for c := range a {
		a[c] += (b[c] - a[c]) * t
	}
	return a
}
