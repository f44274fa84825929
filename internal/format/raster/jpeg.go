package raster

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"image/jpeg"
	"io"
	"strings"
)

func init() {
	register(&Format{
		Name: "JPEG", Extensions: []string{".jpg", ".jpeg"}, readOrder: 2,
		detect: func(in *input) confidence { return matchIf(strings.HasPrefix(in.head, "\xff\xd8\xff"), shortSignature) },
		open:   openJPEG,
	})
}

// jpegPixelsPerByte is the highest possible compression: one bit for a block of 8 × 8.
const jpegPixelsPerByte = 8 * 64

func openJPEG(in *input) (*decoder, error) {
	file := in.file
	h, orient, err := readJPEGHeader(bufio.NewReader(sectionFrom(file, 2)))
	if err != nil {
		return nil, err
	}
	if err := checkClaimedSize(h, file.Size(), jpegPixelsPerByte); err != nil {
		return nil, err
	}
	return oriented(&decoder{header: h, pixelBytes: 3 + planeBytes(3), decode: func() (*Image, error) {
		decoded, err := jpeg.Decode(sectionFrom(file, 0))
		if err != nil {
			return nil, damaged("JPEG", "%w", err)
		}
		return fromStdImage(h, decoded, false), nil
	}}, orient), nil
}

// readJPEGHeader parses the segments up to the frame header. It names the variants that image/jpeg cannot read, and
// returns the Exif orientation.
func readJPEGHeader(r *bufio.Reader) (h header, orient orientation, err error) {
	const baseline, progressive, lossless, huffmanTables, arithmeticTables, lastFrame, exif = 0xc0, 0xc2, 0xc3, 0xc4, 0xcc, 0xcf, 0xe1
	const again = "save it as an ordinary JPEG, or as a PNG"
	for {
		marker, segment, err := nextJPEGSegment(r)
		switch {
		case err != nil:
			return h, orient, damaged("JPEG", "it ends before its frame header")
		case marker == exif:
			if tags, ok := bytes.CutPrefix(segment, []byte("Exif\x00\x00")); ok {
				orient = exifOrientation(tags)
			}
		case marker < baseline || marker > lastFrame || marker == huffmanTables:
		case marker == lossless:
			return h, orient, unsupported("lossless JPEG", again)
		case marker > progressive || marker == arithmeticTables:
			return h, orient, unsupported("arithmetic-coded or hierarchical JPEG", again)
		case len(segment) < 6:
			return h, orient, damaged("JPEG", "its frame header is too short")
		case segment[0] != 8:
			return h, orient, unsupported("12-bit JPEG", again)
		case segment[5] == 4:
			return h, orient, unsupported("CMYK JPEG", "save it as RGB or grey")
		default:
			h.height, h.width = int(binary.BigEndian.Uint16(segment[1:])), int(binary.BigEndian.Uint16(segment[3:]))
			h.bits, h.unsigned = 8, true
			return h, orient, nil
		}
	}
}

func nextJPEGSegment(r *bufio.Reader) (marker byte, segment []byte, err error) {
	// Stray bytes and padding may come before a marker. Restart markers have no segment.
	for previous := byte(0); previous != 0xff || marker == 0xff || marker == 0 || marker&^7 == 0xd0; {
		previous = marker
		if marker, err = r.ReadByte(); err != nil {
			return 0, nil, err
		}
	}
	var length uint16
	if err := binary.Read(r, binary.BigEndian, &length); err != nil {
		return 0, nil, err
	}
	segment = make([]byte, max(length, 2)-2)
	_, err = io.ReadFull(r, segment)
	return marker, segment, err
}

// exifOrientation reads the Orientation tag. Damaged tags give no rotation, as in image viewers.
func exifOrientation(tags []byte) orientation {
	dir, err := firstDirectory(io.NewSectionReader(bytes.NewReader(tags), 0, int64(len(tags))))
	if err != nil {
		return orientation{}
	}
	return tiffOrientation(dir.number(tagOrientation, 1))
}
