package raster

import "example.com/planetview/terrain/field"

// FromField returns generated values in 0..1 as a grey 16-bit image, so that a built-in stamp is read as a file is.
func FromField(f *field.Field) *Image {
	width, height := f.Size()
	return &Image{header: header{width: width, height: height, bits: 16}, planes: [][]float32{f.Values()}}
}
