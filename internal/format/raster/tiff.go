package raster

import (
	"fmt"
	"slices"
)

func init() {
	register(&Format{
		Name: "TIFF", Extensions: []string{".tif", ".tiff"}, readOrder: 5, writeOrder: 3,
		detect: detectTIFF, open: openTIFF,
		encoders: []Encoder{{Extension: ".tif", Aliases: []string{".tiff"}, Label: "GeoTIFF, metres", HeightBits: 32, New: newGeoTIFFWriter}},
	})
}

// The values of the Photometric tag that are read.
const (
	whiteIsZero  = 0
	blackIsZero  = 1
	rgbColor     = 2
	paletteColor = 3
)

// The values of the Predictor tag.
const (
	noPredictor         = 1
	horizontalPredictor = 2
	floatPredictor      = 3
)

// emptyPixelsPerByte bounds a sparse file, whose empty blocks take no room at all.
const emptyPixelsPerByte = 1 << 16

// tiffImage is one image of a TIFF, with its tags checked.
type tiffImage struct {
	header
	blocks
	samples     sampleType
	channels    int // the samples of a pixel that are kept
	photometric int
	palette     []uint64 // every red, then every green, then every blue
	noData      float32
	noDataTag   float64
	hasNoData   bool
}

// detectTIFF knows classic TIFF and BigTIFF, in either byte order.
func detectTIFF(in *input) confidence {
	magic := in.head[:min(len(in.head), 4)]
	return matchIf(slices.Contains([]string{"II*\x00", "MM\x00*", "II+\x00", "MM\x00+"}, magic), shortSignature)
}

func openTIFF(in *input) (*decoder, error) {
	dir, t, err := readFirstImage(in)
	if err != nil {
		return nil, err
	}
	orient := placeGeoTIFF(dir, &t.header)
	if t.placement == nil {
		orient = tiffOrientation(dir.number(tagOrientation, 1))
	}
	if dir.err != nil {
		return nil, dir.err
	}
	preview := func() (*Image, error) { return t.preview(dir) }
	channels := t.channels
	if t.photometric == paletteColor {
		channels += 3
	}
	d := oriented(&decoder{header: t.header, pixelBytes: planeBytes(channels), decode: t.decode, preview: preview}, orient)
	d.describe = func(traits *Traits) { t.describe(dir, traits) }
	return d, nil
}

// readFirstImage returns a file's first directory, and the image that its tags describe.
func readFirstImage(in *input) (*directory, *tiffImage, error) {
	dir, err := firstDirectory(in.file)
	if err != nil {
		return nil, nil, err
	}
	t, err := readTIFFTags(dir)
	return dir, t, err
}

func readTIFFTags(dir *directory) (*tiffImage, error) {
	t := &tiffImage{header: header{width: dir.number(tagWidth, 0), height: dir.number(tagHeight, 0)}}
	if dir.err != nil {
		return nil, dir.err
	}
	if err := checkClaimedSize(t.header, dir.file.Size(), emptyPixelsPerByte); err != nil {
		return nil, err
	}
	for _, step := range []func(*directory) error{t.readSampleTags, t.readColorTags, t.readBlockTags} {
		err := step(dir)
		if dir.err != nil {
			return nil, dir.err
		}
		if err != nil {
			return nil, err
		}
	}
	if text := dir.text(tagNoData); text != "" {
		value, ok := ascNumber([]byte(text))
		if !ok {
			return nil, damaged("TIFF", "its no-data value %.20q is not a number", text)
		}
		t.noData, t.noDataTag, t.hasNoData = t.samples.noDataValue(value), value, true
	}
	return t, dir.err
}

func (t *tiffImage) readSampleTags(dir *directory) error {
	const plain = "save it with 8, 16 or 32 bits a sample"
	if len(slices.Compact(dir.numbers(tagBitsPerSample))) > 1 || len(slices.Compact(dir.numbers(tagSampleFormat))) > 1 {
		return unsupported("a TIFF whose channels differ in type", plain)
	}
	const untyped = 4
	kind, bits := sampleKind(dir.number(tagSampleFormat, 1)), dir.number(tagBitsPerSample, 1)
	if kind == untyped {
		kind = unsignedSample
	}
	whole := bits == 8 || bits == 16 || bits == 32 || bits == 64
	switch {
	case kind < unsignedSample || kind > floatSample:
		return unsupported("a TIFF of complex numbers", "save its real part")
	case kind == floatSample && (!whole || bits == 8):
		return unsupported(fmt.Sprintf("a TIFF of %d-bit floats", bits), plain)
	case !whole && (kind == signedSample || bits < 1 || bits > 31 || bits == 24):
		return unsupported(fmt.Sprintf("a TIFF of %d-bit integers", bits), plain)
	case dir.number(tagFillOrder, 1) != 1:
		return unsupported("a TIFF with reversed bits (FillOrder 2)", "save it again, or as a PNG")
	case dir.number(tagImageDepth, 1) != 1:
		return unsupported("a volume TIFF", "save one slice")
	}
	t.samples = sampleType{kind: kind, bits: bits, order: dir.order}
	t.bits, t.unsigned, t.linear = bits, kind == unsignedSample, kind == floatSample
	return nil
}

