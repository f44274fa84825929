package model

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// raw adds an accessor of numbers as they lie in the file.
func raw[T int16 | float32](doc *gltf.Document, a gltf.Accessor, numbers ...T) int {
	data, _ := binary.Append(nil, binary.LittleEndian, numbers)
	a.BufferView, a.Count = new(modeler.WriteBufferView(doc, gltf.TargetNone, data)), len(numbers)/a.Type.Components()
	doc.Accessors = append(doc.Accessors, &a)
	return len(doc.Accessors) - 1
}

func TestEveryWayOfPlacingAVertexPutsItThere(t *testing.T) {
	morphed := func(doc *gltf.Document, p *gltf.Primitive) {
		doc.Accessors = append(doc.Accessors, &gltf.Accessor{Count: 4, Type: gltf.AccessorVec3, Sparse: &gltf.Sparse{
			Count:   1,
			Indices: gltf.SparseIndices{BufferView: modeler.WriteBufferView(doc, gltf.TargetNone, []uint8{3}), ComponentType: gltf.ComponentUbyte},
			Values:  gltf.SparseValues{BufferView: modeler.WriteBufferView(doc, gltf.TargetNone, [][3]float32{{2, 4, 0}})},
		}})
		p.Targets, doc.Meshes[0].Weights = []gltf.PrimitiveAttributes{{gltf.POSITION: len(doc.Accessors) - 1}}, []float64{0.5}
	}
	for name, change := range map[string]func(*gltf.Document, *gltf.Primitive){
		"whole numbers": func(doc *gltf.Document, p *gltf.Primitive) {
			p.Attributes[gltf.POSITION] = raw[int16](doc, gltf.Accessor{ComponentType: gltf.ComponentShort, Type: gltf.AccessorVec3}, 0, 0, 0, 2, 0, 0, 0, 3, 0, 2, 3, 0)
		},
		"normalised": func(doc *gltf.Document, p *gltf.Primitive) {
			p.Attributes[gltf.POSITION] = raw[int16](doc, gltf.Accessor{ComponentType: gltf.ComponentShort, Type: gltf.AccessorVec3, Normalized: true},
				0, 0, 0, 32767, 0, 0, 0, -32768, 0, 32767, -32768, 0)
			doc.Nodes[0].Scale, doc.ExtensionsRequired = [3]float64{2, -3, -1}, []string{"KHR_mesh_quantization"}
		},
		"a sparse morph target": morphed,
		"the node's weights": func(doc *gltf.Document, p *gltf.Primitive) {
			morphed(doc, p)
			doc.Meshes[0].Weights, doc.Nodes[0].Weights = []float64{1}, []float64{0.5}
		},
		"a skin, and not its node": func(doc *gltf.Document, p *gltf.Primitive) {
			p.Attributes[gltf.JOINTS_0] = modeler.WriteJoints(doc, slices.Repeat([][4]uint8{{0, 1}}, 4))
			p.Attributes[gltf.WEIGHTS_0] = modeler.WriteWeights(doc, slices.Repeat([][4]float32{{0.5, 0.5}}, 4))
			bind := []float32{100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 100, 0, 100, 0, 0, 1}
			doc.Skins = []*gltf.Skin{{Joints: []int{2, 3}, InverseBindMatrices: new(raw(doc, gltf.Accessor{Type: gltf.AccessorMat4}, append(bind, bind...)...))}}
			doc.Nodes = []*gltf.Node{
				{Mesh: new(0), Skin: new(0), Translation: [3]float64{9, 9, 9}}, {Children: []int{0, 2, 3}, Scale: [3]float64{0.01, 0.01, 0.01}},
				{}, {Translation: [3]float64{0, 400, 0}},
			}
			doc.Scenes[0].Nodes = []int{1}
		},
		"an instance": func(doc *gltf.Document, _ *gltf.Primitive) {
			moved := raw[float32](doc, gltf.Accessor{Type: gltf.AccessorVec3}, 1, 2, 0)
			doc.Nodes[0].Extensions = gltf.Extensions{instancing: map[string]map[string]int{"attributes": {"TRANSLATION": moved}}}
		},
		"the default scene, without its hidden node": func(doc *gltf.Document, _ *gltf.Primitive) {
			hidden := &gltf.Node{Mesh: new(0), Extensions: gltf.Extensions{nodeVisibility: map[string]bool{"visible": false}}}
			doc.Nodes = append(doc.Nodes, hidden, &gltf.Node{Mesh: new(0), Scale: [3]float64{2, 3, 1}})
			doc.Scenes, doc.Scene = append(doc.Scenes, &gltf.Scene{Nodes: []int{1, 2}}), new(1)
		},
	} {
		m := read(t, change)
		if len(m.Positions) != 4 || vector.FromFloat32(m.Positions[3]).Sub(terrain.Vec{X: 2, Y: 3}).Len() > 1e-5 {
			t.Errorf("%s: the corners are %v, want the last at (2, 3, 0)", name, m.Positions)
		}
		wantFacing(t, m, terrain.Vec{Z: 1})
	}
}

func TestWithoutNormalsAMeshIsFlatShaded(t *testing.T) {
	m := read(t, func(doc *gltf.Document, p *gltf.Primitive) {
		p.Attributes[gltf.POSITION] = modeler.WritePosition(doc, [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}})
		p.Indices = new(modeler.WriteIndices(doc, []uint16{0, 1, 2, 0, 2, 3}))
	})
	for k, index := range m.Indices {
		if want := [][3]float32{{0, 0, 1}, {1, 0, 0}}[k/3]; m.Normals[index] != want {
			t.Errorf("corner %d has the normal %v, want %v", k, m.Normals[index], want)
		}
	}
}

func TestTangentsPointRightAndUpTheImageHoweverItIsMirrored(t *testing.T) {
	for _, c := range []struct {
		given         bool
		nodeX, imageX float32
	}{{false, 1, 1}, {false, -1, 1}, {false, 1, -1}, {true, 1, 1}, {true, -1, 1}} {
		m := read(t, func(doc *gltf.Document, p *gltf.Primitive) {
			textured(t, doc, p).NormalTexture = &gltf.NormalTexture{Index: new(0)}
			p.Attributes[gltf.TEXCOORD_0] = modeler.WriteTextureCoord(doc, [][2]float32{{0, 1}, {c.imageX, 1}, {0, 0}, {c.imageX, 0}})
			p.Attributes[gltf.NORMAL] = modeler.WriteNormal(doc, slices.Repeat([][3]float32{{0, 0, 1}}, 4))
			if doc.Nodes[0].Scale = [3]float64{float64(c.nodeX), 1, 1}; c.given {
				p.Attributes[gltf.TANGENT] = modeler.WriteTangent(doc, slices.Repeat([][4]float32{{1, 0, 0, 1}}, 4))
			}
		})
		right := c.nodeX * c.imageX // the normal is +Z, so w = right makes the bitangent +Y
		if want := slices.Repeat([][4]float32{{right, 0, 0, right}}, 4); !slices.Equal(m.Tangents, want) {
			t.Errorf("%+v: the tangents are %v, want %v", c, m.Tangents, want)
		}
	}
}
