package raster

import (
	"math"
	"slices"
	"testing"
)

func rowImage(planes ...[]float32) *Image {
	return &Image{header: header{width: len(planes[0]), height: 1}, planes: planes}
}

func nearly(a, b []float32) bool {
	return slices.EqualFunc(a, b, func(a, b float32) bool { return math.Abs(float64(a-b)) <= 1e-6 })
}

func TestMaskClampsOrStretches(t *testing.T) {
	for name, c := range map[string]struct {
		values, want []float32
		given        *[2]float64
	}{
		"within the margin": {values: []float32{-0.05, 0.25, 1.05}, want: []float32{0, 0.25, 1}},
		"past the margin":   {values: []float32{0.1, 0.6, 1.1}, want: []float32{0, 0.5, 1}},
		"metres with voids": {values: []float32{-100, noData, 0, 300}, want: []float32{0, 0, 0.25, 1}},
		"a named range":     {values: []float32{0, 150, 900}, want: []float32{0, 0.5, 1}, given: &[2]float64{100, 200}},
		"a falling range":   {values: []float32{0, 0.25, noData}, want: []float32{1, 0.75, 0}, given: &[2]float64{1, 0}},
		"one high value":    {values: []float32{500, 500}, want: []float32{1, 1}},
		"nothing but voids": {values: []float32{noData}, want: []float32{0}},
	} {
		if mask, err := rowImage(c.values).Mask("luminance", c.given, 0); err != nil || !nearly(mask.Values(), c.want) {
			t.Errorf("%s: got %v, %v", name, mask, err)
		}
	}
	if _, err := rowImage([]float32{1}).Mask("red", &[2]float64{2, 2}, 0); err == nil {
		t.Error("an empty range was taken")
	}
}

func TestChannelsAreData(t *testing.T) {
	rgba := rowImage([]float32{1, 0, 0}, []float32{0, 1, 0}, []float32{0, 0, 1}, []float32{0, 0.5, 1})
	greyAlpha := rowImage([]float32{0.25}, []float32{0})
	for _, c := range []struct {
		img     *Image
		channel string
		want    []float32
	}{
		{rgba, "luminance", []float32{0.2126, 0.7152, 0.0722}}, {rgba, "red", []float32{1, 0, 0}}, {rgba, "alpha", []float32{0, 0.5, 1}},
		{greyAlpha, "blue", []float32{0.25}}, {greyAlpha, "alpha", []float32{0}}, {rowImage([]float32{0}), "alpha", []float32{1}},
	} {
		if mask, err := c.img.Mask(c.channel, nil, 0); err != nil || !nearly(mask.Values(), c.want) {
			t.Errorf("%s of %v is %v, %v", c.channel, c.img.planes, mask, err)
		}
	}
}

func TestVoidsAreFilledFromTheirNeighbours(t *testing.T) {
	const side = 61
	img := newImage(header{width: side, height: side}, 1)
	slope := func(i int) float32 { return float32(1000 + 3*(i%side) + i/side) }
	for i := range img.planes[0] {
		if img.planes[0][i] = slope(i); math.Hypot(float64(i%side-25), float64(i/side-33)) < 14 || i == 0 {
			img.planes[0][i] = noData
		}
	}
	heights, err := img.Heightmap()
	if err != nil {
		t.Fatal(err)
	}
	for i, v := range heights.Values() {
		if off := math.Abs(float64(v - slope(i))); !(off <= 4) || off > 0 && !isNoData(img.planes[0][i]) {
			t.Fatalf("pixel (%d, %d) is %v on a slope at %v", i%side, i/side, v, slope(i))
		}
	}
	if _, err := rowImage([]float32{noData}).Heightmap(); err == nil {
		t.Error("an image with no data became a layer")
	}
}
