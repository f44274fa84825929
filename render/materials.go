//go:build cgo

package render

import (
	"math"

	"example.com/planetview/internal/base/srgb"
	"example.com/planetview/internal/engine/flora"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// material is a biome's row of the table that material.glsl reads. It is packed tightly, because a software renderer
// pays for each texel that a vertex fetches.
type material struct {
	low, high coatColor
	rock      coatColor // a is its slope, in halves of a degree
	beach     coatColor

	snow      coatColor // a is the layer of the biome's albedo image, plus 1
	water     coatColor // a is the steepest slope of trees, in halves of a degree
	crowns    coatColor // a is the share of the ground that they hide
	treeRange float32   // how far they are drawn

	heightRange [2]float32 // where low and high are pure
	beachHeight float32    // over the sea
	snowLine    float32

	treeLine [2]float32 // their lowest and highest ground
	snowFade float32    // the height over which snow thins out
	_        float32
}

const materialColumns = 4

// coatColor is a colour as the shaders blend it: the square roots of its linear values, and a fourth byte.
type coatColor [4]uint8

func coatColorOf(linear terrain.Vec, a float64) coatColor {
	code := func(x float64) uint8 { return uint8(min(max(x, 0), 255) + 0.5) }
	return coatColor{code(255 * math.Sqrt(linear.X)), code(255 * math.Sqrt(linear.Y)), code(255 * math.Sqrt(linear.Z)), code(a)}
}

// palette is all that a table of materials is made from. Vertices hold only biomes and weights, so a new palette shows
// at once, with no chunk rebuilt.
type palette struct {
	settings *terrain.Planet
	foliage  bool
	quality  stream.Quality
}

// materials is a planet's table of materials and its albedo images.
type materials struct {
	palette
	table     *gpu.Texture
	albedos   albedos
	waterTint terrain.Vec // linear; the mean of the biomes'
}

// update reports whether the table changed.
func (m *materials) update(p palette) bool {
	if p == m.palette {
		return false
	}
	m.palette, m.waterTint = p, terrain.Vec{}
	biomes := p.settings.Biomes
	m.albedos.update(biomes)
	rows := make([]material, len(biomes))
	for i := range biomes {
		rows[i] = m.materialOf(&biomes[i])
		m.waterTint = m.waterTint.Add(linear(biomes[i].Water.Color).Scale(1 / float64(len(biomes))))
	}
	m.table.Delete()
	m.table = gpu.NewTexture(gpu.RGBA32UI, gpu.Nearest, materialColumns, len(rows), gpu.Bytes(rows))
	return true
}

func (m *materials) delete() {
	m.table.Delete()
	m.albedos.texture.Delete()
}

func (m *materials) materialOf(b *terrain.Biome) material {
	const noSnow = 1e9
	look := &b.Material
	low, high, layer := linear(look.Color), linear(look.Color), m.albedos.layerOf(look)
	if layer >= 0 {
		low, high = m.albedos.layers[layer].mean, m.albedos.layers[layer].mean
	} else if look.HighColor != nil {
		high = linear(*look.HighColor)
	}
	beachHeight, snowLine := look.BeachHeight, noSnow
	if m.settings.SeaLevel == nil {
		beachHeight = 0
	}
	if look.SnowLine != nil {
		snowLine = *look.SnowLine
	}
	row := material{
		low: coatColorOf(low, 0), high: coatColorOf(high, 0), rock: coatColorOf(linear(look.Rock), 2*look.RockSlope),
		beach: coatColorOf(linear(look.Beach), 0), snow: coatColorOf(linear(look.Snow), float64(layer+1)),
		water:       coatColorOf(linear(b.Water.Color), 0),
		heightRange: [2]float32{float32(look.HeightRange[0]), float32(max(look.HeightRange[1], look.HeightRange[0]+0.1))},
		beachHeight: float32(beachHeight), snowLine: float32(snowLine), snowFade: float32(20 + 0.12*min(math.Abs(snowLine), 4000)),
		treeRange: 1,
	}
	if m.foliage {
		row.plant(b.Foliage, m.quality)
	}
	return row
}

// plant describes the canopy that stands in for a biome's trees beyond the distance to which they are drawn.
func (row *material) plant(rules []terrain.Foliage, q stream.Quality) {
	const smallestTree = 4 // metres
	var color terrain.Vec
	var total, most float64
	for i := range rules {
		rule := &rules[i]
		model := flora.Model(rule, flora.Far)
		if model == nil || rule.Mask != "none" || flora.Reach(rule) < smallestTree {
			continue
		}
		area, tint := crown(model)
		size := (rule.Scale[0] + rule.Scale[1]) / 2
		cover := area * size * size * rule.Density / 1e4
		if cover > most {
			most = cover
			row.treeLine = [2]float32{float32(rule.Height[0]), float32(rule.Height[1])}
			row.water[3], row.treeRange = uint8(2*rule.Slope[1]+0.5), float32(q.FoliageReach(rule))
		}
		total, color = total+cover, color.Add(tint.Scale(cover))
	}
	if total > 0 {
		const selfShade, sidesSeen = 0.55, 2.5
		row.crowns = coatColorOf(color.Scale(selfShade/total), 255*(1-math.Exp(-sidesSeen*total)))
	}
}

// crown returns the square metres that a model covers from above, and the mean linear colour of what is seen there.
func crown(model *terrain.Model) (area float64, color terrain.Vec) {
	for k := 0; k+2 < len(model.Indices); k += 3 {
		a, b, c := model.Positions[model.Indices[k]], model.Positions[model.Indices[k+1]], model.Positions[model.Indices[k+2]]
		if seen := float64((b[2]-a[2])*(c[0]-a[0])-(b[0]-a[0])*(c[2]-a[2])) / 2; seen > 0 {
			area, color = area+seen, color.Add(linearBytes(model.Colors[model.Indices[k]]).Scale(seen))
		}
	}
	return area, color.Scale(1 / max(area, 1e-9))
}

// apply sets the uniforms of material.glsl, but for the datum.
func (m *materials) apply(p *gpu.Program) {
	p.Texture("uBiomeMaterials", m.table)
	p.Int("uLastBiome", m.table.Height-1)
	p.Bool("uVertexTint", !m.settings.BiomeIndexInRed)
}

func linear(c [3]float64) terrain.Vec {
	return terrain.Vec{X: srgb.Decode(c[0]), Y: srgb.Decode(c[1]), Z: srgb.Decode(c[2])}
}

func linearBytes(c [4]uint8) terrain.Vec {
	return linear([3]float64{float64(c[0]) / 255, float64(c[1]) / 255, float64(c[2]) / 255})
}
