package raster

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
)

const (
	pngSignature = "\x89PNG\r\n\x1a\n"
	// deflateRatio is the most bytes that one byte of a deflate stream can give.
	deflateRatio = 1032
)

func openPNG(file *io.SectionReader) (*decoder, error) {
	var head [26]byte
	if _, err := file.ReadAt(head[:], 0); err != nil || string(head[12:16]) != "IHDR" {
		return nil, errors.New("the PNG's header is cut short or damaged")
	}
	h := header{
		width:  int(binary.BigEndian.Uint32(head[16:])),
		height: int(binary.BigEndian.Uint32(head[20:])),
		bits:   int(head[24]),
	}
	const greyType, rgbType, paletteType, greyAlphaType, rgbaType = 0, 2, 3, 4, 6
	colourType := head[25]
	samples := map[byte]int{rgbType: 3, greyAlphaType: 2, rgbaType: 4}[colourType]
	if err := checkClaim(h, file.Size(), deflateRatio*8/float64(max(h.bits*max(samples, 1), 1))); err != nil {
		return nil, err
	}
	if colourType == paletteType {
		h.bits = 8
	}
	return &decoder{header: h, decode: func() (*Image, error) {
		picture, err := png.Decode(bufio.NewReaderSize(from(file, 0), 1<<16))
		if err != nil {
			return nil, fmt.Errorf("the PNG is cut short or damaged: %w", err)
		}
		return fromPicture(h, picture, colourType == greyType || colourType == greyAlphaType), nil
	}}, nil
}

// fromPicture converts what the standard library decodes. It reads the stored bytes, since Color.RGBA multiplies by
// alpha. grey says that red, green and blue are known to be equal.
func fromPicture(h header, picture image.Image, grey bool) *Image {
	withAlpha := []int{0, 1, 2, 3}
	if grey {
		withAlpha = []int{0, 3}
	}
	switch p := picture.(type) {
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
	}
	img := newImage(h, 4)
	for y := range h.height {
		for x := range h.width {
			c, _ := color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA)
			for k, v := range [...]uint8{c.R, c.G, c.B, c.A} {
				img.planes[k][y*h.width+x] = float32(v) / 255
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
