package assets_test

import (
	"math"
	"testing"

	"example.com/planetview/assets"
	"example.com/planetview/internal/base/builtin"
	"example.com/planetview/internal/base/srgb"
	"example.com/planetview/terrain"
)

// meanOver averages a channel, decoded by value, over a square of a texture.
func meanOver(t *terrain.Texture, channel, left, top, side int, value *[256]float64) (mean float64) {
	for y := top; y < top+side; y++ {
		for x := left; x < left+side; x++ {
			mean += value[t.RGBA[4*(y*t.Width+x)+channel]]
		}
	}
	return mean / float64(side*side)
}

// seam returns how much more the texels differ across a texture's edges than across the worst border of JPEG blocks within it.
func seam(t *terrain.Texture) (ratio float64) {
	for _, stride := range [][2]int{{4, 4 * t.Width}, {4 * t.Width, 4}} {
		across := func(line int) (sum float64) {
			for i := range t.Width {
				sum += math.Abs(float64(t.RGBA[line*stride[0]+i*stride[1]]) - float64(t.RGBA[(line+t.Width-1)%t.Width*stride[0]+i*stride[1]]))
			}
			return sum
		}
		within := 0.0
		for line := 8; line < t.Width; line += 8 {
			within = max(within, across(line))
		}
		ratio = max(ratio, across(0)/within)
	}
	return ratio
}

func TestBuiltinMaterialsTileEvenlyAndHaveTheirListedMeans(t *testing.T) {
	var linear, plain [256]float64
	for code := range linear {
		linear[code], plain[code] = srgb.DecodeByte(uint8(code)), float64(code)/255
	}
	for _, m := range builtin.Materials {
		maps, ok := assets.Material(m.Name)
		if !ok {
			t.Fatalf("%s has no maps", m.Name)
		}
		side := maps.Albedo.Width
		near := func(what string, got, want, leeway float64) {
			if math.Abs(got-want) > leeway {
				t.Errorf("%s: %s is %.3f, not %.3f", m.Name, what, got, want)
			}
		}
		for channel, color := range m.Color {
			for quarter := range 4 { // in sRGB codes, of which JPEG's subsampled chroma costs a dark channel up to two
				mean := meanOver(maps.Albedo, channel, quarter%2*side/2, quarter/2*side/2, side/2, &linear)
				near("the albedo of a quarter", float64(srgb.EncodeByte(mean)), 255*color, 3)
			}
		}
		near("the roughness", meanOver(maps.Roughness, 1, 0, 0, side, &plain), m.Roughness, 0.01)
		near("the height", meanOver(maps.Height, 0, 0, 0, side, &plain), 0.5, 0.01)
		near("the normal's x", meanOver(maps.Normal, 0, 0, 0, side, &plain), 0.5, 0.01)
		near("the normal's y", meanOver(maps.Normal, 1, 0, 0, side, &plain), 0.5, 0.01)
		if ratio := max(seam(maps.Albedo), seam(maps.Height)); ratio > 1.3 {
			t.Errorf("%s: its edges differ %.2f times as much as any lines within it", m.Name, ratio)
		}
	}
}
