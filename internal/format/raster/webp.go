package raster

import (
	"image"
	"image/color"
	"io"
	"math"

	"golang.org/x/image/webp"
)

// WebP is read for textures only: it is mostly lossy, and has too few bits for a mask or a heightmap.

// readWebP returns neither an image nor an error for a file of another format.
func readWebP(path string) (img *Image, err error) {
	err = withFile(path, func(file *io.SectionReader) error {
		var head [12]byte
		if n, _ := file.ReadAt(head[:], 0); n < len(head) || string(head[:4]) != "RIFF" || string(head[8:]) != "WEBP" {
			return nil
		}
		config, err := webp.DecodeConfig(sectionFrom(file, 0))
		if err != nil {
			return damaged("WebP", "%w", err)
		}
		if err := CheckSize(config.Width, config.Height); err != nil {
			return err
		}
		decoded, err := webp.Decode(sectionFrom(file, 0))
		if err != nil {
			return damaged("WebP", "%w", err)
		}
		h := header{width: decoded.Bounds().Dx(), height: decoded.Bounds().Dy(), bits: 8, unsigned: true}
		switch lossy := decoded.(type) {
		case *image.YCbCr:
			img = fromVideoRange(h, lossy)
		case *image.NYCbCrA:
			img = fromVideoRange(h, &lossy.YCbCr)
		default:
			img = fromStdImage(h, decoded, false)
		}
		return nil
	})
	return img, err
}

// fromVideoRange converts by BT.601 with luma from 16 to 235, as lossy WebP has it. Package color assumes JPEG's 0 to 255.
func fromVideoRange(h header, p *image.YCbCr) *Image {
	code := func(v float64) uint8 { return uint8(min(max(math.Round(v), 0), 255)) }
	return fromColors(h, 3, func(x, y int) color.NRGBA {
		c := p.YCbCrAt(x, y)
		luma, blue, red := float64(1.164*(float64(c.Y)-16)), float64(c.Cb)-128, float64(c.Cr)-128
		return color.NRGBA{R: code(luma + float64(1.596*red)), G: code(luma - float64(0.392*blue) - float64(0.813*red)), B: code(luma + float64(2.017*blue))}
	})
}
