package terrain

import "math"

// Model is an indexed triangle mesh that stands on its origin, with +Y up. Front faces wind anticlockwise. It must not
// change once it is in use.
//
// Positions, Normals, Colors and Indices are a whole mesh by themselves, for a renderer that has no textures. The other
// fields give it the materials of a glTF file, and are nil in a model from a cache of format 1.
type Model struct {
	Positions, Normals [][3]float32
	// Colors is sRGB, one a vertex. With Parts it is the base colour at the vertex, texture included.
	Colors  [][4]uint8
	Indices []uint32

	// Parts divide Indices, in order and without gaps. No vertex belongs to two.
	Parts []ModelPart
	// TexCoords holds up to five sets of texture coordinates, each with a pair for every vertex. (0, 0) is an image's top
	// left corner. Any texture transform is already applied.
	TexCoords [][][2]float32
	// Tangents is nil unless a part has a normal map. The bitangent is cross(normal, xyz) × w, and points up the image.
	Tangents [][4]float32
	// Tints multiplies the parts' base colours: sRGB with linear alpha, one a vertex. It is nil if all would be white.
	Tints [][4]uint8
}

// ModelPart is a run of a model's triangles that share a material.
type ModelPart struct {
	FirstIndex, IndexCount int
	Material               ModelMaterial
}

// ModelMaterial is glTF's metallic-roughness material. Each factor is linear, and is multiplied by its map.
type ModelMaterial struct {
	Name string

	BaseColor           [4]float32
	Metallic, Roughness float32
	Emissive            [3]float32 // may exceed 1
	NormalScale         float32    // multiplies the normal map's x and y
	OcclusionStrength   float32    // 0 ignores the occlusion map

	AlphaMode   AlphaMode
	AlphaCutoff float32 // where the base colour's alpha is less, there is no surface. It is 0 with AlphaOpaque
	DoubleSided bool
	Unlit       bool // shows the base colour whatever the light

	BaseColorMap         ModelMap // sRGB, with linear alpha
	MetallicRoughnessMap ModelMap // roughness in green, metalness in blue
	NormalMap            ModelMap // in tangent space
	OcclusionMap         ModelMap // in red
	EmissiveMap          ModelMap // sRGB
}

// Maps returns the material's maps, in the order of its fields.
func (m *ModelMaterial) Maps() [5]*ModelMap {
	return [...]*ModelMap{&m.BaseColorMap, &m.MetallicRoughnessMap, &m.NormalMap, &m.OcclusionMap, &m.EmissiveMap}
}

// AlphaMode says what the alpha of a material's base colour means.
type AlphaMode uint8

// The alpha modes. The viewport draws AlphaBlend as a cutout, at the material's AlphaCutoff.
const (
	AlphaOpaque AlphaMode = iota
	AlphaMask
	AlphaBlend
)

// ModelMap is a texture as a material uses it. The zero value is no map.
type ModelMap struct {
	Texture      *Texture
	TexCoords    int // an index into Model.TexCoords
	WrapU, WrapV Wrap
	Nearest      bool // magnified without interpolation
}

// Texel returns the texel at texture coordinates, or opaque white if there is no texture.
func (m *ModelMap) Texel(uv [2]float32) [4]uint8 {
	t := m.Texture
	if t == nil {
		return [4]uint8{255, 255, 255, 255}
	}
	return [4]uint8(t.RGBA[4*(m.WrapV.texel(uv[1], t.Height)*t.Width+m.WrapU.texel(uv[0], t.Width)):])
}

// Wrap says what a texture shows outside 0..1.
type Wrap uint8

// The wrap modes.
const (
	WrapRepeat Wrap = iota
	WrapClamp
	WrapMirror
)

// texel returns the column or row of a coordinate, in a texture that has so many.
func (w Wrap) texel(coordinate float32, size int) int {
	x := float64(coordinate)
	switch w {
	case WrapRepeat:
		x -= math.Floor(x)
	case WrapMirror:
		x = math.Abs(math.Remainder(x, 2))
	case WrapClamp:
		x = min(max(x, 0), 1)
	}
	return min(max(int(x*float64(size)), 0), size-1)
}
