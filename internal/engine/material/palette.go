// Package material decides what the ground is made of. A planet's palette lists its materials, and its Rules turn the
// finished ground into the four heaviest at each point.
//
// The palette holds the built-in materials, then the planet's own, then those that each biome's table describes. Its order
// follows from names and rules alone, so that a change of look leaves every post as it is.
package material

import (
	"cmp"

	"example.com/planetview/internal/base/builtin"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/base/srgb"
	"example.com/planetview/terrain"
)

// Look is an entry of the palette. It has the fields of ground.Material, which describes them.
type Look struct {
	Name, Builtin   string
	Mean, Tint      [3]float64
	Size, Roughness float64
	Detail          terrain.Detail
	Maps            terrain.Maps
	NormalDirectX   bool
}

// defaultSize is in metres.
const defaultSize = 4

// builtinDetails has the built-in materials that are not soils.
var builtinDetails = map[string]terrain.Detail{
	"sand": terrain.SandDetail, "gravel": terrain.SandDetail, "asphalt": terrain.SandDetail,
	"snow": terrain.SnowDetail, "ice": terrain.SnowDetail,
	"scree": terrain.RockDetail, "granite": terrain.RockDetail, "layered_rock": terrain.RockDetail, "basalt": terrain.RockDetail,
}

// Index returns the place in the palette of a material that a surface or a brush may name, or −1.
func Index(p *terrain.Planet, name string) int {
	if own := p.MaterialIndex(name); own >= 0 {
		return len(builtin.Materials) + own
	}
	if index, err := builtin.Index(name); err == nil && builtin.Is(name) {
		return index
	}
	return -1
}

// Palette returns the looks of a planet's materials.
func Palette(p *terrain.Planet, albedos *Albedos) (looks []Look) {
	for _, m := range builtin.Materials {
		plain := terrain.NewGroundMaterial()
		plain.Name, plain.Base = setting.Builtin+m.Name, m.Name
		looks = append(looks, lookOf(&plain))
	}
	for i := range p.Materials {
		looks = append(looks, lookOf(&p.Materials[i]))
	}
	for i := range p.Biomes {
		for _, part := range partsOf(p, &p.Biomes[i]) {
			looks = append(looks, part.look(p, &p.Biomes[i], albedos))
		}
	}
	return looks
}

func lookOf(m *terrain.GroundMaterial) Look {
	l := Look{
		Name: m.Name, Size: defaultSize, Roughness: m.PlainRoughness, Detail: m.Detail, Maps: m.Maps,
		NormalDirectX: m.NormalDirectX && m.Maps.Normal != nil,
	}
	albedo := [3]float64{1, 1, 1}
	if index, err := builtin.Index(m.Base); m.Base != "" && err == nil {
		base := &builtin.Materials[index]
		l.Builtin, l.Size, l.Roughness, albedo = base.Name, base.Size, base.Roughness, srgb.DecodeColor(base.Color)
		if m.Detail == terrain.SoilDetail {
			l.Detail = cmp.Or(builtinDetails[base.Name], m.Detail)
		}
	}
	if m.Size != nil {
		l.Size = *m.Size
	}
	if m.Maps.Albedo != nil {
		albedo, _ = m.Maps.Albedo.Mean()
	}
	if m.Maps.Roughness != nil {
		_, mean := m.Maps.Roughness.Mean()
		l.Roughness = mean[1]
	}
	l.Tint = srgb.DecodeColor(m.Color)
	for c := range albedo {
		if m.MeanColor != nil && albedo[c] > 0 {
			l.Tint[c] *= srgb.Decode(m.MeanColor[c]) / albedo[c]
		}
		l.Mean[c] = albedo[c] * l.Tint[c]
	}
	return l
}
