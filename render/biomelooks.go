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

// biomeLook is a biome's row of the table that material.glsl reads. It is packed tightly, because a software renderer
// pays for each texel that a vertex fetches. Heights and distances are metres.
type biomeLook struct {
	water       sqrtColor // a is the steepest slope of trees, in halves of a degree
	canopy      sqrtColor // a is the fraction of the ground that trees cover
	treeRange   float32   // the trees' draw distance
	beachHeight float32   // over the sea

	treeLine  [2]float32 // the lowest and highest ground with trees
	treeShare float32    // of the ground that the trees' conditions on noise leave them
	_         float32
}

const biomeLookColumns = 2

// sqrtColor is a colour as the G-buffer stores it: the square roots of its linear values. The fourth byte is free for
// other data.
type sqrtColor [4]uint8

func sqrtColorOf(linear terrain.Vec, a float64) sqrtColor {
	code := func(x float64) uint8 { return uint8(min(max(x, 0), 255) + 0.5) }
	return sqrtColor{code(255 * math.Sqrt(linear.X)), code(255 * math.Sqrt(linear.Y)), code(255 * math.Sqrt(linear.Z)), code(a)}
}

// biomeLooksKey is everything that the table depends on. Vertices hold only biomes and weights, so a change shows in the
// next frame with no chunk rebuilt.
type biomeLooksKey struct {
	settings *terrain.Planet
	foliage  bool
	quality  stream.Quality
}

// biomeLooks is what a planet's biomes add to its materials.
type biomeLooks struct {
	biomeLooksKey
	table     *gpu.Texture
	colors    *gpu.Texture // of the biomes view
	waterTint terrain.Vec  // linear; the mean of the biomes'
}

// update rebuilds the table if its key has changed, and reports whether it did.
func (b *biomeLooks) update(key biomeLooksKey) bool {
	if key == b.biomeLooksKey {
		return false
	}
	b.biomeLooksKey, b.waterTint = key, terrain.Vec{}
	biomes := key.settings.Biomes
	rows := make([]biomeLook, len(biomes))
	for i := range biomes {
		water := linear(biomes[i].Water.Color)
		rows[i] = biomeLook{water: sqrtColorOf(water, 0), beachHeight: float32(biomes[i].Material.BeachHeight), treeRange: 1}
		if key.foliage {
			rows[i].setCanopy(key.settings, biomes[i].Foliage, key.quality)
		}
		b.waterTint = b.waterTint.Add(water.Scale(1 / float64(len(biomes))))
	}
	b.delete()
	b.colors = newPalette(thematic.BiomeColors(key.settings))
	b.table = gpu.NewTexture(gpu.RGBA32UI, gpu.Nearest, biomeLookColumns, len(rows), gpu.Bytes(rows))
	return true
}

func (b *biomeLooks) delete() {
	b.table.Delete()
	b.colors.Delete()
}

// apply sets the uniforms of material.glsl.
func (b *biomeLooks) apply(p *gpu.Program) {
	p.Texture("uBiomeLooks", b.table)
	p.Texture("uBiomeColors", b.colors)
	p.Int("uLastBiome", b.table.Height-1)
	p.Bool("uVertexTint", !b.settings.BiomeIndexInRed)
}

func linear(c [3]float64) terrain.Vec {
	c = srgb.DecodeColor(c)
	return terrain.Vec{X: c[0], Y: c[1], Z: c[2]}
}

func linearBytes(c [4]uint8) terrain.Vec {
	return linear([3]float64{float64(c[0]) / 255, float64(c[1]) / 255, float64(c[2]) / 255})
}
