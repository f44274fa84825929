package equirect

import (
	"math"
	"testing"

	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain/field"
)

func TestGlobeHasNoSeamAndOneHeightAtEachPole(t *testing.T) {
	onEdges := testworld.NoisyField(37, 19) // it has samples on both edge meridians and both poles
	for y := range 19 {
		onEdges.Values()[y*37+36] = onEdges.Values()[y*37]
	}
	for name, c := range map[string]struct {
		m                         *field.Map
		left, longitude, latitude float64 // the last two are of texel (0, 0)
	}{
		"plain":       {&field.Map{Field: testworld.NoisyField(36, 18)}, -180, -175, 85},
		"from 0°":     {&field.Map{Field: testworld.NoisyField(36, 18)}, 0, 5, 85},
		"edges twice": {&field.Map{Field: onEdges, Placement: &field.Placement{Longitude: -180, Latitude: 90, LongitudeStep: 10, LatitudeStep: 10}}, 77, -180, 90},
	} {
		sampler := NewSampler(c.m, c.left)
		at := func(latitude, longitude float64, mip int) float64 {
			value, covered := sampler.At(latitude, longitude, mip)
			if !covered {
				t.Fatalf("%s: %v, %v is not covered", name, latitude, longitude)
			}
			return value
		}
		width, _ := c.m.Size()
		for i, v := range c.m.Values() {
			latitude, longitude := c.latitude-10*float64(i/width), c.longitude+10*float64(i%width)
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
	f := testworld.NoisyField(20, 10)
	sampler := NewSampler(&field.Map{Field: f, Placement: &field.Placement{Longitude: 170.5, Latitude: 49.5, LongitudeStep: 1, LatitudeStep: 1}}, -180)
	if got, _ := sampler.At(47.5, -177.5, 0); got != float64(f.Values()[2*20+12]) {
		t.Errorf("across 180° it reads %v", got)
	}
	for at, want := range map[[2]float64]bool{
		{49.9, 170.1}: true, {40.1, -170.1}: true, {50.1, 175}: false, {39.9, 175}: false, {45, 169.9}: false, {45, -169.9}: false,
	} {
		if _, covered := sampler.At(at[0], at[1], 0); covered != want {
			t.Errorf("%v: covered is %v", at, covered)
		}
	}
}
