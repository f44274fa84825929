package model

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/ext/specular"
	"github.com/qmuntal/gltf/ext/texturetransform"
	"github.com/qmuntal/gltf/ext/unlit"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/format/mipmap"
	"example.com/planetview/terrain"
)

var white = [4]float32{1, 1, 1, 1}

// mapping is where a set of a model's texture coordinates comes from: an attribute, and KHR_texture_transform.
type mapping struct {
	attribute     string
	offset, scale [2]float64
	sin, cos      float64
}

func mappingOf(info *gltf.TextureInfo) mapping {
	t, ok := info.Extensions[texturetransform.ExtensionName].(*texturetransform.TextureTranform)
	if !ok {
		t = &texturetransform.TextureTranform{Scale: texturetransform.DefaultScale}
	}
	m := mapping{attribute: fmt.Sprint("TEXCOORD_", *cmp.Or(t.TexCoord, &info.TexCoord)), offset: t.Offset, scale: t.Scale}
	m.sin, m.cos = exact.SinCos(t.Rotation)
	return m
}

// apply gives (0, 0) for a result that is not finite, which exporters write for faces that were never unwrapped.
func (m mapping) apply(uv [2]float32) [2]float32 {
	x, y := float64(uv[0])*m.scale[0], float64(uv[1])*m.scale[1]
	u, v := float64(m.cos*x)+float64(m.sin*y)+m.offset[0], float64(m.cos*y)-float64(m.sin*x)+m.offset[1]
	if !finite(u, v) {
		return [2]float32{}
	}
	return [2]float32{float32(u), float32(v)}
}

func unitRange(x float64) float32 { return float32(exact.Clamp(x, 0, 1)) }

// material returns a primitive's, and the mapping of each set of texture coordinates that its maps name. Without one a
// primitive is matt and shows both sides: glTF's default, a metal, suits no mesh that is coloured by its vertices.
func (r *reader) material(p *gltf.Primitive) (m terrain.ModelMaterial, mappings []mapping, err error) {
	source := &gltf.Material{DoubleSided: true, PBRMetallicRoughness: &gltf.PBRMetallicRoughness{MetallicFactor: new(0.0)}}
	if p.Material != nil {
		source = r.doc.Materials[*p.Material]
	}
	m, infos, err := factors(source)
	if err != nil {
		return m, nil, err
	}
	base := mipmap.Color
	if m.AlphaMode != terrain.AlphaOpaque {
		base = mipmap.Cutout
	}
	contents := [...]mipmap.Content{base, mipmap.Data, mipmap.Data, mipmap.Data, mipmap.Color}
	for k, use := range m.Maps() {
		if infos[k] == nil {
			continue
		}
		from := mappingOf(infos[k])
		if _, ok := p.Attributes[from.attribute]; !ok {
			continue
		}
		if *use, err = r.texture(r.doc.Textures[infos[k].Index], contents[k]); err != nil {
			return m, nil, err
		}
		if use.Texture != nil {
			if !slices.Contains(mappings, from) {
				mappings = append(mappings, from)
			}
			use.TexCoords = slices.Index(mappings, from)
		}
	}
	return m, mappings, nil
}

// factors returns a material without its maps, and what the file says of each, in the order of ModelMaterial.Maps.
func factors(source *gltf.Material) (m terrain.ModelMaterial, infos [5]*gltf.TextureInfo, err error) {
	const most = 1e6 // keeps the unbounded factors finite
	pbr := cmp.Or(source.PBRMetallicRoughness, &gltf.PBRMetallicRoughness{})
	if old, ok := source.Extensions[specular.ExtensionName].(*specular.PBRSpecularGlossiness); ok {
		pbr = &gltf.PBRMetallicRoughness{BaseColorFactor: old.DiffuseFactor, BaseColorTexture: old.DiffuseTexture, MetallicFactor: new(0.0)}
		if old.SpecularGlossinessTexture == nil && old.GlossinessFactor != nil {
			pbr.RoughnessFactor = new(1 - *old.GlossinessFactor)
		}
	}
	m = terrain.ModelMaterial{
		Name: source.Name, DoubleSided: source.DoubleSided, NormalScale: 1, OcclusionStrength: 1,
		Metallic: unitRange(pbr.MetallicFactorOrDefault()), Roughness: unitRange(pbr.RoughnessFactorOrDefault()),
	}
	_, m.Unlit = source.Extensions[unlit.ExtensionName]
	for c, value := range pbr.BaseColorFactorOrDefault() {
		m.BaseColor[c] = unitRange(value)
	}
	emission := struct{ EmissiveStrength float64 }{1}
	err = extension(source.Extensions, emissiveStrength, &emission)
	for c, value := range source.EmissiveFactor {
		m.Emissive[c] = float32(exact.Clamp(value*emission.EmissiveStrength, 0, most))
	}
	switch source.AlphaMode {
	case gltf.AlphaMask:
		m.AlphaMode, m.AlphaCutoff = terrain.AlphaMask, float32(exact.Clamp(source.AlphaCutoffOrDefault(), 0, most))
	case gltf.AlphaBlend: // relative to the factor, so that faint glass is drawn solid and does not vanish
		m.AlphaMode, m.AlphaCutoff = terrain.AlphaBlend, max(m.BaseColor[3]/2, 0.01)
	case gltf.AlphaOpaque:
	}

	infos = [...]*gltf.TextureInfo{pbr.BaseColorTexture, pbr.MetallicRoughnessTexture, nil, nil, source.EmissiveTexture}
	if t := source.NormalTexture; t != nil && t.Index != nil {
		infos[2] = &gltf.TextureInfo{Index: *t.Index, TexCoord: t.TexCoord, Extensions: t.Extensions}
		m.NormalScale = float32(exact.Clamp(t.ScaleOrDefault(), -most, most))
	}
	if t := source.OcclusionTexture; t != nil && t.Index != nil {
		infos[3] = &gltf.TextureInfo{Index: *t.Index, TexCoord: t.TexCoord, Extensions: t.Extensions}
		m.OcclusionStrength = unitRange(t.StrengthOrDefault())
	}
	return m, infos, err
}

var wraps = map[gltf.WrappingMode]terrain.Wrap{gltf.WrapClampToEdge: terrain.WrapClamp, gltf.WrapMirroredRepeat: terrain.WrapMirror}

// texture returns a texture's image and sampler, or no map if it has no image that can be read.
func (r *reader) texture(t *gltf.Texture, content mipmap.Content) (use terrain.ModelMap, err error) {
	var webP struct{ Source *int }
	if err := extension(t.Extensions, textureWebP, &webP); err != nil {
		return use, err
	}
	source := cmp.Or(webP.Source, t.Source)
	if source == nil || r.unread[*source] {
		return use, nil
	}
	if t.Sampler != nil {
		s := r.doc.Samplers[*t.Sampler]
		use.WrapU, use.WrapV, use.Nearest = wraps[s.WrapS], wraps[s.WrapT], s.MagFilter == gltf.MagNearest
	}
	if use.Texture, err = r.image(*source, content); err != nil {
		image := r.doc.Images[*source]
		r.unread[*source] = true
		r.warnings = append(r.warnings, fmt.Errorf("it is drawn without its texture %s: %w", describe(image.URI, image.Name, *source), err))
		return terrain.ModelMap{}, nil
	}
	return use, nil
}