func (t *tiffImage) readColorTags(dir *directory) error {
	const maxSamples = 1 << 10
	t.perPixel = dir.number(tagSamplesPerPixel, 1)
	if t.perPixel < 1 || t.perPixel > maxSamples {
		return damaged("TIFF", "it claims %d samples a pixel", t.perPixel)
	}
	t.channels = min(t.perPixel, 4)
	switch t.photometric = dir.number(tagPhotometric, blackIsZero); t.photometric {
	case blackIsZero, whiteIsZero: // three plain bands are taken for red, green and blue
		if secondIsAlpha := dir.number(tagExtraSamples, 0) != 0; secondIsAlpha || t.photometric == whiteIsZero {
			t.channels = min(t.channels, 2)
		}
	case rgbColor:
		if t.perPixel < 3 {
			return damaged("TIFF", "it is RGB but has %d samples a pixel", t.perPixel)
		}
	case paletteColor:
		t.palette = dir.numbers(tagColorMap)
		if !t.unsigned || t.bits > 16 || len(t.palette) != 3<<t.bits {
			return damaged("TIFF", "its palette does not match its depth")
		}
		t.channels, t.bits = min(t.channels, 2), 8
	default:
		if _, err := tiffCodec(dir); err != nil { // YCbCr mostly comes with JPEG, which is the more useful name
			return err
		}
		name, known := map[int]string{4: "mask", 5: "CMYK", 6: "YCbCr", 8: "Lab", 9: "Lab", 10: "Lab"}[t.photometric]
		if !known {
			name = fmt.Sprintf("photometric type %d", t.photometric)
		}
		return unsupported("a "+name+" TIFF", "save it as grey or RGB")
	}
	return nil
}

func (t *tiffImage) decode() (*Image, error) {
	img := newImage(t.header, t.channels)
	if err := t.readBlocks(img); err != nil {
		return nil, err
	}
	t.interpret(img)
	return img, nil
}

// interpret turns stored samples into values: no-data, inverted grey and palettes.
func (t *tiffImage) interpret(img *Image) {
	if t.hasNoData {
		img.markNoData(t.noData)
	}
	first := img.planes[0]
	switch {
	case t.photometric == whiteIsZero && t.unsigned:
		for i, v := range first {
			first[i] = 1 - v
		}
	case t.photometric == paletteColor:
		colors, entries := newImage(img.header, 3).planes, len(t.palette)/3
		for c, plane := range colors {
			for i, v := range first {
				plane[i] = noData
				if !isNoData(v) {
					index := int(float64(float64(v)*float64(entries-1)) + 0.5)
					plane[i] = float32(uint16(t.palette[c*entries+index])) / 65535
				}
			}
		}
		img.planes = append(colors, img.planes[1:]...)
	}
}

// preview decodes the first overview of at most 2²⁰ pixels, or else subsamples the rows.
func (t *tiffImage) preview(dir *directory) (*Image, error) {
	const reducedImage, maxOverviews, maxPixelsToDecode = 1, 32, 1 << 20
	for range maxOverviews {
		var err error
		if dir, err = dir.nextDirectory(); err != nil {
			break
		}
		overview, err := readTIFFTags(dir)
		if err == nil && dir.number(tagSubfileType, 0) == reducedImage && overview.width*overview.height <= maxPixelsToDecode {
			if t.samples.asStored {
				overview.asStored(1)
			}
			overview.noData, overview.hasNoData = t.noData, t.hasNoData
			return overview.decode()
		}
	}
	reader := t.newBlockReader()
	defer reader.close()
	return subsample(t.header, func(y int) (*Image, error) {
		row := newImage(header{width: t.width, height: 1}, t.channels)
		if err := reader.readRowNear(y, row); err != nil {
			return nil, err
		}
		t.interpret(row)
		return row, nil
	})
}
