package raster

import (
	"image"
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// pattern is what testdata/make-forms.sh saves, as a 16-bit code.
func pattern(x, y, channel int) float64 {
	return float64(1000 + x*(1201+100*channel) + y*977 + x*y*13 + channel*3001)
}

func fixtures(t testing.TB, glob string) []string {
	t.Helper()
	paths, _ := filepath.Glob("testdata/forms/" + glob)
	if len(paths) == 0 {
		t.Fatalf("no fixture matches %s", glob)
	}
	return paths
}

func TestEveryVariantIsReadOrRefusedByName(t *testing.T) {
	for _, path := range fixtures(t, "*") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			words := strings.Split(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), "_")
			img, err := Read(path, nil)
			if words[0] == "refused" {
				if err == nil || !strings.Contains(err.Error(), words[1]) || !strings.Contains(err.Error(), "not supported") {
					t.Fatalf("got %v, want a refusal that names %s", err, words[1])
				}
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			if w, h, err := Size(path, nil); err != nil || w != 21 || h != 18 || img.width != w || img.height != h {
				t.Fatalf("Size gives %d × %d, %v, and Read %d × %d; want 21 × 18", w, h, err, img.width, img.height)
			}
			bits, _ := strconv.Atoi(words[1])
			comparePattern(t, img, words[0], bits)
		})
	}
}

func comparePattern(t *testing.T, img *Image, channels string, bits int) {
	t.Helper()
	tolerance := math.Ldexp(1, 16-bits) + 1
	if bits == 16 {
		tolerance = 0.01
	}
	for c, name := range []string{"red", "green", "blue", "alpha"} {
		values, err := img.channel(name)
		if err != nil {
			t.Fatal(err)
		}
		for i, v := range values {
			x, y := i%img.width, i/img.width
			got, want := float64(v)*65535, pattern(x, y, c)
			switch {
			case name == "alpha" && channels != "rgba":
				want = 65535
			case channels == "metres":
				got, want = float64(v)+32768, pattern(x, y, 0)
			case channels == "cropped" && !image.Pt(x, y).In(image.Rect(5, 4, 14, 11)):
				want = 0
			case channels == "grey" || channels == "cropped":
				want = pattern(x, y, 0)
			}
			if !(math.Abs(got-want) <= tolerance) {
				t.Fatalf("%s at (%d, %d) is %.2f, want %.0f", name, x, y, got, want)
			}
		}
	}
}
