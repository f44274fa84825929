package raster

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"hash"
	"hash/adler32"
	"hash/crc32"
	"image/png"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/flate"
)

func init() {
	register(&Format{
		Name: "PNG", Extensions: []string{".png"}, readOrder: 1, writeOrder: 1,
		detect:   func(in *input) confidence { return matchIf(strings.HasPrefix(in.head, pngSignature), certain) },
		open:     openPNG,
		encoders: []Encoder{{Extension: ".png", Label: "PNG, 16 bits", HeightBits: 16, New: newPNGWriter}},
	})
}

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

func openPNG(in *input) (*decoder, error) {
	file := in.file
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
	if err := checkClaimedSize(h, file.Size(), deflateRatio*8/float64(max(h.bits*max(samples, 1), 1))); err != nil {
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
		decoded, err := png.Decode(bufio.NewReaderSize(sectionFrom(file, 0), 1<<16))
		if err != nil {
			return nil, damaged("PNG", "%w", err)
		}
		return fromStdImage(h, decoded, colorType == pngGrey || colorType == pngGreyAlpha), nil
	}}, nil
}

// pngWriter joins bands that were deflated apart into one zlib stream, each flushed to a whole byte.
type pngWriter struct {
	Layout
	w   io.Writer
	sum hash.Hash32
}

// newPNGWriter writes grey, RGB or RGBA of 8 or 16 bits, with no gamma or colour profile.
func newPNGWriter(w io.WriteSeeker, l Layout, _ Georeference) (Writer, error) {
	p := &pngWriter{Layout: l, w: w, sum: adler32.New()}
	head := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(l.Width)), uint32(l.Height))
	head = append(head, byte(l.Bits), map[int]byte{1: pngGrey, 3: pngRGB, 4: pngRGBA}[l.Channels], 0, 0, 0)
	if _, err := io.WriteString(w, pngSignature); err != nil {
		return nil, err
	}
	if err := p.chunk("IHDR", head); err != nil {
		return nil, err
	}
	const zlibHeader = "\x78\x5e"
	return p, p.chunk("IDAT", []byte(zlibHeader))
}

func (p *pngWriter) chunk(name string, data []byte) error {
	chunk := binary.BigEndian.AppendUint32(make([]byte, 0, len(data)+12), uint32(len(data)))
	chunk = append(append(chunk, name...), data...)
	_, err := p.w.Write(binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:])))
	return err
}

var flateWriters = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, deflateLevel)
	return w
}}

// Compress applies PNG's Up filter, or the Sub filter on a band's first row so that bands are independent, and
// deflates.
func (p *pngWriter) Compress(pixels []byte) Band {
	const fromLeft, fromAbove = 1, 2
	if p.Bits == 16 {
		for i := 0; i < len(pixels); i += 2 {
			pixels[i], pixels[i+1] = pixels[i+1], pixels[i]
		}
	}
	filtered := make([]byte, 0, len(pixels)+BandRows)
	filter, predicted := byte(fromLeft), append(make([]byte, p.Channels*p.Bits/8), pixels[:p.RowBytes()]...)
	for row := range slices.Chunk(pixels, p.RowBytes()) {
		filtered = append(filtered, filter)
		for i, v := range row {
			filtered = append(filtered, v-predicted[i])
		}
		filter, predicted = fromAbove, row
	}
	var compressed bytes.Buffer
	w, _ := flateWriters.Get().(*flate.Writer)
	defer flateWriters.Put(w)
	w.Reset(&compressed)
	_, _ = w.Write(filtered) // to memory, which cannot fail
	_ = w.Flush()
	return Band{compressed: compressed.Bytes(), filtered: filtered}
}

func (p *pngWriter) Append(b Band) error {
	p.sum.Write(b.filtered)
	return p.chunk("IDAT", b.compressed)
}

func (p *pngWriter) Finish() error {
	const emptyLastBlock = "\x03\x00"
	if err := p.chunk("IDAT", p.sum.Sum([]byte(emptyLastBlock))); err != nil {
		return err
	}
	return p.chunk("IEND", nil)
}
