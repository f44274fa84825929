//go:build cgo

package render

import (
	"math"

	"example.com/planetview/internal/base/srgb"
	"example.com/planetview/internal/thematic"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// biomeMaterial is a biome's row of the table that material.glsl reads. It is packed tightly, because a software
// renderer pays for each texel that a vertex fetches. Heights and distances are metres.
type biomeMaterial struct {
	low, high sqrtColor
	rock      sqrtColor // a is its slope, in halves of a degree
	beach     sqrtColor

	snow      sqrtColor // a is the layer of the biome's albedo image, plus 1
	water     sqrtColor // a is the steepest slope of trees, in halves of a degree
	canopy    sqrtColor // a is the fraction of the ground that trees cover
	treeRange float32   // the trees' draw distance

	heightRange [2]float32 // over which the colour goes from low to high
	beachHeight float32    // over the sea
	snowLine    float32

	treeLine [2]float32 // the lowest and highest ground with trees
	snowFade float32    // the height over which snow thins out
	_        float32
}

const materialColumns = 4

// sqrtColor is a colour as the G-buffer stores it: the square roots of its linear values. The fourth byte is free for
// other data.
type sqrtColor [4]uint8

func sqrtColorOf(linear terrain.Vec, a float64) sqrtColor {
	code := func(x float64) uint8 { return uint8(min(max(x, 0), 255) + 0.5) }
	return sqrtColor{code(255 * math.Sqrt(linear.X)), code(255 * math.Sqrt(linear.Y)), code(255 * math.Sqrt(linear.Z)), code(a)}
}

// materialsKey is everything that a table of materials depends on. Vertices hold only biomes and weights, so a change
// shows in the next frame with no chunk rebuilt.
type materialsKey struct {
	settings *terrain.Planet
	foliage  bool
	quality  stream.Quality
}

// materials is a planet's table of materials and its albedo images.
type materials struct {
	materialsKey
	table     *gpu.Texture
	colors    *gpu.Texture // of the biomes view
	albedos   albedos
	waterTint terrain.Vec // linear; the mean of the biomes'
}

// update rebuilds the table if its key has changed, and reports whether it did.
func (m *materials) update(key materialsKey) bool {
	if key == m.materialsKey {
		return false
	}
	m.materialsKey, m.waterTint = key, terrain.Vec{}
	biomes := key.settings.Biomes
	m.albedos.update(biomes)
	rows := make([]biomeMaterial, len(biomes))
	for i := range biomes {
		rows[i] = m.materialOf(&biomes[i])
		m.waterTint = m.waterTint.Add(linear(biomes[i].Water.Color).Scale(1 / float64(len(biomes))))
	}
	m.table.Delete()
	m.colors.Delete()
	m.colors = newPalette(thematic.BiomeColors(key.settings))
	m.table = gpu.NewTexture(gpu.RGBA32UI, gpu.Nearest, materialColumns, len(rows), gpu.Bytes(rows))
	return true
}

func (m *materials) delete() {
	m.table.Delete()
	m.colors.Delete()
	m.albedos.texture.Delete()
}

func (m *materials) materialOf(b *terrain.Biome) biomeMaterial {
	const noSnow = 1e9
	settings := &b.Material
	low, high, layer := linear(settings.Color), linear(settings.Color), m.albedos.layerOf(settings)
	if layer >= 0 {
		low, high = m.albedos.layers[layer].mean, m.albedos.layers[layer].mean
	} else if settings.HighColor != nil {
		high = linear(*settings.HighColor)
	}
	beachHeight, snowLine := settings.BeachHeight, noSnow
	if m.settings.Sea() == nil {
		beachHeight = 0
	}
	if settings.SnowLine != nil {
		snowLine = *settings.SnowLine
	}
	row := biomeMaterial{
		low: sqrtColorOf(low, 0), high: sqrtColorOf(high, 0), rock: sqrtColorOf(linear(settings.Rock), 2*settings.RockSlope),
		beach: sqrtColorOf(linear(settings.Beach), 0), snow: sqrtColorOf(linear(settings.Snow), float64(layer+1)),
		water:       sqrtColorOf(linear(b.Water.Color), 0),
		heightRange: [2]float32{float32(settings.HeightRange[0]), float32(max(settings.HeightRange[1], settings.HeightRange[0]+0.1))},
		beachHeight: float32(beachHeight), snowLine: float32(snowLine), snowFade: float32(20 + 0.12*min(math.Abs(snowLine), 4000)),
		treeRange: 1,
	}
	if m.foliage {
		row.setCanopy(b.Foliage, m.quality)
	}
	return row
}

// apply sets the uniforms of material.glsl, except uDatum.
func (m *materials) apply(p *gpu.Program) {
	p.Texture("uBiomeMaterials", m.table)
	p.Texture("uBiomeColors", m.colors)
	p.Int("uLastBiome", m.table.Height-1)
	p.Bool("uVertexTint", !m.settings.BiomeIndexInRed)
}

func linear(c [3]float64) terrain.Vec {
	return terrain.Vec{X: srgb.Decode(c[0]), Y: srgb.Decode(c[1]), Z: srgb.Decode(c[2])}
}

func linearBytes(c [4]uint8) terrain.Vec {
	return linear([3]float64{float64(c[0]) / 255, float64(c[1]) / 255, float64(c[2]) / 255})
}
