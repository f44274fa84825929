//go:build cgo

package render

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/srgb"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

// Albedo images are resampled to one square size, to fit in one texture array. Biomes beyond maxAlbedoImages keep their
// plain colour.
const (
	albedoSize      = 1024
	maxAlbedoImages = 32
)

type albedoImage [3]*field.Field

// albedoLayer is an image split into its mean colour, which goes into the biome's material and so also shows from afar,
// and each texel's ratio to that mean.
type albedoLayer struct {
	image  albedoImage
	repeat float64 // the width of one repeat, in metres
	mean   terrain.Vec
	ratios []byte // RGBA8: sqrt(texel / mean) / 2
}

// albedos holds the albedo images of a planet's biomes, as one texture array.
type albedos struct {
	layers  []albedoLayer
	texture *gpu.Texture // nil without any
}

// layerOf returns the index of a material's image in the array, or −1.
func (a *albedos) layerOf(m *terrain.Material) int {
	return slices.IndexFunc(a.layers, func(l albedoLayer) bool { return l.image == m.AlbedoImage && l.repeat == m.TextureSize })
}

// update matches the layers to the biomes, and uploads the array again only if the images changed.
func (a *albedos) update(biomes []terrain.Biome) {
	old := a.layers
	a.layers = nil
	for i := range biomes {
		m := &biomes[i].Material
		if m.AlbedoImage[0] == nil || a.layerOf(m) >= 0 || len(a.layers) == maxAlbedoImages {
			continue
		}
		var layer albedoLayer
		if at := slices.IndexFunc(old, func(l albedoLayer) bool { return l.image == m.AlbedoImage }); at >= 0 {
			layer = old[at]
		} else {
			layer = newAlbedoLayer(m.AlbedoImage)
		}
		layer.repeat = m.TextureSize
		a.layers = append(a.layers, layer)
	}
	if slices.EqualFunc(old, a.layers, func(a, b albedoLayer) bool { return a.image == b.image }) {
		return
	}
	a.texture.Delete()
	a.texture = nil
	if len(a.layers) > 0 {
		var texels []byte
		for _, layer := range a.layers {
			texels = append(texels, layer.ratios...)
		}
		a.texture = gpu.NewArray(gpu.RGBA8, gpu.Mipmaps|gpu.Repeat, albedoSize, albedoSize, len(a.layers), texels)
	}
}

func newAlbedoLayer(image albedoImage) albedoLayer {
	const steps = 1023
	var decoded [steps + 1]float64
	for i := range decoded {
		decoded[i] = srgb.Decode(float64(i) / steps)
	}
	var mean [3]float64
	ratios, values := make([]byte, 4*albedoSize*albedoSize), make([]float64, albedoSize*albedoSize)
	for c, channel := range image {
		channel = channel.Reduce(albedoSize)
		width, height := channel.Size()
		for k := range values {
			x, y := (float64(k%albedoSize)+0.5)*float64(width)/albedoSize, (float64(k/albedoSize)+0.5)*float64(height)/albedoSize
			values[k] = decoded[int(min(max(channel.Sample(x-0.5, y-0.5, 0), 0), 1)*steps)]
			mean[c] += values[k] / float64(len(values))
		}
		for k, value := range values {
			ratios[4*k+c] = byte(min(127.5*math.Sqrt(value/max(mean[c], 1e-6))+0.5, 255))
		}
	}
	return albedoLayer{image: image, mean: vector.Of(mean), ratios: ratios}
}

// apply sets the triplanar mapping uniforms of ground.frag. cameraPos is in the planet's space, and is reduced modulo
// each repeat in float64 to keep the texture coordinates precise.
func (a *albedos) apply(p *gpu.Program, cameraPos terrain.Vec) {
	if a.texture == nil {
		return
	}
	transforms := make([][4]float32, len(a.layers))
	for i, layer := range a.layers {
		wrap := func(x float64) float32 { return float32(math.Mod(x/layer.repeat, 1)) }
		transforms[i] = [4]float32{wrap(cameraPos.X), wrap(cameraPos.Y), wrap(cameraPos.Z), float32(1 / layer.repeat)}
	}
	p.Texture("uAlbedoImages", a.texture)
	p.Vec4s("uAlbedoTransforms", transforms)
}
