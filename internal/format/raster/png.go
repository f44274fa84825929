package raster

import (
	"bufio"
	"encoding/binary"
	"image/png"
	"io"
)

const (
	pngSignature = "\x89PNG\r\n\x1a\n"
	// deflateRatio is the most bytes that one byte of a deflate stream can give.
	deflateRatio = 1032
)

// The colour types.
const (
	pngGrey      = 0
	pngRGB       = 2
	pngPalette   = 3
	pngGreyAlpha = 4
	pngRGBA      = 6
)

func openPNG(file *io.SectionReader) (*decoder, error) {
	var head [26]byte
	if _, err := file.ReadAt(head[:], 0); err != nil || string(head[12:16]) != "IHDR" {
		return nil, damaged("PNG", "it has no header")
	}
	h := header{
		width:    int(binary.BigEndian.Uint32(head[16:])),
		height:   int(binary.BigEndian.Uint32(head[20:])),
		bits:     int(head[24]),
		unsigned: true,
	}
	colorType := head[25]
	samples := map[byte]int{pngRGB: 3, pngGreyAlpha: 2, pngRGBA: 4}[colorType]
	if err := checkClaim(h, file.Size(), deflateRatio*8/float64(max(h.bits*max(samples, 1), 1))); err != nil {
		return nil, err
	}
	if colorType == pngPalette {
		h.bits = 8
	}
	pixelBytes := 4*max(h.bits/8, 1) + planeBytes(4) // image/png holds all but plain grey as four samples
	if colorType == pngGrey {
		pixelBytes = max(h.bits/8, 1) + planeBytes(1)
	}
	return &decoder{header: h, pixelBytes: pixelBytes, decode: func() (*Image, error) {
		picture, err := png.Decode(bufio.NewReaderSize(from(file, 0), 1<<16))
		if err != nil {
			return nil, damaged("PNG", "%w", err)
		}
		return fromPicture(h, picture, colorType == pngGrey || colorType == pngGreyAlpha), nil
	}}, nil
}
