package field_test

import (
	"math"
	"testing"

	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain/field"
)

func TestSamplePassesThroughTexelsWithoutFacets(t *testing.T) {
	const h = 1e-6
	for _, f := range []*field.Field{testworld.NoisyField(1, 1), testworld.NoisyField(2, 5), testworld.NoisyField(9, 7)} {
		width, _ := f.Size()
		for i, v := range f.Values() {
			x, y := float64(i%width), float64(i/width)
			if got := f.Sample(x, y, 0); got != float64(v) {
				t.Fatalf("texel (%v, %v) reads %v, not %v", x, y, got, v)
			}
			bend := f.Sample(x-h, y+0.3, 0) - 2*f.Sample(x, y+0.3, 0) + f.Sample(x+h, y+0.3, 0)
			if inside := x > 0 && int(x) < width-1; inside && math.Abs(bend/h) > 1e-4 {
				t.Fatalf("the slope jumps by %v at column %v", bend/h, x)
			}
		}
		if got := f.Sample(math.NaN(), -1e300, 0); got != float64(f.Values()[0]) {
			t.Errorf("past the corner it reads %v", got)
		}
	}
}

func TestReduceAveragesByArea(t *testing.T) {
	for _, c := range [][5]int{{12, 8, 6, 6, 4}, {7, 11, 4, 3, 4}, {100, 1, 9, 9, 1}, {5, 3, 64, 5, 3}} {
		width, height := c[0], c[1]
		f := testworld.NoisyField(width, height)
		reduced := f.Reduce(c[2])
		columns, rows := reduced.Size()
		if columns != c[3] || rows != c[4] {
			t.Fatalf("%v gives %d × %d", c, columns, rows)
		}
		for i, got := range reduced.Values() {
			sum := 0.0 // on a grid fine enough for both
			for k := range f.Values() {
				x, y := i%columns*width+k%width, i/columns*height+k/width
				sum += float64(f.Values()[y/rows*width+x/columns])
			}
			if want := sum / float64(len(f.Values())); math.Abs(float64(got)-want) > 1e-6 {
				t.Fatalf("%v: texel %d is %v, want %v", c, i, got, want)
			}
		}
	}
}

func TestLastMipIsTheMean(t *testing.T) {
	f := testworld.NoisyField(13, 6)
	if got, want := f.Sample(3, 2, 40), float64(f.Reduce(1).Values()[0]); math.Abs(got-want) > 1e-6 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestHashFollowsContentAndShape(t *testing.T) {
	f := testworld.NoisyField(6, 4)
	if f.Hash() != testworld.NoisyField(6, 4).Hash() || f.Hash() == field.New(4, 6, f.Values()).Hash() || f.Hash() == field.New(6, 4, make([]float32, 24)).Hash() {
		t.Error("equal fields differ, or different ones agree")
	}
}
