package raster

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"slices"
)

func init() {
	register(&Format{Name: "TGA", Extensions: []string{".tga"}, readOrder: 3, detect: detectTGA, open: openTGA})
}

const (
	tgaHeaderSize = 18
	tgaFooter     = "TRUEVISION-XFILE.\x00"
	tgaLongestRun = 128

	tgaMapped    = 1
	tgaTrueColor = 2
	tgaGrey      = 3
	tgaRunLength = 8 // added to the three above
)

// tgaHeader is the first 18 bytes of the file.
type tgaHeader struct {
	IDLength, HasMap, Type uint8
	MapFirst, MapLength    uint16
	MapBits                uint8
	_, _, Width, Height    uint16
	PixelBits, Descriptor  uint8
}

func (t *tgaHeader) kind() uint8        { return t.Type &^ tgaRunLength }
func (t *tgaHeader) pixelBytes() int    { return (int(t.PixelBits) + 7) / 8 }
func (t *tgaHeader) hasAlphaBits() bool { return t.Descriptor&0x0f != 0 }

func (t *tgaHeader) valid() bool {
	isColor := func(bits uint8) bool { return bits == 15 || bits == 16 || bits == 24 || bits == 32 }
	switch t.kind() {
	case tgaMapped:
		return t.HasMap == 1 && isColor(t.MapBits) && (t.PixelBits == 8 || t.PixelBits == 16)
	case tgaTrueColor:
		return t.HasMap <= 1 && isColor(t.PixelBits)
	case tgaGrey:
		return t.HasMap <= 1 && (t.PixelBits == 8 || t.PixelBits == 16)
	}
	return false
}

// detectTGA falls back on the header's validity, because the format's only signature is in an optional footer.
func detectTGA(in *input) confidence {
	var tail [len(tgaFooter)]byte
	if n, _ := in.file.ReadAt(tail[:], in.file.Size()-int64(len(tail))); string(tail[:n]) == tgaFooter {
		return footerSignature
	}
	var t tgaHeader
	_, err := binary.Decode([]byte(in.head), binary.LittleEndian, &t)
	return matchIf(err == nil && t.valid(), plausibleHeader)
}

func openTGA(in *input) (*decoder, error) {
	file := in.file
	var t tgaHeader
	if err := binary.Read(sectionFrom(file, 0), binary.LittleEndian, &t); err != nil || !t.valid() {
		return nil, damaged("TGA", "its header names no known type and depth")
	}
	const rightFirst, topFirst, interleaved = 0x10, 0x20, 0xc0
	if t.Descriptor&interleaved != 0 {
		return nil, unsupported("TGA with interleaved rows", "save it again, or as a PNG")
	}
	h := header{width: int(t.Width), height: int(t.Height), bits: 8, unsigned: true}
	channels := 4 // at most
	if t.kind() == tgaGrey && !t.hasAlphaBits() {
		h.bits, channels = int(t.PixelBits), 1
	}
	pixelsPerByte := 1 / float64(t.pixelBytes())
	if t.Type&tgaRunLength != 0 {
		pixelsPerByte = tgaLongestRun / float64(t.pixelBytes()+1)
	}
	if err := checkClaimedSize(h, file.Size(), pixelsPerByte); err != nil {
		return nil, err
	}
	decode := func() (*Image, error) {
		img, err := t.decode(h, bufio.NewReaderSize(sectionFrom(file, tgaHeaderSize+int64(t.IDLength)), 1<<16))
		if err != nil {
			return nil, damaged("TGA", "%w", err)
		}
		return img, nil
	}
	orient := orientation{mirrorRows: t.Descriptor&topFirst == 0, mirrorColumns: t.Descriptor&rightFirst != 0}
	return oriented(&decoder{header: h, pixelBytes: planeBytes(channels), decode: decode}, orient), nil
}

func (t *tgaHeader) decode(h header, r *bufio.Reader) (*Image, error) {
	channels, color, err := t.readColors(r)
	if err != nil {
		return nil, err
	}
	img := newImage(h, channels)
	buffer := make([]byte, tgaLongestRun*t.pixelBytes())
	for done, total := 0, h.width*h.height; done < total; {
		count, step := min(tgaLongestRun, total-done), t.pixelBytes()
		if t.Type&tgaRunLength != 0 { // a packet may run on into the next row
			packet, err := r.ReadByte()
			if err != nil {
				return nil, io.ErrUnexpectedEOF
			}
			count = min(int(packet&0x7f)+1, total-done)
			if packet&0x80 != 0 {
				step = 0
			}
		}
		if _, err := io.ReadFull(r, buffer[:(count-1)*step+t.pixelBytes()]); err != nil {
			return nil, io.ErrUnexpectedEOF
		}
		for i := range count {
			values, ok := color(buffer[i*step:])
			if !ok {
				return nil, errors.New("a pixel names a colour that is not in its map")
			}
			for c, plane := range img.planes {
				plane[done+i] = values[c]
			}
		}
		done += count
	}
	// Programs leave the count of alpha bits at 0 both for real alpha and for padding. Padding is all zero.
	if channels == 4 && !t.hasAlphaBits() && slices.Max(img.planes[3]) == 0 {
		img.planes = img.planes[:3]
	}
	return img, nil
}

// readColors reads the colour map, and returns how many channels a pixel has and how to find their values.
func (t *tgaHeader) readColors(r io.Reader) (channels int, color func(pixel []byte) ([4]float32, bool), err error) {
	entryBytes := (int(t.MapBits) + 7) / 8
	entries := make([]byte, int(t.HasMap)*int(t.MapLength)*entryBytes)
	if _, err := io.ReadFull(r, entries); err != nil {
		return 0, nil, io.ErrUnexpectedEOF
	}
	whole := sampleType{kind: unsignedSample, bits: int(t.PixelBits), order: binary.LittleEndian}
	switch {
	case t.kind() == tgaTrueColor:
		return t.colorChannels(t.PixelBits), func(p []byte) ([4]float32, bool) { return tgaColor(p, t.PixelBits), true }, nil
	case t.kind() == tgaMapped:
		return t.colorChannels(t.MapBits), func(p []byte) ([4]float32, bool) {
			i := int(whole.code(p, 0)) - int(t.MapFirst)
			if i < 0 || i >= int(t.MapLength) {
				return [4]float32{}, false
			}
			return tgaColor(entries[i*entryBytes:], t.MapBits), true
		}, nil
	case t.PixelBits == 16 && t.hasAlphaBits():
		return 2, func(p []byte) ([4]float32, bool) { return [4]float32{float32(p[0]) / 255, float32(p[1]) / 255}, true }, nil
	}
	return 1, func(p []byte) ([4]float32, bool) { return [4]float32{whole.value(float64(whole.code(p, 0)))}, true }, nil
}

func (t *tgaHeader) colorChannels(bits uint8) int {
	if bits == 32 || bits == 16 && t.hasAlphaBits() {
		return 4
	}
	return 3
}

// tgaColor returns red, green, blue and alpha; the file has blue first.
func tgaColor(p []byte, bits uint8) [4]float32 {
	if bits <= 16 {
		v := binary.LittleEndian.Uint16(p)
		return [4]float32{float32(v>>10&31) / 31, float32(v>>5&31) / 31, float32(v&31) / 31, float32(v >> 15)}
	}
	return [4]float32{float32(p[2]) / 255, float32(p[1]) / 255, float32(p[0]) / 255, float32(p[bits/8-1]) / 255}
}
