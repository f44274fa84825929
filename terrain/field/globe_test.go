package field

import (
	"math"
	"testing"
)

func TestGlobeHasNoSeamAndOneHeightAtEachPole(t *testing.T) {
	onEdges := randomField(37, 19) // it has samples on both edge meridians and both poles
	for y := range 19 {
		onEdges.values[y*37+36] = onEdges.values[y*37]
	}
	for name, c := range map[string]struct {
		m                         *Map
		left, longitude, latitude float64 // the last two are of texel (0, 0)
	}{
		"plain":       {&Map{Field: randomField(36, 18)}, -180, -175, 85},
		"from 0°":     {&Map{Field: randomField(36, 18)}, 0, 5, 85},
		"edges twice": {&Map{Field: onEdges, Placement: &Placement{-180, 90, 10, 10}}, 77, -180, 90},
	} {
		globe := NewGlobe(c.m, c.left)
		at := func(latitude, longitude float64, mip int) float64 {
			value, covered := globe.At(latitude, longitude, mip)
			if !covered {
				t.Fatalf("%s: %v, %v is not covered", name, latitude, longitude)
			}
			return value
		}
		for i, v := range c.m.values {
			latitude, longitude := c.latitude-10*float64(i/c.m.width), c.longitude+10*float64(i%c.m.width)
			if got := at(latitude, longitude, 0); math.Abs(latitude) < 90 && math.Abs(got-float64(v)) > 1e-9 {
				t.Fatalf("%s: %v, %v reads %v, not %v", name, latitude, longitude, got, v)
			}
		}
		for mip := range 7 {
			const step = 0.05
			for longitude := -200.0; longitude < 200; longitude += step {
				if jump := at(33, longitude+step, mip) - at(33, longitude, mip); math.Abs(jump) > 2*step/10 {
					t.Fatalf("%s, mip %d: a step of %v at %v°", name, mip, jump, longitude)
				}
				for _, pole := range []float64{-90, 90} {
					if off := at(pole*0.9999, longitude, mip) - at(pole, 0, mip); math.Abs(off) > 1e-4 {
						t.Fatalf("%s, mip %d: the pole is pinched by %v at %v°", name, mip, off, longitude)
					}
				}
			}
		}
	}
}

func TestRegionalMapCoversOnlyItsExtent(t *testing.T) {
	f := randomField(20, 10)
	globe := NewGlobe(&Map{Field: f, Placement: &Placement{170.5, 49.5, 1, 1}}, -180)
	if got, _ := globe.At(47.5, -177.5, 0); got != float64(f.values[2*20+12]) {
		t.Errorf("across 180° it reads %v", got)
	}
	for at, want := range map[[2]float64]bool{
		{49.9, 170.1}: true, {40.1, -170.1}: true, {50.1, 175}: false, {39.9, 175}: false, {45, 169.9}: false, {45, -169.9}: false,
	} {
		if _, covered := globe.At(at[0], at[1], 0); covered != want {
			t.Errorf("%v: covered is %v", at, covered)
		}
	}
}
