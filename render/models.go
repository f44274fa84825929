//go:build cgo

package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/internal/format/mipmap"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// mapSamplers names the samplers of model.frag, in the order of ModelMaterial.Maps.
var mapSamplers = [...]string{"uBaseColorMap", "uMetallicRoughnessMap", "uNormalMap", "uOcclusionMap", "uEmissiveMap"}

// mapStreams returns the inputs of model.vert beyond a vertex and an instance: the tangents, then each map's texture coordinates.
func mapStreams() []gpu.Stream {
	streams := []gpu.Stream{{Attributes: []gpu.Attribute{{Location: 5, Count: 4, Type: gl.FLOAT}}}}
	for k := range mapSamplers {
		streams = append(streams, gpu.Stream{Attributes: []gpu.Attribute{{Location: uint32(6 + k), Count: 2, Type: gl.FLOAT}}})
	}
	return streams
}

// modelVariant is what a material needs of its shader. A software renderer pays for all that a shader might do, and a
// shader that may discard loses a GPU its early depth test.
type modelVariant struct{ cutout, textured, maps bool }

func (pass *foliagePass) variantOf(m *terrain.ModelMaterial) (v modelVariant) {
	v.cutout = m.AlphaCutoff > 0
	v.textured = m.BaseColorMap.Texture != nil && (v.cutout || !pass.shadows())
	v.maps = !pass.shadows() && cmp.Or(m.MetallicRoughnessMap.Texture, m.NormalMap.Texture, m.OcclusionMap.Texture, m.EmissiveMap.Texture) != nil
	return v
}

func (v modelVariant) defines() (defines []string) {
	for k, on := range []bool{v.cutout, v.textured, v.maps} {
		if on {
			defines = append(defines, []string{"CUTOUT", "TEXTURED", "MAPS"}[k])
		}
	}
	return defines
}

// drawModel draws camera-relative instances of a mesh of a batch's rule. In a shadow map both sides cast.
func (f *foliageDrawer) drawModel(d *stream.FoliageDraw, source *terrain.Model, instances *gpu.Buffer, count int) {
	m := f.foliage.model(source)
	hasLeaves := slices.ContainsFunc(m.parts, func(p terrain.ModelPart) bool { return p.Material.DoubleSided && p.Material.AlphaCutoff > 0 })
	for i := range m.parts {
		material := &m.parts[i].Material
		variant := f.variantOf(material)
		p := f.modelPrograms[variant]
		if p == nil {
			if f.shadows() {
				p = f.use(f.world, "model.vert", "modelcaster.frag", variant.defines()...)
				p.Vec4s("uSunPlane", f.sunPlane())
			} else {
				p = f.use(f.world, "model.vert", "model.frag", variant.defines()...)
				p.Float("uMapSharpening", f.mapSharpening())
			}
			p.Matrix("uProjection", f.projection)
			f.modelPrograms[variant] = p
		}
		p.Use()
		p.Float("uRange", d.Range)
		p.Float("uCrown", m.crown[0], m.crown[1])
		p.Bool("uScattered", !d.Props)
		p.Bool("uLeafy", !d.Props && hasLeaves)
		p.Bool("uBuiltIn", d.Rule.Model == nil)
		f.foliage.applyMaterial(p, material, variant)
		gpu.Switch(gl.CULL_FACE, !material.DoubleSided && !f.shadows())
		buffers := m.buffersFor(material, instances)
		f.foliage.layout.Use(buffers[:]...)
		m.draw(i, count)
	}
}

// sunfleckPeriod is the metres after which the pattern of modelcaster.frag repeats.
const sunfleckPeriod = 64

// sunPlane returns uSunPlane of model.vert.
func (f *foliageDrawer) sunPlane() (rows [][4]float32) {
	right, up := orthonormalBasis(f.sun)
	for _, axis := range []terrain.Vec{right, up} {
		offset := math.Mod(f.world.cameraPos.Dot(axis), sunfleckPeriod)
		rows = append(rows, [4]float32{float32(axis.X), float32(axis.Y), float32(axis.Z), float32(offset)})
	}
	return rows
}

// buffersFor returns the buffers of foliageModels.layout. One that the material does not need is nil.
func (m *foliageModel) buffersFor(material *terrain.ModelMaterial, instances *gpu.Buffer) [3 + len(mapSamplers)]*gpu.Buffer {
	buffers := [3 + len(mapSamplers)]*gpu.Buffer{m.vertices, instances, m.tangents}
	for k, use := range material.Maps() {
		if use.Texture != nil {
			buffers[3+k] = m.texCoords[use.TexCoords]
		}
	}
	return buffers
}

// applyMaterial sets the uniforms of model.frag.
func (p *foliageModels) applyMaterial(program *gpu.Program, m *terrain.ModelMaterial, variant modelVariant) {
	normalScale, unlit := float64(m.NormalScale), 0.0
	if m.NormalMap.Texture == nil {
		normalScale = 0
	}
	if m.Unlit {
		unlit = 1
	}
	program.Float("uBaseColor", float64(m.BaseColor[0]), float64(m.BaseColor[1]), float64(m.BaseColor[2]), float64(m.BaseColor[3]))
	program.Float("uFinish", float64(m.Roughness), float64(m.Metallic), normalScale, float64(m.OcclusionStrength))
	program.Float("uEmission", float64(m.Emissive[0]), float64(m.Emissive[1]), float64(m.Emissive[2]), unlit)
	program.Float("uAlphaCutoff", float64(m.AlphaCutoff))
	program.Bool("uThin", m.DoubleSided && variant.cutout && variant.textured && p.textures.of(baseColorKey(m)).cutsOut)
	if variant.textured {
		program.Texture(mapSamplers[0], p.textures.of(baseColorKey(m)).Texture)
	}
	if variant.maps {
		for k, use := range m.Maps() {
			key := modelTextureKey{use: *use, content: mipmap.Data}
			if use == &m.EmissiveMap {
				key.content = mipmap.Color
			}
			if use != &m.BaseColorMap {
				program.Texture(mapSamplers[k], p.textures.of(key).Texture)
			}
		}
	}
}
