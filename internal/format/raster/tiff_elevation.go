package raster

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain/field"
)

// openElevationTIFF reads a GeoTIFF's first band as heights.
func openElevationTIFF(in *input) (*elevationFile, error) {
	dir, t, err := readFirstImage(in)
	if err != nil {
		return nil, err
	}
	e := &elevationFile{}
	keys := readGeoKeys(dir)
	e.place, err = readElevationPlace(dir, keys, t.width, t.height)
	var unit string
	if e.units, unit = readHeightUnits(dir, keys); dir.err != nil || err != nil {
		return nil, cmp.Or(dir.err, err)
	}
	if _, known := MetresIn(unit); !known {
		e.doubts = append(e.doubts, fmt.Sprintf("its unit, %.40q, is no length that is known here, so it is taken for metres", unit))
	}
	if t.photometric == paletteColor || t.photometric == rgbColor && t.bits <= 8 {
		e.doubts = append(e.doubts, "it is a colour picture, whose first band is taken for heights")
	}
	alpha := t.alphaBand(dir)
	if alpha >= 4 {
		return nil, &refusal{cause: "its mask is an alpha band after the fourth"}
	}
	mask, err := t.internalMask(dir)
	if err != nil {
		return nil, err
	}
	e.mayHaveVoids = t.hasNoData || alpha > 0 || mask != nil || t.samples.kind == floatSample
	t.asStored(alpha + 1)
	e.decoder = &decoder{
		header: t.header, pixelBytes: 4 * (t.channels + 1),
		preview: func() (*Image, error) {
			first := *t
			first.channels = 1
			return first.preview(dir)
		},
		decode: func() (*Image, error) { return t.decodeMasked(mask) },
	}
	return e, nil
}

// IsGeoTIFF reports whether the file at path is a TIFF with coordinates, whether or not it can be read.
func IsGeoTIFF(path string) (is bool) {
	_ = withFile(path, func(file *io.SectionReader) error { // one that cannot be opened is not
		in, err := newInput(file, path, Options{})
		if err != nil || detectTIFF(in) == noMatch {
			return err
		}
		dir, err := firstDirectory(file)
		is = err == nil && dir.hasCoordinates()
		return err
	})
	return is
}

func (d *directory) hasCoordinates() bool {
	return d.has(tagGeoKeys) && (d.has(tagTiePoints) || d.has(tagTransformation))
}

// asStored makes the image decode so many bands, with each sample as the number that it is.
func (t *tiffImage) asStored(bands int) {
	t.channels, t.photometric, t.samples.asStored, t.unsigned = bands, blackIsZero, true, false
	t.noData = t.samples.noDataValue(t.noDataTag)
}

// decodeMasked returns the first band, with no-data where the mask or the last band that is read, if it is another, is 0.
func (t *tiffImage) decodeMasked(mask *tiffImage) (*Image, error) {
	img := newImage(t.header, t.channels)
	if err := t.readBlocks(img); err != nil {
		return nil, err
	}
	var masks [][]float32
	if t.channels > 1 {
		masks = append(masks, img.planes[t.channels-1])
	}
	if img.planes = [][]float32{img.planes[0]}; t.hasNoData {
		img.markNoData(t.noData)
	}
	if mask != nil {
		decoded := newImage(mask.header, 1)
		if err := mask.readBlocks(decoded); err != nil {
			return nil, err
		}
		masks = append(masks, decoded.planes[0])
	}
	for _, plane := range masks {
		for i, v := range plane {
			if !(v > 0) {
				img.planes[0][i] = noData
			}
		}
	}
	return img, nil
}

// alphaBand returns the index of the band that is alpha, or 0 if none is.
func (t *tiffImage) alphaBand(dir *directory) int {
	const associatedAlpha, unassociatedAlpha = 1, 2
	extra := dir.numbers(tagExtraSamples)
	if at := slices.IndexFunc(extra, func(kind uint64) bool { return kind == associatedAlpha || kind == unassociatedAlpha }); at >= 0 {
		return max(t.perPixel-len(extra)+at, 0)
	}
	return 0
}

// internalMask returns the later image of the file that is this one's transparency mask, or nil.
func (t *tiffImage) internalMask(dir *directory) (*tiffImage, error) {
	const fullSizeMask, maxImages = 4, 64
	for range maxImages {
		if dir.next == 0 {
			break
		}
		var err error
		if dir, err = dir.nextDirectory(); err != nil {
			return nil, err
		}
		if dir.number(tagSubfileType, 0) == fullSizeMask && dir.number(tagWidth, 0) == t.width && dir.number(tagHeight, 0) == t.height {
			delete(dir.entries, tagPhotometric) // which says "mask", and is refused in a picture
			mask, err := readTIFFTags(dir)
			if err == nil {
				mask.channels = 1
			}
			return mask, err
		}
	}
	return nil, nil
}

