package raster

import (
	"bytes"
	"io"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// BandRows is how many rows a Writer takes at a time. The last band may have fewer.
const BandRows = 16

// Layout describes an image to write. Its pixels are interleaved, little-endian samples.
type Layout struct {
	Width, Height int
	Channels      int
	Bits          int // 8 and 16 are unsigned; 32 is float
}

// RowBytes returns the size of one row of pixels.
func (l Layout) RowBytes() int { return l.Width * l.Channels * l.Bits / 8 }

// Writer streams an image to a file in bands, which can be compressed on many cores at once.
type Writer interface {
	// Pack compresses a band, and may change or keep pixels. It is safe for concurrent use.
	Pack(pixels []byte) Band
	// Append takes the bands in order, from the top.
	Append(b Band) error
	// Finish follows the last band.
	Finish() error
}

// Band is a packed band.
type Band struct {
	packed   []byte
	filtered []byte // what was compressed, where the format keeps a checksum of it all
}

// NewRawWriter writes the pixels alone.
func NewRawWriter(w io.Writer) Writer { return rawWriter{w} }

type rawWriter struct{ w io.Writer }

func (rawWriter) Pack(pixels []byte) Band { return Band{packed: pixels} }
func (rawWriter) Finish() error           { return nil }

func (r rawWriter) Append(b Band) error {
	_, err := r.w.Write(b.packed)
	return err
}

// deflateLevel favours speed: heights are noisy in their low bits, and higher levels gain little on them.
const deflateLevel = 3

var zlibWriters = sync.Pool{New: func() any {
	w, _ := zlib.NewWriterLevel(nil, deflateLevel)
	return w
}}

// deflate returns data as one whole zlib stream. Writing to memory cannot fail.
func deflate(data []byte) []byte {
	var packed bytes.Buffer
	w, _ := zlibWriters.Get().(*zlib.Writer)
	defer zlibWriters.Put(w)
	w.Reset(&packed)
	_, _ = w.Write(data)
	_ = w.Close()
	return packed.Bytes()
}
