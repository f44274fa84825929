package raster

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"example.com/planetview/terrain/field"
)

var rawTypes = map[string]sampleType{
	"uint8": {kind: unsignedSample, bits: 8}, "int8": {kind: signedSample, bits: 8},
	"uint16": {kind: unsignedSample, bits: 16}, "int16": {kind: signedSample, bits: 16},
	"uint32": {kind: unsignedSample, bits: 32}, "int32": {kind: signedSample, bits: 32},
	"float32": {kind: floatSample, bits: 32}, "float64": {kind: floatSample, bits: 64},
}

// srtmVoid marks no-data in a .hgt file.
const srtmVoid = -32768

// openHeaderless returns nil and no error when neither the name nor raw says that the file has no header.
func openHeaderless(file *io.SectionReader, name string, raw *field.Raw) (*decoder, error) {
	ending := strings.ToLower(filepath.Ext(name))
	if raw == nil && !slices.Contains([]string{".r16", ".raw", ".r32", ".hgt", ".img", ".bin"}, ending) {
		return nil, nil
	}
	var layout field.Raw
	if raw != nil {
		layout = *raw
	}
	if layout.Type == "" || layout.Type == "auto" {
		layout.Type = cmp.Or(map[string]string{".r32": "float32", ".hgt": "int16"}[ending], "uint16")
		if ending == ".hgt" {
			layout.ByteOrder = "big"
		}
	}
	if ending == ".hgt" && layout.Width == 0 && layout.Height == 0 && file.Size() == 1801*3601*2 {
		layout.Width = 1801 // tiles beyond 50° have half as many columns
	}
	samples, ok := rawTypes[layout.Type]
	if !ok {
		return nil, unsupported(fmt.Sprintf("the sample type %q", layout.Type), "use uint16, int16, float32 or the like")
	}
	samples.order = binary.LittleEndian
	if layout.ByteOrder == "big" {
		samples.order = binary.BigEndian
	}
	h, err := fitRaw(layout, samples.bits/8, file.Size())
	if err != nil {
		return nil, err
	}
	h.bits, h.unsigned = samples.bits, samples.kind == unsignedSample

	// readRows reads as many rows as it is asked for, from row top on.
	readRows := func(top, rows int) (*Image, error) {
		part := h
		part.height = rows
		img, size := newImage(part, 1), samples.bits/8
		source, buffer := from(file, int64(top*h.width*size)), make([]byte, 1<<16)
		for run := range slices.Chunk(img.planes[0], len(buffer)/size) {
			if _, err := io.ReadFull(source, buffer[:len(run)*size]); err != nil {
				return nil, err
			}
			samples.unpack(run, buffer, 0, 1)
		}
		if ending == ".hgt" {
			img.markNoData(srtmVoid)
		}
		return img, nil
	}
	return &decoder{
		header: h, pixelBytes: planeBytes(1),
		decode: func() (*Image, error) { return readRows(0, h.height) },
		coarse: func() (*Image, error) { return skim(h, func(y int) (*Image, error) { return readRows(y, 1) }) },
	}, nil
}

// fitRaw works out the sides that the layout leaves at 0, and checks that they account for every byte.
func fitRaw(layout field.Raw, sampleBytes int, fileSize int64) (header, error) {
	count, h := int(fileSize)/sampleBytes, header{width: layout.Width, height: layout.Height}
	advice := "check the width, height and type in `raw`"
	switch {
	case h.width == 0 && h.height == 0:
		h.width = max(int(math.Round(math.Sqrt(float64(count)))), 1)
		h.height = h.width
		advice = "it is not square, so give its layout, as in raw = { width = 1440, height = 720, type = \"int16\" }"
	case h.height == 0:
		h.height = max(count/h.width, 1)
	case h.width == 0:
		h.width = max(count/h.height, 1)
	}
	if err := CheckSize(h.width, h.height); err != nil {
		return h, err
	}
	if want := int64(h.width * h.height * sampleBytes); want != fileSize {
		return h, fmt.Errorf("%d × %d × %d bytes (%s) = %d bytes, but the file has %d: %s",
			h.width, h.height, sampleBytes, layout.Type, want, fileSize, advice)
	}
	return h, nil
}
