package flora

import (
	"slices"

	"example.com/planetview/internal/base/srgb"
	"example.com/planetview/terrain"
)

// color is sRGB in 0..1.
type color [3]float64

func (c color) linear() [3]float64 {
	return [3]float64{srgb.Decode(c[0]), srgb.Decode(c[1]), srgb.Decode(c[2])}
}

// surface is the material of one part of a built-in mesh. Its texture is a pale pattern, which a colour multiplies.
type surface struct {
	name    string
	pattern func() *pattern
	cutout  bool
	color   *color // nil takes the rule's tint
}

// material returns the surface in a mean colour, as nearly as a factor of at most 1 allows.
func (s *surface) material(linear [3]float64) terrain.ModelMaterial {
	p := s.pattern()
	m := terrain.ModelMaterial{
		Name: s.name, BaseColor: [4]float32{3: 1}, Roughness: 0.9, NormalScale: 1, OcclusionStrength: 1,
		BaseColorMap: terrain.ModelMap{Texture: p.texture},
	}
	for c := range linear {
		m.BaseColor[c] = float32(min(linear[c]/p.mean[c], 1))
	}
	if s.cutout {
		m.AlphaMode, m.AlphaCutoff, m.DoubleSided = terrain.AlphaMask, 0.5, true
		m.BaseColorMap.WrapU, m.BaseColorMap.WrapV = terrain.WrapClamp, terrain.WrapClamp
	}
	return m
}

func (s *surface) linearColor(tint color) [3]float64 {
	if s.color != nil {
		return s.color.linear()
	}
	return tint.linear()
}

// shape is a built-in mesh without Colors and materials, so that measuring it paints no texture.
type shape struct {
	mesh     terrain.Model
	surfaces []*surface // of each part
}

// model returns the mesh in a tint. It shares the shape's geometry.
func (s *shape) model(tint color) *terrain.Model {
	m := s.mesh
	m.Parts, m.Colors = slices.Clone(m.Parts), s.colors(tint)
	for k, surface := range s.surfaces {
		m.Parts[k].Material = surface.material(surface.linearColor(tint))
	}
	return &m
}

// colors returns the mean colour at each vertex.
func (s *shape) colors(tint color) [][4]uint8 {
	colors := make([][4]uint8, len(s.mesh.Positions))
	for k, surface := range s.surfaces {
		mean := tint
		if surface.color != nil {
			mean = *surface.color
		}
		for _, vertex := range indicesOf(&s.mesh, &s.mesh.Parts[k]) {
			shade := s.mesh.Tints[vertex]
			colors[vertex] = [4]uint8{uint8(mean[0] * float64(shade[0])), uint8(mean[1] * float64(shade[1])), uint8(mean[2] * float64(shade[2])), 255}
		}
	}
	return colors
}
