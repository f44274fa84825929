package stamplib

import (
	"errors"
	"fmt"
	"image"
	"strings"

	"example.com/planetview/assets"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/format/raster"
	"example.com/planetview/terrain/field"
	"example.com/planetview/ui/internal/bitmap"
)

const (
	thumbnailSide = 160
	// maxPixels keeps browsing a folder of huge images from taking the memory that the planet needs.
	maxPixels = 8192 * 8192
)

var errTooLarge = errors.New("too large for a thumbnail")

// thumbnail draws the stamp of a path or a builtin: reference, and describes its size.
func thumbnail(source string) (img *image.NRGBA, description string, err error) {
	if name, isBuiltin := strings.CutPrefix(source, setting.Builtin); isBuiltin {
		mask, _ := assets.Stamp(name)
		width, height := mask.Size()
		return drawRelief(mask.Reduce(thumbnailSide)), fmt.Sprintf("%d × %d", width, height), nil
	}
	width, height, err := raster.Size(source, nil)
	if err != nil {
		return nil, "", err
	}
	if description = fmt.Sprintf("%d × %d", width, height); width*height > maxPixels {
		return nil, description, errTooLarge
	}
	file, err := raster.Read(source, nil)
	if err != nil {
		return nil, "", err
	}
	mask, err := file.Mask("luminance", nil, thumbnailSide)
	if err != nil {
		return nil, "", err
	}
	return drawRelief(mask), fmt.Sprintf("%s, %d bits", description, file.Bits()), nil
}

// drawRelief renders a mask as a hill-shaded relief, lighter where it is higher, centred in a square.
func drawRelief(mask *field.Field) *image.NRGBA {
	const relief = 0.3 // the height of a value of 1, in widths
	low, high := [3]float64{0.24, 0.26, 0.29}, [3]float64{0.78, 0.74, 0.66}
	img := image.NewNRGBA(image.Rect(0, 0, thumbnailSide, thumbnailSide))
	width, height := mask.Size()
	step := float64(max(width, height)) / thumbnailSide // texels a pixel
	for pixel := range thumbnailSide * thumbnailSide {
		x := (float64(pixel%thumbnailSide)+0.5-thumbnailSide/2)*step + float64(width-1)/2
		y := (float64(pixel/thumbnailSide)+0.5-thumbnailSide/2)*step + float64(height-1)/2
		if x < -0.5 || y < -0.5 || x > float64(width)-0.5 || y > float64(height)-0.5 {
			continue
		}
		right := mask.Sample(x+step/2, y, 0) - mask.Sample(x-step/2, y, 0)
		top := mask.Sample(x, y-step/2, 0) - mask.Sample(x, y+step/2, 0)
		bitmap.SetPixel(img, pixel, bitmap.Lerp(low, high, mask.Sample(x, y, 0)), bitmap.Hillshade(right*relief*thumbnailSide, top*relief*thumbnailSide))
	}
	return img
}
