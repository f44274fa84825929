package field

import (
	"math"
	"math/rand/v2"
	"testing"
)

func randomField(width, height int) *Field {
	random, values := rand.New(rand.NewPCG(uint64(width), uint64(height))), make([]float32, width*height)
	for i := range values {
		values[i] = random.Float32()
	}
	return New(width, height, values)
}

func TestSamplePassesThroughTexelsWithoutFacets(t *testing.T) {
	const h = 1e-6
	for _, f := range []*Field{randomField(1, 1), randomField(2, 5), randomField(9, 7)} {
		for i, v := range f.values {
			x, y := float64(i%f.width), float64(i/f.width)
			if got := f.Sample(x, y, 0); got != float64(v) {
				t.Fatalf("texel (%v, %v) reads %v, not %v", x, y, got, v)
			}
			bend := f.Sample(x-h, y+0.3, 0) - 2*f.Sample(x, y+0.3, 0) + f.Sample(x+h, y+0.3, 0)
			if inside := x > 0 && int(x) < f.width-1; inside && math.Abs(bend/h) > 1e-4 {
				t.Fatalf("the slope jumps by %v at column %v", bend/h, x)
			}
		}
		if got := f.Sample(math.NaN(), -1e300, 0); got != float64(f.values[0]) {
			t.Errorf("past the corner it reads %v", got)
		}
	}
}

func TestReduceAveragesByArea(t *testing.T) {
	for _, c := range [][5]int{{12, 8, 6, 6, 4}, {7, 11, 4, 3, 4}, {100, 1, 9, 9, 1}, {5, 3, 64, 5, 3}} {
		f := randomField(c[0], c[1])
		reduced := f.Reduce(c[2])
		if reduced.width != c[3] || reduced.height != c[4] {
			t.Fatalf("%v gives %d × %d", c, reduced.width, reduced.height)
		}
		for i, got := range reduced.values {
			sum := 0.0 // on a grid fine enough for both
			for k := range f.values {
				x, y := i%reduced.width*f.width+k%f.width, i/reduced.width*f.height+k/f.width
				sum += float64(f.values[y/reduced.height*f.width+x/reduced.width])
			}
			if want := sum / float64(len(f.values)); math.Abs(float64(got)-want) > 1e-6 {
				t.Fatalf("%v: texel %d is %v, want %v", c, i, got, want)
			}
		}
	}
}

func TestLastMipIsTheMean(t *testing.T) {
	f := randomField(13, 6)
	if got, want := f.Sample(3, 2, 40), float64(f.Reduce(1).values[0]); math.Abs(got-want) > 1e-6 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestHashFollowsContentAndShape(t *testing.T) {
	f := randomField(6, 4)
	if f.Hash() != randomField(6, 4).Hash() || f.Hash() == New(4, 6, f.values).Hash() || f.Hash() == New(6, 4, make([]float32, 24)).Hash() {
		t.Error("equal fields differ, or different ones agree")
	}
}
