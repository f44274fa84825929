package testworld

import (
	"reflect"
	"slices"

	"example.com/planetview/terrain"
)

// Canopy returns a model of one level square, 20 m wide and 8 m up, that faces the sky. Its texture is red, and is cut
// away on the half where x is positive.
func Canopy() *terrain.Model {
	red := [4]uint8{220, 20, 20, 255}
	texture := &terrain.Texture{Width: 2, Height: 1, RGBA: append(red[:], 0, 0, 0, 0)}
	return &terrain.Model{
		Positions: [][3]float32{{-10, 8, -10}, {-10, 8, 10}, {10, 8, -10}, {10, 8, 10}},
		Normals:   slices.Repeat([][3]float32{{0, 1, 0}}, 4),
		Colors:    slices.Repeat([][4]uint8{red}, 4),
		Indices:   []uint32{0, 1, 2, 2, 1, 3},
		TexCoords: [][][2]float32{{{0, 0}, {0, 1}, {1, 0}, {1, 1}}},
		Parts: []terrain.ModelPart{{IndexCount: 6, Material: terrain.ModelMaterial{
			Name: "Leaves", BaseColor: [4]float32{1, 1, 1, 1}, Roughness: 1, NormalScale: 1, OcclusionStrength: 1,
			AlphaMode: terrain.AlphaMask, AlphaCutoff: 0.3, DoubleSided: true,
			BaseColorMap: terrain.ModelMap{Texture: texture, WrapU: terrain.WrapClamp, WrapV: terrain.WrapMirror, Nearest: true},
		}}},
	}
}

// RichModel returns a Canopy with a second part, and between them every field in use.
func RichModel() *terrain.Model {
	m := Canopy()
	m.Positions, m.Normals = append(m.Positions, m.Positions[:3]...), append(m.Normals, m.Normals[:3]...)
	m.Indices, m.Tangents = append(m.Indices, 4, 5, 6), slices.Repeat([][4]float32{{1, 0, 0, 1}}, 7)
	m.Tints = append(slices.Repeat([][4]uint8{{255, 255, 255, 255}}, 4), slices.Repeat([][4]uint8{{255, 128, 255, 200}}, 3)...)
	m.Colors = append(m.Colors, slices.Repeat([][4]uint8{{0, 128, 0, 255}}, 3)...)
	m.TexCoords[0] = append(m.TexCoords[0], m.TexCoords[0][:3]...)
	m.TexCoords = append(m.TexCoords, append(make([][2]float32, 4), [2]float32{1, 2}, [2]float32{3, 4}, [2]float32{5, 7}))
	texel := func(r, g, b uint8, set int) terrain.ModelMap {
		return terrain.ModelMap{Texture: &terrain.Texture{Width: 1, Height: 1, RGBA: []byte{r, g, b, 255}}, TexCoords: set}
	}
	m.Parts = append(m.Parts, terrain.ModelPart{FirstIndex: 6, IndexCount: 3, Material: terrain.ModelMaterial{
		Name: `Glass "β"`, BaseColor: [4]float32{0.5, 1, 0.25, 0.5}, Metallic: 0.25, Roughness: 0.75, Emissive: [3]float32{4, 2, 0},
		NormalScale: 2, OcclusionStrength: 0.5, AlphaMode: terrain.AlphaBlend, AlphaCutoff: 0.25,
		BaseColorMap: texel(0, 255, 0, 0), MetallicRoughnessMap: texel(1, 2, 3, 0), NormalMap: texel(128, 128, 255, 0),
		OcclusionMap: texel(4, 5, 6, 1), EmissiveMap: texel(7, 8, 9, 0),
	}})
	return m
}

// SameModel reports whether two models have the same content.
func SameModel(a, b *terrain.Model) bool {
	for _, part := range slices.Concat(a.Parts, b.Parts) {
		for _, use := range part.Material.Maps() {
			if use.Texture != nil {
				use.Texture.Hash() // which it keeps, and DeepEqual compares
			}
		}
	}
	return reflect.DeepEqual(a, b)
}
