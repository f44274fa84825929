// Package model reads a .glb file as one coloured triangle mesh, for foliage.
package model

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"example.com/planetview/internal/format/raster"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// The limits on a file. Foliage is drawn thousands of times, so a useful mesh is far below them.
const (
	maxBytes    = 4 << 30
	maxElements = 1 << 24 // vertices, or indices
	maxNodes    = 1 << 16 // visits to nodes, which also ends a cycle
)

// Read flattens the file's scene, with each node's transform applied and its materials baked into vertex colours.
func Read(path string) (mesh *terrain.Model, err error) {
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if info.Size() > maxBytes {
		return nil, errors.New("the file is past the limit of 4 GiB for a .glb")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	// The glTF library follows the file's indices unchecked, and so does the code below.
	defer func() {
		if cause := recover(); cause != nil {
			mesh, err = nil, fmt.Errorf("the .glb file is damaged (%v)", cause)
		}
	}()
	r := &reader{}
	if err := r.decode(data); err != nil {
		return nil, err
	}
	for _, root := range r.roots() {
		if err := r.node(root, identity); err != nil {
			return nil, err
		}
	}
	if len(r.mesh.Indices) == 0 {
		return nil, errors.New("the .glb file has no triangles")
	}
	return &r.mesh, nil
}

type reader struct {
	doc      gltf.Document
	mesh     terrain.Model
	visits   int
	textures map[int]*colorTexture
}

func (r *reader) decode(data []byte) error {
	if bytes.HasPrefix(data, []byte("version https://git-lfs.")) {
		return raster.ErrLFSPointer
	}
	if !bytes.HasPrefix(data, []byte("glTF")) {
		return errors.New("this is not a binary glTF (.glb) file")
	}
	// The library takes the memory that a chunk claims before it reads the chunk.
	for offset := 12; offset+8 <= len(data); {
		if offset += 8 + int(binary.LittleEndian.Uint32(data[offset:])); offset > len(data) {
			return errors.New("the .glb file is cut short")
		}
	}
	if err := gltf.NewDecoder(bytes.NewReader(data)).Decode(&r.doc); err != nil {
		return fmt.Errorf("the .glb file is damaged (%w)", err)
	}
	for _, name := range r.doc.ExtensionsRequired {
		if strings.Contains(name, "compression") || strings.Contains(name, "quantization") {
			return fmt.Errorf("%s is not supported: export the mesh without it", name)
		}
	}
	for _, a := range r.doc.Accessors {
		if a.Count > min(maxElements, len(data)) || a.Sparse != nil && a.Sparse.Count > a.Count {
			return fmt.Errorf("a mesh claims %d elements, more than the file holds or the limit of %d", a.Count, maxElements)
		}
	}
	return nil
}

func (r *reader) roots() []int {
	switch {
	case r.doc.Scene != nil:
		return r.doc.Scenes[*r.doc.Scene].Nodes
	case len(r.doc.Scenes) > 0:
		return r.doc.Scenes[0].Nodes
	}
	return nil
}

func (r *reader) node(index int, parent transform) error {
	if r.visits++; r.visits > maxNodes {
		return fmt.Errorf("the .glb file has more than the limit of %d nodes", maxNodes)
	}
	n := r.doc.Nodes[index]
	t := parent.after(nodeTransform(n))
	if n.Mesh != nil {
		for _, p := range r.doc.Meshes[*n.Mesh].Primitives {
			if err := r.primitive(p, t); err != nil {
				return err
			}
		}
	}
	for _, child := range n.Children {
		if err := r.node(child, t); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) primitive(p *gltf.Primitive, t transform) error {
	accessor, ok := p.Attributes[gltf.POSITION]
	if !ok {
		return nil
	}
	positions, err := modeler.ReadPosition(&r.doc, r.doc.Accessors[accessor], nil)
	if err != nil {
		return err
	}
	corners, err := r.triangles(p, len(positions))
	if err != nil || len(corners) == 0 {
		return err
	}
	if max(len(r.mesh.Positions)+len(positions), len(r.mesh.Indices)+len(corners)) > maxElements {
		return fmt.Errorf("the mesh has more than the limit of %d vertices or indices", maxElements)
	}
	normals, err := r.normals(p, positions, corners)
	if err != nil {
		return err
	}
	colors, err := r.colors(p, len(positions))
	if err != nil {
		return err
	}
	if t.mirrors() {
		slices.Reverse(corners)
	}
	for _, corner := range corners {
		r.mesh.Indices = append(r.mesh.Indices, uint32(len(r.mesh.Positions))+corner)
	}
	for i := range positions {
		position, normal := vector.ToFloat32(t.point(vector.FromFloat32(positions[i]))), vector.ToFloat32(t.normal(normals[i]))
		if sum := vector.FromFloat32(position).Len() + vector.FromFloat32(normal).Len(); math.IsNaN(sum) || math.IsInf(sum, 0) {
			return errors.New("a vertex of the mesh is not finite")
		}
		r.mesh.Positions, r.mesh.Normals = append(r.mesh.Positions, position), append(r.mesh.Normals, normal)
	}
	r.mesh.Colors = append(r.mesh.Colors, colors...)
	return nil
}

// triangles returns three corners for each triangle, and none for points and lines.
func (r *reader) triangles(p *gltf.Primitive, vertices int) (corners []uint32, err error) {
	var indices []uint32
	if p.Indices == nil {
		for i := range vertices {
			indices = append(indices, uint32(i))
		}
	} else if indices, err = modeler.ReadIndices(&r.doc, r.doc.Accessors[*p.Indices], nil); err != nil {
		return nil, err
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

// normals returns the file's, or else the sum of those of the triangles at each vertex.
func (r *reader) normals(p *gltf.Primitive, positions [][3]float32, corners []uint32) ([]terrain.Vec, error) {
	normals := make([]terrain.Vec, len(positions))
	if accessor, ok := p.Attributes[gltf.NORMAL]; ok {
		given, err := modeler.ReadNormal(&r.doc, r.doc.Accessors[accessor], nil)
		for i, n := range given {
			normals[i] = vector.FromFloat32(n)
		}
		return normals, err
	}
	for triangle := range slices.Chunk(corners, 3) {
		a := vector.FromFloat32(positions[triangle[0]])
		face := vector.FromFloat32(positions[triangle[1]]).Sub(a).Cross(vector.FromFloat32(positions[triangle[2]]).Sub(a))
		for _, corner := range triangle {
			normals[corner] = normals[corner].Add(face)
		}
	}
	return normals, nil
}
