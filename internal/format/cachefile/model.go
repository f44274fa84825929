package cachefile

import (
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
)

// The first byte of a model's record.
const (
	noModel = iota
	plainModel
	modelWithParts
)

// encodeModel writes a model, which may be nil.
func (e *Encoder) encodeModel(w *serialization.Writer, m *terrain.Model) {
	switch {
	case m == nil:
		w.U8(noModel)
		return
	case len(m.Parts) == 0:
		w.U8(plainModel)
	default:
		w.U8(modelWithParts)
	}
	w.U32(len(m.Positions))
	values := make([]float32, 0, 6*len(m.Positions))
	for i := range m.Positions {
		values = append(append(values, m.Positions[i][:]...), m.Normals[i][:]...)
	}
	w.Planes(values)
	encodeColors(w, m.Colors)
	w.U32(len(m.Indices))
	for _, index := range m.Indices {
		w.U32(int(index))
	}
	if len(m.Parts) == 0 {
		return
	}

	w.U32(len(m.TexCoords))
	for _, set := range m.TexCoords {
		values = values[:0]
		for _, uv := range set {
			values = append(values, uv[:]...)
		}
		w.Planes(values)
	}
	if w.Bool(m.Tangents != nil); m.Tangents != nil {
		values = values[:0]
		for _, tangent := range m.Tangents {
			values = append(values, tangent[:]...)
		}
		w.Planes(values)
	}
	w.Bool(m.Tints != nil)
	encodeColors(w, m.Tints)
	w.U32(len(m.Parts))
	for i := range m.Parts {
		w.U32(m.Parts[i].IndexCount)
		e.encodeModelMaterial(w, &m.Parts[i].Material)
	}
}

func encodeColors(w *serialization.Writer, colors [][4]uint8) {
	for _, color := range colors {
		w.Bytes = append(w.Bytes, color[:]...)
	}
}

// materialFactors lists a material's numbers in the order in which they are stored.
func materialFactors(m *terrain.ModelMaterial) []*float32 {
	return []*float32{
		&m.BaseColor[0], &m.BaseColor[1], &m.BaseColor[2], &m.BaseColor[3], &m.Metallic, &m.Roughness,
		&m.Emissive[0], &m.Emissive[1], &m.Emissive[2], &m.NormalScale, &m.OcclusionStrength, &m.AlphaCutoff,
	}
}

func (e *Encoder) encodeModelMaterial(w *serialization.Writer, m *terrain.ModelMaterial) {
	w.Blob([]byte(m.Name))
	var values []float32
	for _, factor := range materialFactors(m) {
		values = append(values, *factor)
	}
	w.Planes(values)
	w.U8(uint8(m.AlphaMode))
	w.Bool(m.DoubleSided)
	w.Bool(m.Unlit)
	for _, use := range m.Maps() {
		if e.encodeTexture(w, use.Texture); use.Texture != nil {
			w.Bytes = append(w.Bytes, uint8(use.TexCoords), uint8(use.WrapU), uint8(use.WrapV))
			w.Bool(use.Nearest)
		}
	}
}

// model reads what encodeModel wrote.
func (d fileDecoder) model() *terrain.Model {
	kind := d.U8()
	if d.Require(kind <= modelWithParts, "a mesh is of no known kind"); kind == noModel {
		return nil
	}
	m, vertices := new(terrain.Model), d.Count(6*4+4)
	values := d.Planes(6*vertices, false)
	if m.Colors = records[[4]uint8](d.Take(4 * vertices)); d.Err() != nil {
		return nil
	}
	for i := range vertices {
		m.Positions, m.Normals = append(m.Positions, [3]float32(values[6*i:])), append(m.Normals, [3]float32(values[6*i+3:]))
	}
	m.Indices = make([]uint32, d.Count(4))
	d.Require(len(m.Indices)%3 == 0, "a mesh ends within a triangle")
	for i := range m.Indices {
		index := d.U32()
		d.Require(index < vertices, "a mesh names a vertex that it does not have")
		m.Indices[i] = uint32(index)
	}
	if kind == modelWithParts {
		d.modelParts(m)
	}
	return m
}

// records groups values into arrays.
func records[A [2]T | [4]T, T uint8 | float32](values []T) (list []A) {
	var one A
	for ; len(values) >= len(one); values = values[len(one):] {
		list = append(list, A(values))
	}
	return list
}

func (d fileDecoder) modelParts(m *terrain.Model) {
	const maxSets, minPartBytes = 5, 79
	vertices, sets := len(m.Positions), d.U32()
	d.Require(sets <= maxSets, "a mesh has too many sets of texture coordinates")
	for range min(sets, maxSets) {
		m.TexCoords = append(m.TexCoords, records[[2]float32](d.Planes(2*vertices, false)))
	}
	if d.Bool() {
		m.Tangents = records[[4]float32](d.Planes(4*vertices, false))
	}
	if d.Bool() {
		m.Tints = records[[4]uint8](d.Take(4 * vertices))
	}
	m.Parts = make([]terrain.ModelPart, d.Count(minPartBytes))
	first := 0
	for i := range m.Parts {
		part := &m.Parts[i]
		part.FirstIndex, part.IndexCount = first, d.U32()
		first += part.IndexCount
		d.Require(part.IndexCount > 0 && part.IndexCount%3 == 0, "a part of a mesh is not whole triangles")
		d.modelMaterial(&part.Material, sets)
		d.Require(part.Material.NormalMap.Texture == nil || m.Tangents != nil, "a mesh has a normal map and no tangents")
	}
	d.Require(first > 0 && first == len(m.Indices), "the parts of a mesh do not add up to it")
}

func (d fileDecoder) modelMaterial(m *terrain.ModelMaterial, sets int) {
	m.Name = string(d.Blob())
	factors := materialFactors(m)
	for i, value := range d.Planes(len(factors), false) {
		*factors[i] = value
	}
	m.AlphaMode, m.DoubleSided, m.Unlit = terrain.AlphaMode(d.U8()), d.Bool(), d.Bool()
	d.Require(m.AlphaMode <= terrain.AlphaBlend, "a mesh has no known alpha mode")
	for _, use := range m.Maps() {
		if use.Texture = d.texture(); use.Texture != nil {
			use.TexCoords, use.WrapU, use.WrapV, use.Nearest = int(d.U8()), terrain.Wrap(d.U8()), terrain.Wrap(d.U8()), d.Bool()
			d.Require(use.TexCoords < sets, "a mesh names texture coordinates that it does not have")
			d.Require(max(use.WrapU, use.WrapV) <= terrain.WrapMirror, "a mesh has no known wrap mode")
		}
	}
}
