package raster

import (
	"encoding/binary"
	"image"
	"image/color"
)

// fromStdImage converts what the standard library decodes. It reads the stored bytes, since Color.RGBA multiplies by
// alpha. grey says that red, green and blue are known to be equal.
func fromStdImage(h header, decoded image.Image, grey bool) *Image {
	withAlpha := []int{0, 1, 2, 3}
	if grey {
		withAlpha = []int{0, 3}
	}
	switch p := decoded.(type) {
	case *image.Gray:
		return fromPixels(h, p.Pix, p.Stride, 1, 1, []int{0})
	case *image.Gray16:
		return fromPixels(h, p.Pix, p.Stride, 2, 1, []int{0})
	case *image.RGBA: // always opaque
		return fromPixels(h, p.Pix, p.Stride, 1, 4, []int{0, 1, 2})
	case *image.RGBA64:
		return fromPixels(h, p.Pix, p.Stride, 2, 4, []int{0, 1, 2})
	case *image.NRGBA:
		return fromPixels(h, p.Pix, p.Stride, 1, 4, withAlpha)
	case *image.NRGBA64:
		return fromPixels(h, p.Pix, p.Stride, 2, 4, withAlpha)
	case *image.YCbCr:
		return fromColors(h, 3, func(x, y int) color.NRGBA {
			c := p.YCbCrAt(x, y)
			r, g, b := color.YCbCrToRGB(c.Y, c.Cb, c.Cr)
			return color.NRGBA{R: r, G: g, B: b}
		})
	}
	return fromColors(h, 4, func(x, y int) color.NRGBA { // a palette, whose entries are opaque or NRGBA already
		c, _ := color.NRGBAModel.Convert(decoded.At(x, y)).(color.NRGBA)
		return c
	})
}

func fromColors(h header, channels int, at func(x, y int) color.NRGBA) *Image {
	img := newImage(h, channels)
	for y := range h.height {
		for x := range h.width {
			c := at(x, y)
			rgba := [...]uint8{c.R, c.G, c.B, c.A}
			for k, plane := range img.planes {
				plane[y*h.width+x] = float32(rgba[k]) / 255
			}
		}
	}
	return img
}

// fromPixels takes the wanted samples of interleaved, big-endian, unsigned pixels.
func fromPixels(h header, pixels []byte, stride, sampleBytes, samples int, wanted []int) *Image {
	img := newImage(h, len(wanted))
	step := sampleBytes * samples
	for c, sample := range wanted {
		for y := range h.height {
			row, out := pixels[y*stride+sample*sampleBytes:], img.planes[c][y*h.width:(y+1)*h.width]
			for x := range out {
				if sampleBytes == 1 {
					out[x] = float32(row[x*step]) / 255
				} else {
					out[x] = float32(binary.BigEndian.Uint16(row[x*step:])) / 65535
				}
			}
		}
	}
	return img
}
