//go:build cgo

package render

import (
	"cmp"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"example.com/planetview/internal/format/mipmap"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// mapSamplers names the samplers of model.frag, in the order of ModelMaterial.Maps.
var mapSamplers = [...]string{"uBaseColorMap", "uMetallicRoughnessMap", "uNormalMap", "uOcclusionMap", "uEmissiveMap"}

// mapStreams returns the inputs of model.vert beyond those of foliage.vert: the tangents, then each map's texture coordinates.
func mapStreams() []gpu.Stream {
	streams := []gpu.Stream{{Attributes: []gpu.Attribute{{Location: 5, Count: 4, Type: gl.FLOAT}}}}
	for k := range mapSamplers {
		streams = append(streams, gpu.Stream{Attributes: []gpu.Attribute{{Location: uint32(6 + k), Count: 2, Type: gl.FLOAT}}})
	}
	return streams
}

// modelPass says what models are drawn into: the G-buffer, or a shadow map.
type modelPass struct {
	projection mgl64.Mat4
	shadows    bool
}

// modelVariant is what a material needs of its shader. A software renderer pays for all that a shader might do, and a
// shader that may discard loses a GPU its early depth test.
type modelVariant struct{ cutout, textured, maps bool }

func (pass *modelPass) variantOf(m *terrain.ModelMaterial) (v modelVariant) {
	v.cutout = m.AlphaCutoff > 0
	v.textured = m.BaseColorMap.Texture != nil && (v.cutout || !pass.shadows)
	v.maps = !pass.shadows && cmp.Or(m.MetallicRoughnessMap.Texture, m.NormalMap.Texture, m.OcclusionMap.Texture, m.EmissiveMap.Texture) != nil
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

// drawModels draws the wanted batches of models with parts that intersect a frustum. In a shadow map both sides cast.
func (f *frame) drawModels(pass modelPass, w *world, within frustum, wanted func(*stream.FoliageDraw) bool) {
	defer gpu.Switch(gl.CULL_FACE, gpu.IsOn(gl.CULL_FACE))
	fragment, programs := "model.frag", map[modelVariant]*gpu.Program{}
	if pass.shadows {
		fragment = "modelcaster.frag"
	}
	withParts := func(d *stream.FoliageDraw) bool { return hasParts(d) && wanted(d) }
	f.eachInstanceList(w, within, withParts, func(d *stream.FoliageDraw, source *terrain.Model, instances *gpu.Buffer, count int) {
		m := f.foliage.model(source)
		for i := range source.Parts {
			part := &source.Parts[i]
			variant := pass.variantOf(&part.Material)
			p := programs[variant]
			if p == nil {
				p = f.use(w, "model.vert", fragment, variant.defines()...)
				p.Matrix("uProjection", pass.projection)
				programs[variant] = p
			}
			p.Use()
			placeBatch(p, w, d)
			f.foliage.applyMaterial(p, &part.Material, variant)
			gpu.Switch(gl.CULL_FACE, !part.Material.DoubleSided && !pass.shadows)
			f.foliage.partsLayout.Use(m.buffersFor(&part.Material, instances)...)
			m.draw(i, count)
		}
	})
}

// buffersFor returns the buffers of partsLayout. One that the material does not need is nil.
func (m *foliageModel) buffersFor(material *terrain.ModelMaterial, instances *gpu.Buffer) []*gpu.Buffer {
	buffers := []*gpu.Buffer{m.vertices, instances, m.tangents}
	for _, use := range material.Maps() {
		var set *gpu.Buffer
		if use.Texture != nil {
			set = m.texCoords[use.TexCoords]
		}
		buffers = append(buffers, set)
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
