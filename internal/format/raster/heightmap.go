package raster

import (
	"errors"
	"slices"

	"example.com/planetview/terrain/field"
)

// Heightmap returns the luminance for use as a layer, with no-data filled from its neighbours.
func (img *Image) Heightmap() (*field.Map, error) {
	if img.placementErr != nil {
		return nil, img.placementErr
	}
	values := img.luminance()
	if slices.ContainsFunc(values, isNoData) {
		if low, high := dataRange(values); low > high {
			return nil, errors.New("every pixel is marked as no-data")
		}
		values = slices.Clone(values)
		fillVoids(values, img.width, img.height)
	}
	return &field.Map{Field: field.New(img.width, img.height, values), Placement: img.placement}, nil
}

// fillVoids replaces no-data by Laplace interpolation, solved coarse to fine: it fills a half-size grid recursively,
// upsamples that, and runs Gauss–Seidel sweeps. The fill meets the void's rim and stays within the data's range, and
// the time is linear in the pixels. At least one value must be data.
func fillVoids(values []float32, width, height int) {
	var voids []int32
	for i, v := range values {
		if isNoData(v) {
			voids = append(voids, int32(i))
		}
	}
	if len(voids) == 0 {
		return
	}
	halfWidth, halfHeight := (width+1)/2, (height+1)/2
	half := downsampleData(values, width, height)
	fillVoids(half, halfWidth, halfHeight)
	for _, i := range voids {
		values[i] = half[int(i)/width/2*halfWidth+int(i)%width/2]
	}
	const passes = 8
	for range passes {
		for _, void := range voids {
			i := int(void)
			sum, count := 0.0, 0.0
			add := func(inside bool, neighbour int) {
				if inside {
					sum, count = sum+float64(values[neighbour]), count+1
				}
			}
			x := i % width
			add(x > 0, i-1)
			add(x+1 < width, i+1)
			add(i >= width, i-width)
			add(i+width < len(values), i+width)
			values[i] = float32(sum / count)
		}
		slices.Reverse(voids) // alternating the sweep's direction avoids a bias
	}
}

// downsampleData averages the data in each 2 × 2 block; a block with none is no-data.
func downsampleData(values []float32, width, height int) []float32 {
	half := make([]float32, 0, (width+1)/2*((height+1)/2))
	for y := 0; y < height; y += 2 {
		for x := 0; x < width; x += 2 {
			sum, count := 0.0, 0.0
			for j := y; j < min(y+2, height); j++ {
				for _, v := range values[j*width+x : j*width+min(x+2, width)] {
					if !isNoData(v) {
						sum, count = sum+float64(v), count+1
					}
				}
			}
			half = append(half, float32(sum/count))
		}
	}
	return half
}
