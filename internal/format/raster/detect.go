package raster

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"example.com/planetview/terrain/field"
)

const readable = "PNG, JPEG, TGA, OpenEXR, TIFF, SRTM .hgt, ESRI .asc or headerless .r16, .raw or .r32"

// open finds the format by content, and by name only for files that have no header.
func open(file *io.SectionReader, name string, raw *field.Raw) (*decoder, error) {
	if file.Size() == 0 {
		return nil, errors.New("the file is empty")
	}
	buffer := make([]byte, min(file.Size(), 512))
	if _, err := file.ReadAt(buffer, 0); err != nil {
		return nil, err
	}
	head := string(buffer)
	switch {
	case strings.HasPrefix(head, "version https://git-lfs."):
		return nil, ErrLFSPointer
	case strings.HasPrefix(head, pngSignature):
		return openPNG(file)
	case isASC(head):
		return openASC(file)
	}

	headerless, headerlessErr := openHeaderless(file, name, raw)
	if openFormat := byShortSignature(file, head); openFormat != nil {
		d, err := openFormat(file)
		if err != nil && headerless != nil { // its first heights only looked like a signature
			return headerless, nil
		}
		return d, err
	}
	if headerless != nil {
		return headerless, nil
	}
	if format := foreignFormat(head); format != "" {
		return nil, unsupported(format, "use "+readable)
	}
	if looksLikeTGA(buffer) {
		if d, err := openTGA(file); err == nil || headerlessErr == nil {
			return d, err
		}
	}
	if headerlessErr != nil {
		return nil, headerlessErr
	}
	return nil, fmt.Errorf("the content is not %s; if it has no header, give its layout with `raw`", readable)
}

func byShortSignature(file *io.SectionReader, head string) func(*io.SectionReader) (*decoder, error) {
	switch magic := head[:min(len(head), 4)]; {
	case magic == "II*\x00", magic == "MM\x00*", magic == "II+\x00", magic == "MM\x00+":
		return openTIFF
	case magic == exrSignature:
		return openEXR
	case strings.HasPrefix(magic, "\xff\xd8\xff"):
		return openJPEG
	case hasTGAFooter(file):
		return openTGA
	}
	return nil
}

// foreignFormat names a kind of file that people try to use as an image and that is not read.
func foreignFormat(head string) string {
	for _, f := range []struct {
		offset          int
		signature, name string
	}{
		{0, "GIF8", "GIF"},
		{0, "BM", "BMP"},
		{0, "8BPS", "a Photoshop document (PSD)"},
		{0, "gimp xcf", "a GIMP document (XCF)"},
		{8, "WEBP", "WebP"},
		{4, "ftyp", "HEIF or AVIF"},
		{4, "jP  ", "JPEG 2000"},
		{0, "\xff\x4f\xff\x51", "JPEG 2000"},
		{4, "JXL ", "JPEG XL"},
		{0, "DDS ", "DDS"},
		{1, "KTX", "KTX"},
		{0, "#?R", "Radiance HDR"},
		{0, "P5\n", "PGM"},
		{0, "P6\n", "PPM"},
		{0, "Pf\n", "PFM"},
		{0, "PF\n", "PFM"},
		{0, "TERRAGEN", "a Terragen terrain"},
		{0, "EHFA_HEADER", "Erdas Imagine"},
		{0, "PDS_VERSION", "a PDS file with a label"},
		{0, "CDF", "NetCDF"},
		{1, "HDF", "HDF or NetCDF"},
		{0, "PK\x03\x04", "a ZIP archive"},
		{0, "\x1f\x8b\x08", "a gzip archive"},
		{0, "%PDF", "PDF"},
		{0, "<svg", "SVG"},
		{0, "<?xml", "XML (SVG or VRT)"},
		{0, "<!DOCTYPE", "a web page"},
	} {
		if len(head) > f.offset && strings.HasPrefix(head[f.offset:], f.signature) {
			return f.name
		}
	}
	return ""
}
