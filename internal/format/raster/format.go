package raster

import (
	"cmp"
	"io"
	"slices"
	"strings"
)

// Format is one kind of image file. Each has a source file that registers it, and the error messages, the command's
// help, the editor's file filters and its export dialog all take their lists from the registry.
type Format struct {
	// Name is how messages list the format, such as "PNG".
	Name string
	// Extensions are the usual extensions of its files: lower case, with the dot.
	Extensions []string
	// NeedsLayout is set if the file does not give its own size and sample type, so that a `raw` table may have to.
	NeedsLayout bool
	// Metres is set if its values are always heights in metres, even when they happen to lie in 0..1.
	Metres bool

	// detect says how surely a file is of this format, and open parses and checks its header. Both are nil for a
	// format that is only written.
	detect func(*input) confidence
	open   func(*input) (*decoder, error)
	// encoders are the ways to write a heightmap, the usual one first. A format that is only read has none.
	encoders []Encoder
	// readOrder and writeOrder are its positions, from 1, in the lists that users see. 0 puts it last.
	readOrder, writeOrder int
}

// Encoder is one way to write an image.
type Encoder struct {
	// Extension selects the encoder, and so do the Aliases. All are lower case, with the dot.
	Extension string
	Aliases   []string
	// Label names it in the export dialog.
	Label string
	// HeightBits is the size of a heightmap's samples: 16 for unsigned codes over a range of heights, 32 for float metres.
	HeightBits int
	// New writes the header and returns the Writer of the pixels. Formats without coordinates ignore the Georeference.
	New func(io.WriteSeeker, Layout, Georeference) (Writer, error)
	// Format is filled in by register.
	Format *Format
}

// formats is in reading order.
var formats []*Format

// register adds a format. Each format's file calls it from init.
func register(f *Format) {
	for i := range f.encoders {
		f.encoders[i].Format = f
	}
	formats = append(formats, f)
	slices.SortStableFunc(formats, func(a, b *Format) int { return compareOrder(a.readOrder, b.readOrder) })
}

// compareOrder sorts 1, 2, 3 and so on, then 0.
func compareOrder(a, b int) int { return cmp.Compare(uint(a-1), uint(b-1)) }

// ReadExtensions lists the extensions of the readable formats for which keep is true, or of all of them if keep is nil.
func ReadExtensions(keep func(*Format) bool) (extensions []string) {
	for _, f := range formats {
		if f.open != nil && (keep == nil || keep(f)) {
			extensions = append(extensions, f.Extensions...)
		}
	}
	return extensions
}

// readableNames lists the readable formats for a message.
func readableNames() string {
	var names []string
	for _, f := range formats {
		if f.open != nil {
			names = append(names, f.Name)
		}
	}
	return JoinOr(names)
}

// Encoders lists the ways to write a heightmap, the default first.
func Encoders() (all []Encoder) {
	for _, f := range formats {
		all = append(all, f.encoders...)
	}
	slices.SortStableFunc(all, func(a, b Encoder) int { return compareOrder(a.Format.writeOrder, b.Format.writeOrder) })
	return all
}

// WriteExtensions lists every extension that selects an encoder.
func WriteExtensions() (extensions []string) {
	for _, e := range Encoders() {
		extensions = append(append(extensions, e.Extension), e.Aliases...)
	}
	return extensions
}

// EncoderFor returns the encoder that a lower-case extension selects, or the zero Encoder.
func EncoderFor(extension string) Encoder {
	for _, e := range Encoders() {
		if e.Extension == extension || slices.Contains(e.Aliases, extension) {
			return e
		}
	}
	return Encoder{}
}

// JoinOr joins names or extensions as "a, b or c".
func JoinOr(words []string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}
