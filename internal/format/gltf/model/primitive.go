package model

import (
	"errors"
	"fmt"
	"slices"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"example.com/planetview/terrain"
)

// vertex is in the scene's space.
type vertex struct {
	position, normal, tangent terrain.Vec
	handedness                float64 // of the tangent: ±1, or 0 if there is none
	tint                      [4]float32
	texCoords                 [5][2]float32
}

// triangles is an indexed mesh.
type triangles struct {
	vertices []vertex
	corners  []uint32
}

// primitive adds a primitive to the part that has its material.
func (r *reader) primitive(p *gltf.Primitive, at *pose) error {
	accessor, ok := p.Attributes[gltf.POSITION]
	if !ok {
		return nil
	}
	corners, err := r.corners(p, r.doc.Accessors[accessor].Count)
	if err != nil || len(corners) == 0 {
		return err
	}
	material, mappings, err := r.material(p)
	if err != nil {
		return err
	}
	mesh, err := r.pose(p, at, corners, mappings)
	if err != nil {
		return err
	}
	if _, ok := p.Attributes[gltf.NORMAL]; !ok {
		mesh.setFlatNormals()
	}
	mesh.mendNormals()
	if material.NormalMap.Texture != nil {
		mesh.completeTangents(material.NormalMap.TexCoords)
	}
	if r.vertices, r.indices = r.vertices+len(mesh.vertices), r.indices+len(corners); max(r.vertices, r.indices) > maxElements {
		return fmt.Errorf("the mesh has more than the limit of %d vertices or indices", maxElements)
	}
	k := slices.IndexFunc(r.parts, func(known *part) bool { return known.material == material })
	if k < 0 {
		k, r.parts = len(r.parts), append(r.parts, &part{material: material})
	}
	r.parts[k].add(mesh)
	return nil
}

// corners returns three vertex indices for each triangle, and none for points and lines.
func (r *reader) corners(p *gltf.Primitive, vertices int) (corners []uint32, err error) {
	var indices []uint32
	if p.Indices == nil {
		for i := range vertices {
			indices = append(indices, uint32(i))
		}
	} else if indices, err = modeler.ReadIndices(r.doc, r.doc.Accessors[*p.Indices], nil); err != nil {
		return nil, fmt.Errorf("the glTF file is damaged (accessor %d: %w)", *p.Indices, err)
	}
	if len(indices) > 0 && int(slices.Max(indices)) >= vertices {
		return nil, errors.New("a triangle names a vertex that is not there")
	}
	for i := 2; i < len(indices); i++ {
		switch {
		case p.Mode == gltf.PrimitiveTriangles && i%3 == 2:
			corners = append(corners, indices[i-2:i+1]...)
		case p.Mode == gltf.PrimitiveTriangleStrip:
			corners = append(corners, indices[i-2+i%2], indices[i-1-i%2], indices[i])
		case p.Mode == gltf.PrimitiveTriangleFan:
			corners = append(corners, indices[0], indices[i-1], indices[i])
		}
	}
	return corners, nil
}

// pose reads the vertices that corners use, and moves them into the scene. It takes corners over.
func (r *reader) pose(p *gltf.Primitive, at *pose, corners []uint32, mappings []mapping) (*triangles, error) {
	names := []string{gltf.POSITION, gltf.NORMAL, gltf.TANGENT, gltf.COLOR_0}
	for _, m := range mappings {
		names = append(names, m.attribute)
	}
	columns := make([]*values, len(names))
	for k, name := range names {
		var err error
		if columns[k], err = r.attribute(p, name, at.morphWeights); err != nil {
			return nil, err
		}
	}
	positions, normals, tangents, colors, texCoords := columns[0], columns[1], columns[2], columns[3], columns[4:]
	transformOf, err := r.vertexTransforms(p, at)
	if err != nil {
		return nil, err
	}
	if transformOf(int(corners[0])).mirrors() {
		slices.Reverse(corners)
	}

	used := slices.Compact(slices.Sorted(slices.Values(corners))) // primitives often share their accessors
	mesh := &triangles{make([]vertex, len(used)), corners}
	for k, corner := range corners {
		at, _ := slices.BinarySearch(used, corner)
		corners[k] = uint32(at)
	}
	for k, index := range used {
		i, v := int(index), &mesh.vertices[k]
		t := transformOf(i)
		if v.position = t.point(positions.vec(i)); !finite(v.position.X, v.position.Y, v.position.Z) {
			return nil, errNotFinite
		}
		if normals != nil {
			v.normal = t.normal(normals.vec(i))
		}
		if normals != nil && tangents != nil {
			v.tangent, v.handedness = t.direction(tangents.vec(i)).Unit(), 1
			if tangents.at(i)[3] < 0 != t.mirrors() {
				v.handedness = -1
			}
		}
		if v.tint = white; colors != nil {
			copy(v.tint[:], colors.at(i))
		}
		for set, m := range mappings {
			v.texCoords[set] = m.apply([2]float32(texCoords[set].at(i)))
		}
	}
	return mesh, nil
}
