package export

import (
	"math"

	"example.com/planetview/ground"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/srgb"
)

// albedoModel gives the ground's unlit colour from afar: the mean colours of its materials, mixed in linear light, times its
// vertex colour.
type albedoModel struct {
	palette []ground.Material
	tinted  bool // unless red holds a biome's index
}

func newAlbedoModel(s *ground.Snapshot) *albedoModel {
	return &albedoModel{s.Palette(), !s.Settings().BiomeIndexInRed}
}

// color returns sRGB.
func (l *albedoModel) color(cover ground.Cover, painted [4]uint8) (rgb [3]uint8) {
	for c := range rgb {
		sum := 0.0
		for _, pair := range cover {
			sum += float64(l.palette[pair.Material].Mean[c] * float64(pair.Weight))
		}
		if l.tinted {
			sum *= float64(painted[c]) / 255
		}
		rgb[c] = srgb.EncodeByte(sum / 255)
	}
	return rgb
}

func unitByte(v float64) uint8 { return uint8(float64(exact.Clamp(v, 0, 1)*255) + 0.5) }

// linearFromSRGB gives glTF's vertex colours, which are linear, and need 16 bits to keep dark shades apart.
var linearFromSRGB = func() (table [256]uint16) {
	for i := range table {
		table[i] = uint16(math.Round(srgb.DecodeByte(uint8(i)) * math.MaxUint16))
	}
	return table
}()
