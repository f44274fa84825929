package mipmap

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"

	"example.com/planetview/terrain"
)

func TestTexelsAreAveragedAsTheirContentAsks(t *testing.T) {
	pair := &terrain.Texture{Width: 2, Height: 1, RGBA: []byte{0, 77, 0, 0, 255, 77, 0, 255}}
	for content, want := range map[Content][]byte{Data: {128, 77, 0, 128}, Color: {188, 77, 0, 128}, Cutout: {255, 77, 0, 128}} {
		if got := Halve(pair, content); !bytes.Equal(got.RGBA, want) {
			t.Errorf("content %d gives %v, want %v", content, got.RGBA, want)
		}
	}
	odd := &terrain.Texture{Width: 3, Height: 1, RGBA: []byte{0, 0, 0, 0, 0, 0, 0, 0, 90, 90, 90, 90}}
	if got := Halve(odd, Data); !bytes.Equal(got.RGBA, []byte{30, 30, 30, 30}) {
		t.Errorf("the odd texel is lost: %v", got.RGBA)
	}
}

func TestEveryMipmapOfACutoutKeepsItsCoverageAndItsColour(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, isLeaf := range map[string]func(x, y int) bool{
		"needles": func(int, int) bool { return random.IntN(5) == 0 },
		"stripes": func(x, _ int) bool { return x%4 == 0 },
		"net":     func(x, y int) bool { return x%4 > 0 && y%8 > 0 },
		"disc":    func(x, y int) bool { return math.Hypot(float64(x-60), float64(y-70)) < 40 },
	} {
		leaves := &terrain.Texture{Width: 128, Height: 128, RGBA: make([]byte, 4*128*128)}
		for k := range 128 * 128 {
			if isLeaf(k%128, k/128) {
				copy(leaves.RGBA[4*k:], []byte{40, 160, 40, 255})
			}
		}
		for _, cutoff := range []float64{0.2, 0.5, 0.9} {
			for _, level := range CutoutChain(leaves, cutoff) {
				if got, want := Coverage(level, cutoff), Coverage(leaves, cutoff); math.Abs(got-want) > 0.03 {
					t.Errorf("%s at %g: %d texels wide it covers %.2f, want %.2f", name, cutoff, level.Width, got, want)
				}
				for k := 1; k < len(level.RGBA); k += 4 {
					if level.RGBA[k] < 155 {
						t.Fatalf("%s: %d texels wide it has a dark fringe: %d", name, level.Width, level.RGBA[k])
					}
				}
			}
		}
	}
}
