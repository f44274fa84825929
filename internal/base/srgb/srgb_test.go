package srgb

import (
	"math"
	"testing"
)

func TestEveryCodeSurvivesDecodingAndEncoding(t *testing.T) {
	for code := range 256 {
		if got := EncodeByte(DecodeByte(uint8(code))); int(got) != code {
			t.Errorf("code %d came back as %d", code, got)
		}
	}
}

func TestHalfTheLightIsCode188(t *testing.T) {
	for linear, want := range map[float64]uint8{-1: 0, 0.5: 188, 2: 255, math.NaN(): 0} {
		if got := EncodeByte(linear); got != want {
			t.Errorf("%v gives code %d, want %d", linear, got, want)
		}
	}
}
