package export

import (
	"math"

	"example.com/planetview/ground"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/srgb"
	"example.com/planetview/terrain"
)

// albedoModel computes the ground's unlit display colour from its biomes' materials and its vertex colour. It follows
// the terrain shader, without detail noise or tree canopy, and with each albedo image reduced to its mean colour.
type albedoModel struct {
	materials []terrain.Material
	seaLevel  *float64
	tinted    bool // unless red holds a biome's index
}

func newAlbedoModel(settings *terrain.Planet) *albedoModel {
	l := &albedoModel{seaLevel: settings.Sea(), tinted: !settings.BiomeIndexInRed}
	for _, biome := range settings.Biomes {
		m := biome.Material
		if m.AlbedoImage[0] != nil {
			for c, channel := range m.AlbedoImage {
				m.Color[c] = float64(channel.Reduce(1).Values()[0])
			}
			m.HighColor = nil
		}
		l.materials = append(l.materials, m)
	}
	return l
}

// color returns the display colour in sRGB, from the biome weights, the vertex colour and the height in metres.
func (l *albedoModel) color(paint ground.Paint, painted [4]uint8, height, cosSlope float64) (rgb [3]uint8) {
	slope := 90 - exact.Asin(cosSlope)/exact.Degree
	var sum [3]float64
	for _, pair := range paint {
		if pair.Weight > 0 {
			for c, v := range l.materialColor(&l.materials[pair.Biome], height, slope) {
				sum[c] += float64(v * float64(pair.Weight))
			}
		}
	}
	for c, v := range sum {
		if l.tinted {
			v *= math.Sqrt(float64(painted[c]) / 255) // the tint multiplies linear light, about the square of sRGB
		}
		rgb[c] = unitByte(v / 255)
	}
	return rgb
}

func (l *albedoModel) materialColor(m *terrain.Material, height, slope float64) [3]float64 {
	color := m.Color
	// cover blends to another colour by a smoothstep of x over −width/2..width/2.
	cover := func(with [3]float64, x, width float64) {
		t := exact.SmoothstepOver(x+float64(width*0.5), width)
		for c := range color {
			color[c] = exact.Mix(color[c], with[c], t)
		}
	}
	if m.HighColor != nil {
		low, high := m.HeightRange[0], m.HeightRange[1]
		cover(*m.HighColor, height-float64((low+high)*0.5), max(high-low, 0))
	}
	if l.seaLevel != nil {
		cover(m.Beach, *l.seaLevel+m.BeachHeight-height, float64(m.BeachHeight*0.5))
	}
	const snowBlend, rockBlend = 20, 10 // metres, degrees
	if m.SnowLine != nil {
		cover(m.Snow, height-*m.SnowLine, snowBlend)
	}
	cover(m.Rock, slope-m.RockSlope, min(rockBlend, m.RockSlope))
	return color
}

func unitByte(v float64) uint8 { return uint8(float64(exact.Clamp(v, 0, 1)*255) + 0.5) }

// linearFromSRGB gives glTF's vertex colours, which are linear, and need 16 bits to keep dark shades apart.
var linearFromSRGB = func() (table [256]uint16) {
	for i := range table {
		table[i] = uint16(math.Round(srgb.DecodeByte(uint8(i)) * math.MaxUint16))
	}
	return table
}()
