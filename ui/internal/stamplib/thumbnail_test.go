package stamplib

import (
	"math"
	"testing"

	"example.com/planetview/terrain/field"
)

func TestAThumbnailIsLitFromTheTopLeftAndKeepsItsAspect(t *testing.T) {
	const width, height = 64, 32
	values := make([]float32, width*height)
	for i := range values {
		values[i] = float32(max(0, 1-math.Hypot(float64(i%width)-31.5, float64(i/width)-15.5)/16))
	}
	img, middle := drawRelief(field.New(width, height, values)), thumbnailSide/2
	if lit, shaded := img.NRGBAAt(middle-12, middle-12), img.NRGBAAt(middle+12, middle+12); lit.R < 2*shaded.R {
		t.Errorf("the cone's top left is %v and its bottom right %v", lit, shaded)
	}
	if above, beside := img.NRGBAAt(middle, 10), img.NRGBAAt(2, middle); above.A != 0 || beside.A != 255 {
		t.Errorf("above a wide image is %v, and its left edge is %v", above, beside)
	}
}
