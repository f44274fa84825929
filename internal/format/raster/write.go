package raster

import (
	"bytes"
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

// Projection names the coordinates of a Georeference.
type Projection int

// The projections. All but Geographic count in metres.
const (
	Local                Projection = iota // a plane that belongs to no globe
	Geographic                             // degrees of longitude and latitude
	AzimuthalEquidistant                   // by distance and bearing from the centre
	Gnomonic                               // a face of a cube round the globe
)

// Georeference places a north-up image on a sphere.
type Georeference struct {
	Projection                      Projection
	Radius                          float64
	CenterLatitude, CenterLongitude float64
	Left, Top                       float64 // the outer corner of the first pixel
	PixelWidth, PixelHeight         float64
}

// Writer streams an image to a file in bands, which can be compressed on many cores at once.
type Writer interface {
	// Compress compresses a band, and may change or keep pixels. It is safe for concurrent use.
	Compress(pixels []byte) Band
	// Append takes the bands in order, from the top.
	Append(b Band) error
	// Finish follows the last band.
	Finish() error
}

// Band is up to BandRows rows, compressed.
type Band struct {
	compressed []byte
	filtered   []byte // what was compressed, where the format keeps a checksum of it all
}

// deflateLevel favours speed: heights are noisy in their low bits, and higher levels gain little on them.
const deflateLevel = 3

var zlibWriters = sync.Pool{New: func() any {
	w, _ := zlib.NewWriterLevel(nil, deflateLevel)
	return w
}}

// deflate returns data as one whole zlib stream. Writing to memory cannot fail.
func deflate(data []byte) []byte {
	var compressed bytes.Buffer
	w, _ := zlibWriters.Get().(*zlib.Writer)
	defer zlibWriters.Put(w)
	w.Reset(&compressed)
	_, _ = w.Write(data)
	_ = w.Close()
	return compressed.Bytes()
}
