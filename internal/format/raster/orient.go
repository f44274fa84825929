package raster

import "slices"

// orientation says how stored pixels must be turned to put the top left first.
type orientation struct {
	mirrorRows, mirrorColumns bool // reverse the order of the stored rows, or of the pixels in each
	transpose                 bool // afterwards
}

// tiffOrientation reads the Orientation tag of TIFF and Exif. Values outside 2..8 turn nothing.
func tiffOrientation(tag int) orientation {
	return orientation{
		mirrorRows:    tag == 3 || tag == 4 || tag == 6 || tag == 7,
		mirrorColumns: tag == 2 || tag == 3 || tag == 7 || tag == 8,
		transpose:     tag >= 5 && tag <= 8,
	}
}

// oriented returns a decoder that gives d's pixels turned by o.
func oriented(d *decoder, o orientation) *decoder {
	orient := func(decode func() (*Image, error)) func() (*Image, error) {
		if decode == nil {
			return nil
		}
		return func() (*Image, error) {
			img, err := decode()
			if err == nil {
				o.apply(img)
			}
			return img, err
		}
	}
	result := &decoder{header: d.header, pixelBytes: d.pixelBytes, decode: orient(d.decode), preview: orient(d.preview)}
	if o.transpose {
		result.width, result.height = d.height, d.width
	}
	return result
}

func (o orientation) apply(img *Image) {
	for c, plane := range img.planes {
		if o.mirrorRows {
			slices.Reverse(plane) // which mirrors the columns too
		}
		if o.mirrorColumns != o.mirrorRows {
			for row := range slices.Chunk(plane, img.width) {
				slices.Reverse(row)
			}
		}
		if o.transpose {
			img.planes[c] = make([]float32, len(plane))
			for i, v := range plane {
				img.planes[c][i%img.width*img.height+i/img.width] = v
			}
		}
	}
	if o.transpose {
		img.width, img.height = img.height, img.width
	}
}
