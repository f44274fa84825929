package material

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/builtin"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// noLimit is the open end of a condition's range.
const noLimit = 1e15

// from holds from a value upward, and rises over a width that is centred on the value.
func from(by terrain.Measure, value, width float64) terrain.Condition {
	c := terrain.Condition{By: by, Range: [2]float64{value + float64(width/2), noLimit}, Fade: width}
	if by == terrain.BySlope {
		c.Range = [2]float64{min(c.Range[0], 90), 90}
	}
	return c
}

func upToBeach(p *terrain.Planet, height float64) terrain.Condition {
	return terrain.Condition{By: terrain.ByHeight, Range: [2]float64{-noLimit, *p.Sea() + float64(0.6*height)}, Fade: 0.8 * height}
}

func surfaceOf(name string, where ...terrain.Condition) terrain.Surface {
	return terrain.Surface{Material: name, Opacity: 1, Where: where}
}

// StartingSurfaces returns those of a new biome: grass, sand on any shore, and granite above scree.
func StartingSurfaces(p *terrain.Planet) []terrain.Surface {
	surfaces := []terrain.Surface{surfaceOf("builtin:grass")}
	if p.Sea() != nil {
		surfaces = append(surfaces, surfaceOf("builtin:sand", upToBeach(p, 2.5)))
	}
	return append(surfaces, surfaceOf("builtin:scree", from(terrain.BySlope, 34, 4)), surfaceOf("builtin:granite", from(terrain.BySlope, 39, 6)))
}

// ConvertTable gives a biome of p that has no surfaces the ones that its table describes. Each lays a built-in material in
// the table's colour, which is added to p's materials unless one there is the same.
func ConvertTable(p *terrain.Planet, b *terrain.Biome) {
	t := table{settings: &b.Material}
	for _, which := range partsOf(p, b) {
		m, where := terrain.NewGroundMaterial(), []terrain.Condition(nil)
		recolor := func(color [3]float64, bases ...string) {
			m.Base, m.MeanColor = nearestBuiltin(color, bases), &color
		}
		soils := []string{"grass", "dry_grass", "dirt", "sand", "gravel", "snow"}
		switch s := t.settings; which {
		case groundPart:
			if s.Albedo != "" {
				m.Albedo, m.Size = s.Albedo, new(s.TextureSize)
			} else {
				recolor(s.Color, soils...)
			}
		case highPart:
			if s.Albedo != "" {
				continue
			}
			recolor(*s.HighColor, soils...)
			width := max(s.HeightRange[1]-s.HeightRange[0], 0)
			where = append(where, from(terrain.ByHeight, s.HeightRange[0]+float64(width/2), width))
		case beachPart:
			recolor(s.Beach, "sand", "gravel", "mud", "ice")
			where = append(where, upToBeach(p, s.BeachHeight))
		case snowPart:
			recolor(s.Snow, "snow")
			where = append(where, from(terrain.ByHeight, *s.SnowLine, math.Round(t.snowFade())))
		case rockPart:
			recolor(s.Rock, "granite", "layered_rock", "basalt", "ice")
			where = append(where, from(terrain.BySlope, s.RockSlope, rockEdge))
		}
		b.Surfaces = append(b.Surfaces, surfaceOf(addOnce(p, m, b.Name+" "+string(which)), where...))
	}
}

// nearestBuiltin returns the reference of the one among some built-in materials whose colour is nearest.
func nearestBuiltin(color [3]float64, names []string) (reference string) {
	least := math.Inf(1)
	for _, m := range builtin.Materials {
		if distance := vector.Of(m.Color).Sub(vector.Of(color)).Len(); distance < least && slices.Contains(names, m.Name) {
			reference, least = setting.Builtin+m.Name, distance
		}
	}
	return reference
}

// addOnce returns the name of a material of p that looks like m, which it adds under a free name if there is none.
func addOnce(p *terrain.Planet, m terrain.GroundMaterial, name string) string {
	for i := range p.Materials {
		if m.Name = p.Materials[i].Name; setting.Equal(&m, &p.Materials[i]) {
			return m.Name
		}
	}
	for m.Name = name; p.MaterialIndex(m.Name) >= 0; {
		m.Name += "'"
	}
	p.Materials = append(p.Materials, m)
	return m.Name
}
