package export

import (
	"math"

	"example.com/planetview/ground"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/srgb"
	"example.com/planetview/terrain"
)

// look gives the ground's display colour from its biomes' materials and its vertex colour, unlit. It is the viewport's
// rule without fine noise or tree crowns, and an albedo image counts as its average colour.
type look struct {
	materials []terrain.Material
	seaLevel  *float64
	tinted    bool // unless red holds a biome's index
}

func newLook(settings *terrain.Planet) *look {
	l := &look{seaLevel: settings.SeaLevel, tinted: !settings.BiomeIndexInRed}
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

// color returns sRGB. upright is the cosine of the ground's slope.
func (l *look) color(paint ground.Paint, painted [4]uint8, height, upright float64) (rgb [3]uint8) {
	slope := 90 - exact.Asin(upright)/exact.Degree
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
			v *= math.Sqrt(float64(painted[c]) / 255) // it scales light, which is about the square of sRGB
		}
		rgb[c] = unitByte(v / 255)
	}
	return rgb
}

func (l *look) materialColor(m *terrain.Material, height, slope float64) [3]float64 {
	color := m.Color
	// cover lays another colour over it as x passes 0, across a blend of some width.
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