// feetCRS lists the EPSG codes of the vertical reference systems whose heights are in feet.
var feetCRS = map[float64]float64{
	5702: surveyFoot, 6360: surveyFoot, 8052: surveyFoot, 5754: foot, 6130: foot, 6131: foot, 6132: foot, 8050: foot, 8228: foot,
}

// linearUnits gives the metres in the units with these EPSG codes.
var linearUnits = map[float64]float64{metreUnit: 1, 9002: foot, 9003: surveyFoot, 9014: 6 * foot, 9036: 1000, 1025: 0.001, 1033: 0.01}

// readHeightUnits reads the first band's scale, offset and unit from GDAL's metadata, or else from the GeoTIFF's vertical
// keys. It also returns the unit's name, if the metadata has one.
func readHeightUnits(dir *directory, keys map[int]float64) (u HeightUnits, unit string) {
	u.Scale = 1
	vertical := keys[keyVerticalType] != 0 || keys[keyVerticalUnits] != 0
	if scale, tie := dir.doubles(tagPixelScale), dir.doubles(tagTiePoints); vertical && len(scale) >= 3 && len(tie) >= 6 && scale[2] != 0 {
		u = HeightUnits{scale[2], tie[5] - float64(tie[2]*scale[2])}
	}
	var metadata struct {
		Items []struct {
			Name   string `xml:"name,attr"`
			Sample string `xml:"sample,attr"`
			Role   string `xml:"role,attr"`
			Value  string `xml:",chardata"`
		} `xml:"Item"`
	}
	if text := dir.text(tagMetadata); text != "" {
		// Text in another encoding, in some item that does not matter, must not hide those that do.
		parser := xml.NewDecoder(strings.NewReader(strings.ToValidUTF8(text, "?")))
		parser.Strict = false
		_ = parser.Decode(&metadata) // the items before a fault still count
	}
	for _, item := range metadata.Items {
		number, isNumber := ascNumber([]byte(strings.TrimSpace(item.Value)))
		isNumber = isNumber && math.Abs(number) < math.MaxFloat32
		switch role := strings.ToLower(item.Role); {
		case item.Sample != "0":
		case role == "scale" && isNumber && number != 0:
			u.Scale = number
		case role == "offset" && isNumber:
			u.Offset = number
		case role == "unittype", item.Name == "units" && unit == "":
			unit = item.Value
		}
	}
	metres, known := MetresIn(unit)
	if unit == "" || !known {
		metres = cmp.Or(linearUnits[keys[keyVerticalUnits]], feetCRS[keys[keyVerticalType]], 1)
	}
	return HeightUnits{u.Scale * metres, u.Offset * metres}, unit
}

// readElevationPlace reads where the pixels lie. placeGeoTIFF does the same for a heightmap layer, whose reading is frozen.
func readElevationPlace(dir *directory, keys map[int]float64, width, height int) (field.Elevation, error) {
	var first, perColumn, perRow [2]float64 // y, then x, in the file's coordinates
	scale, tie, matrix := dir.doubles(tagPixelScale), dir.doubles(tagTiePoints), dir.doubles(tagTransformation)
	switch {
	case len(scale) >= 2 && scale[0] != 0 && scale[1] != 0 && len(tie) >= 6:
		// As GDAL does, this takes a negative y scale for a mistake, and not for a grid whose first row is the south.
		perColumn[1], perRow[0] = scale[0], -math.Abs(scale[1])
		first = [2]float64{tie[4] - float64(tie[1]*perRow[0]), tie[3] - float64(tie[0]*perColumn[1])}
	case len(matrix) == 16:
		first, perColumn, perRow = [2]float64{matrix[7], matrix[3]}, [2]float64{matrix[4], matrix[0]}, [2]float64{matrix[5], matrix[1]}
	case len(tie) >= 12:
		return field.Elevation{}, &refusal{cause: "it is placed by control points"}
	default:
		return field.Elevation{}, &refusal{cause: "it has no coordinates of its own"}
	}
	p, err := readLinearProjection(keys)
	if err != nil {
		return field.Elevation{}, err
	}
	place := func() field.Elevation {
		e := field.Elevation{BodyRadius: p.radius}
		for k := range first {
			e.Origin[k] = p.origin[k] + float64((first[k]-p.falseOrigin[k])*p.degrees[k])
			e.PerColumn[k], e.PerRow[k] = perColumn[k]*p.degrees[k], perRow[k]*p.degrees[k]
		}
		if keys[keyRasterType] != pixelIsPoint {
			e.Origin = e.At(0.5, 0.5)
		}
		return e
	}
	e := place()
	if !e.Plausible(width, height) && len(scale) >= 2 && scale[1] < 0 && len(tie) >= 6 { // only south-up fits
		perRow[0], first[0] = -scale[1], tie[4]+float64(tie[1]*scale[1])
		e = place()
	}
	if !e.Plausible(width, height) {
		return e, &refusal{cause: "its coordinates do not lie on a globe"}
	}
	return e, nil
}

// linearProjection gives degrees as origin + (coordinate − falseOrigin) × degrees. Each pair is y, then x.
type linearProjection struct {
	origin, falseOrigin, degrees [2]float64
	radius                       float64 // the body's mean, in metres
}

