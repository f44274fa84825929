package raster

import (
	"io"

	"github.com/mrjoshuak/go-openexr/exr"
)

// exrWriter writes ZIP chunks, which hold BandRows lines each.
type exrWriter struct {
	Layout
	file *exr.Writer
	top  int32
}

// NewEXRWriter writes float Y or RGB.
func NewEXRWriter(w io.WriteSeeker, l Layout) (Writer, error) {
	channels := exr.NewChannelList()
	for _, name := range map[int][]string{1: {"Y"}, 3: {"B", "G", "R"}}[l.Channels] {
		channels.Add(exr.NewChannel(name, exr.PixelTypeFloat))
	}
	tags := exr.NewScanlineHeader(l.Width, l.Height)
	tags.SetChannels(channels)
	tags.SetCompression(exr.CompressionZIP)
	file, err := exr.NewWriter(w, tags)
	return &exrWriter{Layout: l, file: file}, err
}

func (e *exrWriter) Pack(pixels []byte) Band {
	// A line holds its channels one after another, in the order of their names: B, G, R.
	lines := make([]byte, 0, len(pixels))
	for start := 0; start < len(pixels); start += e.RowBytes() {
		for c := e.Channels - 1; c >= 0; c-- {
			for i := start + 4*c; i < start+e.RowBytes(); i += 4 * e.Channels {
				lines = append(lines, pixels[i], pixels[i+1], pixels[i+2], pixels[i+3])
			}
		}
	}
	// ZIP puts the even bytes before the odd ones, and stores differences.
	half := len(lines) / 2
	for i := range half {
		pixels[i], pixels[half+i] = lines[2*i], lines[2*i+1]
	}
	for i := len(pixels) - 1; i > 0; i-- {
		pixels[i] += 128 - pixels[i-1]
	}
	if packed := deflate(pixels); len(packed) < len(lines) {
		return Band{packed: packed}
	}
	return Band{packed: lines} // readers take a chunk of full size to be uncompressed
}

func (e *exrWriter) Append(b Band) error {
	e.top += BandRows
	return e.file.WriteChunk(e.top-BandRows, b.packed)
}

func (e *exrWriter) Finish() error { return e.file.Close() }
