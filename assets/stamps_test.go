package assets_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"example.com/planetview/assets"
	"example.com/planetview/terrain/field"
)

// frozen holds the start of each stamp's hash. Projects rest on these pixels: add a line, and never change one.
var frozen = map[string]string{
	"atoll":     "471bae0bed673086",
	"badlands":  "6f778f946f1a63c6",
	"buttes":    "d4e8820b3f943325",
	"caldera":   "088ab8c5ccdc29e6",
	"canyon":    "ec6dbcfbe64b0fd0",
	"crater":    "c4574be400b8689d",
	"craters":   "31dfa1729c713575",
	"dunes":     "50008e0160daab3f",
	"hills":     "06e76b0ab65229f1",
	"island":    "e3eee99e9755072c",
	"karst":     "a6134f1de56e242f",
	"mesa":      "59da37cae50ffdf9",
	"mountain":  "eb3357378f3436c0",
	"mountains": "74e4ea4dac94f776",
	"ridge":     "420ca5ae0de1a38f",
	"volcano":   "eefe57495ae296df",
}

func eachStamp(t *testing.T, check func(t *testing.T, name string, stamp *field.Field)) {
	for _, name := range assets.StampNames() {
		t.Run(name, func(t *testing.T) {
			stamp, _ := assets.Stamp(name)
			check(t, name, stamp)
		})
	}
}

func TestStampsNeverChange(t *testing.T) {
	if want := slices.Sorted(maps.Keys(frozen)); !slices.Equal(assets.StampNames(), want) {
		t.Errorf("the stamps are %v, want %v", assets.StampNames(), want)
	}
	eachStamp(t, func(t *testing.T, name string, stamp *field.Field) {
		if got := fmt.Sprintf("%.8x", stamp.Hash()); got != frozen[name] {
			t.Errorf("%q: %q, was frozen as %q", name, got, frozen[name])
		}
	})
}

func TestStampsUseSixteenBits(t *testing.T) {
	eachStamp(t, func(t *testing.T, _ string, stamp *field.Field) {
		if low, high := stamp.Range(); low != 0 || high != 1 {
			t.Errorf("its values span %g..%g", low, high)
		}
		if levels := len(slices.Compact(slices.Sorted(slices.Values(stamp.Values())))); levels < 1<<14 {
			t.Errorf("it has only %d levels", levels)
		}
	})
}

func TestStampsFadeToNothingInsideTheBrush(t *testing.T) {
	eachStamp(t, func(t *testing.T, _ string, stamp *field.Field) {
		width, _ := stamp.Size()
		centre := float64(width-1) / 2
		for i, value := range stamp.Values() {
			inside := centre - math.Hypot(float64(i%width)-centre, float64(i/width)-centre) // texels
			if inside < 2 && value != 0 || inside < 6 && value > 0.01 {
				t.Fatalf("it is %g at %.1f texels from the brush's edge", value, inside)
			}
		}
	})
}

func TestUnknownStamp(t *testing.T) {
	for _, name := range []string{"", "mountain.png", "../presets/terra"} {
		if _, ok := assets.Stamp(name); ok {
			t.Errorf("there is a stamp %q", name)
		}
	}
}