// readLinearProjection reads geographic coordinates or the equirectangular projection, and refuses any other.
func readLinearProjection(keys map[int]float64) (p linearProjection, err error) {
	const wgs84Axis = 6378137
	axis := cmp.Or(keys[keySemiMajorAxis], wgs84Axis)
	if p.radius = (float64(2*axis) + cmp.Or(keys[keySemiMinorAxis], axis)) / 3; math.Abs(axis-earthMeanRadius) < 10e3 {
		p.radius = earthMeanRadius
	}
	// EPSG numbers the geographic systems whose longitudes count from Paris, Rome and the like in these blocks.
	code, meridian := keys[keyGeographicType], keys[keyPrimeMeridian]
	if code > 4800 && code < 4822 || code > 4900 && code < 4905 || meridian > greenwich && meridian < userDefined || keys[keyMeridianLongitude] != 0 {
		return p, &refusal{cause: "its longitudes count from another prime meridian"}
	}
	// first returns the value of the first of some keys that the file has, in libgeotiff's order of preference.
	first := func(candidates ...int) float64 {
		for _, key := range candidates {
			if value, present := keys[key]; present {
				return value
			}
		}
		return 0
	}
	switch model, projected := keys[keyModelType], keys[keyProjectedType]; {
	case model == geographicModel || model == 0 && projected == 0 && code != 0:
		const degreeByAnySpelling = 9122
		unit := map[float64]float64{0: 1, degreeUnit: 1, degreeByAnySpelling: 1, radianUnit: 1 / exact.Degree, gradUnit: 0.9, 9103: 1. / 60, 9104: 1. / 3600}[keys[keyAngularUnits]]
		if unit = cmp.Or(unit, keys[keyAngularUnitSize]/exact.Degree, 1); math.Abs(unit-1) < 1e-9 {
			unit = 1
		}
		p.degrees = [2]float64{unit, unit}
	case projected == 4087 || projected == 32662 || projected == 32663: // Plate Carrée on WGS 84
		p.degrees = [2]float64{1 / (wgs84Axis * exact.Degree), 1 / (wgs84Axis * exact.Degree)}
	case keys[keyTransform] == equirectangular:
		metres := cmp.Or(linearUnits[cmp.Or(keys[keyLinearUnits], metreUnit)], keys[keyLinearUnitSize])
		_, cos := exact.SinCosDegrees(keys[keyStandardParallel])
		p.degrees = [2]float64{metres / (axis * exact.Degree), metres / (axis * cos * exact.Degree)}
		p.origin = [2]float64{
			first(keyNaturalOriginLatitude, keyFalseOriginLatitude, keyCenterLatitude),
			first(keyNaturalOriginLongitude, keyFalseOriginLongitude, keyCenterLongitude),
		}
		p.falseOrigin = [2]float64{keys[keyFalseNorthing], keys[keyFalseEasting]}
	case model == 0 && projected == 0 && keys[keyTransform] == 0:
		return p, &refusal{cause: "it does not say what its coordinates are"}
	case projected > 0 && projected < userDefined:
		return p, &refusal{cause: fmt.Sprintf("its map projection, EPSG:%v, is not equirectangular", projected)}
	default:
		return p, &refusal{cause: "its map projection is not equirectangular"}
	}
	return p, nil
}

// describe fills in what a heightmap layer makes of a GeoTIFF's tags. t is as that layer reads it.
func (t *tiffImage) describe(dir *directory, traits *Traits) {
	keys := readGeoKeys(dir)
	hasCoordinates := dir.hasCoordinates()
	e, err := readElevationPlace(dir, keys, t.width, t.height)
	if p := t.placement; p == nil {
		traits.IgnoresPlace = hasCoordinates && t.placementErr == nil
	} else if err == nil {
		x, y := float64(t.width-1)/2, float64(t.height-1)/2
		middle := e.At(x, y)
		north, east := middle[0]-p.Latitude+float64(y*p.LatitudeStep), math.Remainder(middle[1]-p.Longitude-float64(x*p.LongitudeStep), 360)
		traits.IgnoresPlace = math.Abs(north) > p.LatitudeStep/2 || math.Abs(east) > p.LongitudeStep/2
	} else {
		traits.IgnoresPlace = true
	}
	units, unit := readHeightUnits(dir, keys)
	if units != (HeightUnits{Scale: 1}) || t.unsigned && (unit != "" || hasCoordinates) {
		traits.StatesUnits = units != HeightUnits{Scale: 1} || unit != ""
		if units.Offset = units.HeightOffset(e.BodyRadius); t.unsigned {
			units.Scale *= math.Ldexp(1, t.samples.bits) - 1
		}
		traits.Units = units
	}
	mask, _ := t.internalMask(dir)
	traits.IgnoresMask = mask != nil || hasCoordinates && t.alphaBand(dir) > 0
	traits.MixesBands = t.photometric == blackIsZero && t.channels >= 3
}
