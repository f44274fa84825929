package raster

import (
	"encoding/binary"
	"io"
	"maps"
	"slices"
)

// tiffWriter writes deflated strips and then the directory. An image within MaxPixels needs no BigTIFF.
type tiffWriter struct {
	Layout
	w                io.WriteSeeker
	geo              Georeference
	end              uint32
	offsets, lengths []uint32
}

// newGeoTIFFWriter writes one channel of floats.
func newGeoTIFFWriter(w io.WriteSeeker, l Layout, geo Georeference) (Writer, error) {
	n, err := io.WriteString(w, "II*\x00\x00\x00\x00\x00")
	return &tiffWriter{Layout: l, w: w, geo: geo, end: uint32(n)}, err
}

// Compress applies the floating-point predictor; blockReader.unpredict undoes it.
func (t *tiffWriter) Compress(pixels []byte) Band {
	planes := make([]byte, t.RowBytes())
	for row := range slices.Chunk(pixels, len(planes)) {
		for b := range 4 {
			for x := range t.Width {
				planes[b*t.Width+x] = row[4*x+3-b]
			}
		}
		previous := byte(0)
		for i, v := range planes {
			row[i], previous = v-previous, v
		}
	}
	return Band{compressed: deflate(pixels)}
}

func (t *tiffWriter) Append(b Band) error {
	t.offsets, t.lengths = append(t.offsets, t.end), append(t.lengths, uint32(len(b.compressed)))
	t.end += uint32(len(b.compressed))
	_, err := t.w.Write(b.compressed)
	return err
}

// tagValue is the values of one tag, as stored.
type tagValue struct {
	kind uint16
	data []byte
}

func tagOf[T uint16 | uint32 | float64](values ...T) tagValue {
	data, _ := binary.Append(nil, binary.LittleEndian, values)
	return tagValue{map[int]uint16{2: typeShort, 4: typeLong, 8: typeDouble}[len(data)/len(values)], data}
}

func (t *tiffWriter) Finish() error {
	tags := t.geo.tags()
	maps.Copy(tags, map[uint16]tagValue{
		tagWidth: tagOf(uint32(t.Width)), tagHeight: tagOf(uint32(t.Height)),
		tagBitsPerSample: tagOf[uint16](32), tagSampleFormat: tagOf(uint16(floatSample)), tagSamplesPerPixel: tagOf[uint16](1),
		tagPhotometric: tagOf[uint16](blackIsZero), tagPlanar: tagOf[uint16](1),
		tagCompression: tagOf[uint16](deflateCodec), tagPredictor: tagOf[uint16](floatPredictor),
		tagRowsPerStrip: tagOf[uint16](BandRows), tagStripOffsets: tagOf(t.offsets...), tagStripByteCounts: tagOf(t.lengths...),
	})
	padding := t.end % 2 // a directory starts on an even byte
	start := t.end + padding
	if _, err := t.w.Write(appendDirectory(make([]byte, padding), start, tags)); err != nil {
		return err
	}
	if _, err := t.w.Seek(4, io.SeekStart); err != nil {
		return err
	}
	return binary.Write(t.w, binary.LittleEndian, start)
}

// appendDirectory appends a little-endian directory that will lie at offset start, and after it the long values.
func appendDirectory(out []byte, start uint32, tags map[uint16]tagValue) []byte {
	order := binary.LittleEndian
	var long []byte
	out = order.AppendUint16(out, uint16(len(tags)))
	for _, tag := range slices.Sorted(maps.Keys(tags)) {
		v := tags[tag]
		out = order.AppendUint32(order.AppendUint16(order.AppendUint16(out, tag), v.kind), uint32(len(v.data)/tiffTypeBytes[v.kind]))
		if len(v.data) <= 4 {
			out = append(append(out, v.data...), make([]byte, 4-len(v.data))...)
			continue
		}
		out = order.AppendUint32(out, start+uint32(2+12*len(tags)+4+len(long)))
		long = append(append(long, v.data...), make([]byte, len(v.data)%2)...)
	}
	return append(order.AppendUint32(out, 0), long...)
}

func (g Georeference) tags() map[uint16]tagValue {
	codes := map[uint16]uint16{keyRasterType: pixelIsArea}
	numbers := map[uint16]float64{}
	citationKey, citation := uint16(keyCitation), "GCS Name = Planet|Datum = Planet|Ellipsoid = Sphere|Primem = Reference meridian|"
	if g.Projection == Local {
		citationKey, citation = keyModelCitation, "Metres east and north|"
		codes[keyModelType], codes[keyLinearUnits] = userDefined, metreUnit
	} else {
		maps.Copy(codes, map[uint16]uint16{
			keyModelType: geographicModel, keyGeographicType: userDefined, keyDatum: userDefined,
			keyPrimeMeridian: greenwich, keyAngularUnits: degreeUnit, keyEllipsoid: userDefined,
		})
		numbers[keySemiMajorAxis], numbers[keySemiMinorAxis] = g.Radius, g.Radius
	}
	if transform, ok := map[Projection]uint16{AzimuthalEquidistant: azimuthalEquidistant, Gnomonic: gnomonic}[g.Projection]; ok {
		maps.Copy(codes, map[uint16]uint16{
			keyModelType: projectedModel, keyProjectedType: userDefined, keyProjection: userDefined,
			keyTransform: transform, keyLinearUnits: metreUnit,
		})
		maps.Copy(numbers, map[uint16]float64{
			keyFalseEasting: 0, keyFalseNorthing: 0, keyCenterLongitude: g.CenterLongitude, keyCenterLatitude: g.CenterLatitude,
		})
	}

	entries := map[uint16][]uint16{citationKey: {tagGeoText, uint16(len(citation)), 0}}
	for key, code := range codes {
		entries[key] = []uint16{0, 1, code}
	}
	var doubles []float64
	for i, key := range slices.Sorted(maps.Keys(numbers)) {
		entries[key], doubles = []uint16{tagGeoDoubles, 1, uint16(i)}, append(doubles, numbers[key])
	}
	table := []uint16{1, 1, 0, uint16(len(entries))}
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		table = append(append(table, key), entries[key]...)
	}
	tags := map[uint16]tagValue{
		tagPixelScale: tagOf(g.PixelWidth, g.PixelHeight, 0), tagTiePoints: tagOf(0, 0, 0, g.Left, g.Top, 0),
		tagGeoKeys: tagOf(table...), tagGeoText: {typeText, []byte(citation + "\x00")},
	}
	if doubles != nil {
		tags[tagGeoDoubles] = tagOf(doubles...)
	}
	return tags
}
