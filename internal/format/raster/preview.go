package raster

import "example.com/planetview/terrain/field"

// The most columns and rows that skim reads.
const (
	coarseWidth  = 256
	coarseHeight = 128
)

// Coarse returns a stand-in for the heightmap at path, marked approximate, without reading the whole file. It is a
// TIFF's own overview or a few of the rows. Where a format can only be read from end to end (PNG, JPEG, TGA, ASC) it
// is level ground.
func Coarse(path string, raw *field.Raw) (standIn *field.Map, err error) {
	err = withDecoder(path, raw, func(d *decoder) error {
		if d.misplaced != nil {
			return d.misplaced
		}
		standIn = &field.Map{Field: coarseField(d), Approximate: true}
		if d.placement != nil {
			width, height := standIn.Size()
			p := *d.placement
			p.LongitudeStep *= float64(d.width) / float64(width)
			p.LatitudeStep *= float64(d.height) / float64(height)
			p.Longitude += (p.LongitudeStep - d.placement.LongitudeStep) / 2
			p.Latitude -= (p.LatitudeStep - d.placement.LatitudeStep) / 2
			standIn.Placement = &p
		}
		return nil
	})
	return standIn, err
}

// coarseField leaves it to the full read to report damage.
func coarseField(d *decoder) *field.Field {
	if d.coarse != nil {
		if img, err := d.coarse(); err == nil {
			if m, err := img.Heightmap(); err == nil {
				return m.Field
			}
		}
	}
	if d.unsigned {
		return field.New(1, 1, []float32{0.5})
	}
	return field.New(1, 1, []float32{0})
}

// skim picks evenly spaced pixels of evenly spaced rows. rowNear returns an image whose first row is at or near y.
func skim(h header, rowNear func(y int) (*Image, error)) (*Image, error) {
	img := newImage(header{width: min(h.width, coarseWidth), height: min(h.height, coarseHeight)}, 1)
	for y := range img.height {
		row, err := rowNear((2*y + 1) * h.height / (2 * img.height))
		if err != nil {
			return nil, err
		}
		values := row.luminance()
		for x := range img.width {
			img.planes[0][y*img.width+x] = values[(2*x+1)*h.width/(2*img.width)]
		}
	}
	return img, nil
}
