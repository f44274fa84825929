package model

import (
	"slices"

	"example.com/planetview/internal/base/srgb"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// part is all the primitives that have one material, so that they take one draw call.
type part struct {
	material terrain.ModelMaterial
	triangles
}

func (p *part) add(mesh *triangles) {
	for _, corner := range mesh.corners {
		p.corners = append(p.corners, uint32(len(p.vertices))+corner)
	}
	p.vertices = append(p.vertices, mesh.vertices...)
}

// join makes one model of parts.
func join(parts []*part) *terrain.Model {
	sets, hasTangents, hasTints := 0, false, false
	for _, p := range parts {
		for _, use := range p.material.Maps() {
			if use.Texture != nil {
				sets = max(sets, use.TexCoords+1)
			}
		}
		hasTangents = hasTangents || p.material.NormalMap.Texture != nil
		hasTints = hasTints || slices.ContainsFunc(p.vertices, func(v vertex) bool { return v.tint != white })
	}
	m := new(terrain.Model)
	if sets > 0 {
		m.TexCoords = make([][][2]float32, sets)
	}
	for _, p := range parts {
		m.Parts = append(m.Parts, terrain.ModelPart{FirstIndex: len(m.Indices), IndexCount: len(p.corners), Material: p.material})
		for _, corner := range p.corners {
			m.Indices = append(m.Indices, uint32(len(m.Positions))+corner)
		}
		colorAt := p.baseColors()
		for i := range p.vertices {
			v := &p.vertices[i]
			m.Positions, m.Normals = append(m.Positions, vector.ToFloat32(v.position)), append(m.Normals, vector.ToFloat32(v.normal))
			m.Colors = append(m.Colors, colorAt(v))
			for set := range sets {
				m.TexCoords[set] = append(m.TexCoords[set], v.texCoords[set])
			}
			if tangent := [4]float32{1, 0, 0, 1}; hasTangents {
				if p.material.NormalMap.Texture != nil {
					tangent = [4]float32{float32(v.tangent.X), float32(v.tangent.Y), float32(v.tangent.Z), float32(v.handedness)}
				}
				m.Tangents = append(m.Tangents, tangent)
			}
			if hasTints {
				code := func(c int) uint8 { return srgb.EncodeByte(float64(v.tint[c])) }
				m.Tints = append(m.Tints, [4]uint8{code(0), code(1), code(2), uint8(float32(255*unitRange(float64(v.tint[3]))) + 0.5)})
			}
		}
	}
	return m
}

// baseColors returns the function that gives a vertex's base colour, in sRGB. Where the texture is cut away, as at the
// corners of a leaf card, it counts as the mean of what is not.
func (p *part) baseColors() func(*vertex) [4]uint8 {
	m, use := &p.material, &p.material.BaseColorMap
	shows := func(texel [4]uint8) bool { return float32(texel[3])*m.BaseColor[3] >= 255*m.AlphaCutoff }
	const probes = 32
	var sum [3]float64
	shown := 0.0
	for i := range probes * probes {
		if texel := use.Texel([2]float32{float32(2*(i%probes)+1) / (2 * probes), float32(2*(i/probes)+1) / (2 * probes)}); shows(texel) {
			for c := range sum {
				sum[c] += srgb.DecodeByte(texel[c])
			}
			shown++
		}
	}
	return func(v *vertex) [4]uint8 {
		color, texel := [4]uint8{3: 255}, use.Texel(v.texCoords[use.TexCoords])
		for c := range sum {
			linear := srgb.DecodeByte(texel[c])
			if !shows(texel) && shown > 0 {
				linear = sum[c] / shown
			}
			color[c] = srgb.EncodeByte(linear * float64(m.BaseColor[c]) * float64(v.tint[c]))
		}
		return color
	}
}
