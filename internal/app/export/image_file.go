package export

import (
	"context"
	"io"
	"slices"

	"example.com/planetview/internal/format/raster"
)

// imageSpec says how one rasterised plane is written to an image file.
type imageSpec struct {
	plane          int
	extension      string
	channels, bits int
	southFirst     bool
	// convert turns a row of the plane into a row of the file. Nil copies it.
	convert func(pixels, plane []byte)
}

// write encodes one part of a plane, compressing its bands in parallel.
func (s *rasterizer) write(ctx context.Context, file io.WriteSeeker, p imageSpec, part imagePart) error {
	l := raster.Layout{Width: part.pixels.Dx(), Height: part.pixels.Dy(), Channels: p.channels, Bits: p.bits}
	w, err := raster.EncoderFor(p.extension).New(file, l, s.georeference(part))
	if err != nil {
		return err
	}
	const copies = 4 // of a band, while it is packed
	err = inOrder(ctx, multiples(l.Height, raster.BandRows), copies*raster.BandRows*l.RowBytes(),
		func(top int) (raster.Band, error) {
			pixels := make([]byte, min(raster.BandRows, l.Height-top)*l.RowBytes())
			if err := s.readBand(pixels, l.RowBytes(), p, part, top); err != nil {
				return raster.Band{}, err
			}
			return w.Compress(pixels), nil
		},
		func(b raster.Band) error {
			s.progress.add(float64(l.Width*l.Height) / float64((l.Height-1)/raster.BandRows+1))
			return w.Append(b)
		})
	if err != nil {
		return err
	}
	return w.Finish()
}

// readBand fills pixels with the rows of a part from row top on, converted to the file's sample type.
func (s *rasterizer) readBand(pixels []byte, rowBytes int, p imageSpec, part imagePart, top int) error {
	stored := make([]byte, part.pixels.Dx()*s.planeBytes[p.plane])
	for row := range slices.Chunk(pixels, rowBytes) {
		y := part.pixels.Min.Y + top
		if p.southFirst {
			y = part.pixels.Max.Y - 1 - top
		}
		if _, err := s.scratch.ReadAt(stored, s.offset(p.plane, part.grid, part.pixels.Min.X, y)); err != nil {
			return err
		}
		if p.convert == nil {
			copy(row, stored)
		} else {
			p.convert(row, stored)
		}
		top++
	}
	return nil
}
