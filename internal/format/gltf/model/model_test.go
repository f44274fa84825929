package model

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// square returns a document whose one node is a unit square that faces +Z, in two triangles.
func square() *gltf.Document {
	doc := gltf.NewDocument()
	doc.Meshes = []*gltf.Mesh{{Primitives: []*gltf.Primitive{{
		Indices: new(modeler.WriteIndices(doc, []uint16{0, 1, 2, 2, 1, 3})),
		Attributes: gltf.PrimitiveAttributes{
			gltf.POSITION: modeler.WritePosition(doc, [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}}),
		},
	}}}}
	doc.Nodes, doc.Scenes[0].Nodes = []*gltf.Node{{Mesh: new(0)}}, []int{0}
	return doc
}

func encode(t testing.TB, change func(*gltf.Document, *gltf.Primitive)) []byte {
	t.Helper()
	doc := square()
	change(doc, doc.Meshes[0].Primitives[0])
	var file bytes.Buffer
	if err := gltf.NewEncoder(&file).Encode(doc); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func asItIs(*gltf.Document, *gltf.Primitive) {}

func readBytes(t *testing.T, data []byte) (*terrain.Model, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "plant.glb")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	mesh, warnings, err := Read(path, beside(path))
	return mesh, errors.Join(append(warnings, err)...)
}

func beside(path string) Locate {
	return func(name string) (string, error) { return filepath.Join(filepath.Dir(path), name), nil }
}

func read(t *testing.T, change func(*gltf.Document, *gltf.Primitive)) *terrain.Model {
	t.Helper()
	m, err := readBytes(t, encode(t, change))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// wantFacing fails unless the mesh has two triangles, whose winding and normals all point one way.
func wantFacing(t *testing.T, m *terrain.Model, want terrain.Vec) {
	t.Helper()
	if len(m.Indices) != 6 {
		t.Fatalf("it has %d indices", len(m.Indices))
	}
	for k := range slices.Chunk(m.Indices, 3) {
		a := vector.FromFloat32(m.Positions[k[0]])
		wound := vector.FromFloat32(m.Positions[k[1]]).Sub(a).Cross(vector.FromFloat32(m.Positions[k[2]]).Sub(a)).Unit()
		if normal := vector.FromFloat32(m.Normals[k[0]]); wound.Sub(want).Len() > 1e-6 || normal.Sub(want).Len() > 1e-6 {
			t.Errorf("a triangle faces %v with a normal of %v, want %v", wound, normal, want)
		}
	}
}

func TestNodesAreFlattenedWithTheirTransforms(t *testing.T) {
	m := read(t, func(doc *gltf.Document, _ *gltf.Primitive) {
		doc.Nodes[0].Scale, doc.Nodes[0].Translation = [3]float64{-2, 3, 1}, [3]float64{0, 0, 5}
		quarterTurn := [4]float64{0, math.Sqrt2 / 2, 0, math.Sqrt2 / 2}
		doc.Nodes, doc.Scenes[0].Nodes = append(doc.Nodes, &gltf.Node{Children: []int{0}, Rotation: quarterTurn}), []int{1}
	})
	if got := vector.FromFloat32(m.Positions[3]); got.Sub(terrain.Vec{X: 5, Y: 3, Z: 2}).Len() > 1e-6 {
		t.Errorf("the far corner is at %v", got)
	}
	wantFacing(t, m, terrain.Vec{X: 1})
}

func TestStripsAndFansBecomeTriangles(t *testing.T) {
	wantFacing(t, read(t, func(_ *gltf.Document, p *gltf.Primitive) { p.Mode, p.Indices = gltf.PrimitiveTriangleStrip, nil }), terrain.Vec{Z: 1})
	wantFacing(t, read(t, func(doc *gltf.Document, p *gltf.Primitive) {
		p.Mode, p.Indices = gltf.PrimitiveTriangleFan, new(modeler.WriteIndices(doc, []uint16{0, 1, 3, 2}))
	}), terrain.Vec{Z: 1})
}

func TestMaterialTextureAndVertexColoursAreMultiplied(t *testing.T) {
	texture := image.NewNRGBA(image.Rect(0, 0, 2, 1)) // yellow, then clear
	texture.SetNRGBA(0, 0, color.NRGBA{R: 255, G: 255, A: 255})
	var packed bytes.Buffer
	if err := png.Encode(&packed, texture); err != nil {
		t.Fatal(err)
	}
	m := read(t, func(doc *gltf.Document, p *gltf.Primitive) {
		source, err := modeler.WriteImage(doc, "leaf", "image/png", &packed)
		if err != nil {
			t.Fatal(err)
		}
		doc.Textures, p.Material = []*gltf.Texture{{Source: &source}}, new(0)
		doc.Materials = []*gltf.Material{{AlphaMode: gltf.AlphaMask, PBRMetallicRoughness: &gltf.PBRMetallicRoughness{
			BaseColorFactor: &[4]float64{0.5, 1, 1, 1}, BaseColorTexture: &gltf.TextureInfo{},
		}}}
		p.Attributes[gltf.TEXCOORD_0] = modeler.WriteTextureCoord(doc, [][2]float32{{0.2, 0}, {0.8, 0}, {0.2, 0}, {0.2, 0}})
		p.Attributes[gltf.COLOR_0] = modeler.WriteColor(doc, [][3]float32{{1, 1, 1}, {1, 1, 1}, {1, 0, 1}, {0, 1, 1}})
	})
	// Half of the light is 188 in sRGB. A clear texel takes the colour of the rest.
	if want := [][4]uint8{{188, 255, 0, 255}, {188, 255, 0, 255}, {188, 0, 0, 255}, {0, 255, 0, 255}}; !slices.Equal(m.Colors, want) {
		t.Errorf("the colours are %v, want %v", m.Colors, want)
	}
}

func TestABadFileIsRefusedWithItsCause(t *testing.T) {
	good := encode(t, asItIs)
	greedy := slices.Clone(good)
	binary.LittleEndian.PutUint32(greedy[12:], math.MaxUint32-15)
	for _, c := range []struct {
		cause string
		file  []byte
	}{
		{"not a glTF file", nil},
		{"not a glTF file", []byte("v 0 0 0\n")},
		{"no triangles", []byte(`{"asset": {"version": "2.0"}}`)},
		{"glTF 1.0", []byte(`{"asset": {"version": "1.0"}, "meshes": {}}`)},
		{"damaged", []byte(`{"asset": {"version": "2.0"}, "nod`)},
		{"ACME_fur is not supported", []byte(`{"asset": {"version": "2.0"}, "extensionsRequired": ["ACME_fur"], "buffers": [{"uri": "gone.bin"}]}`)},
		{`its buffer "gone.bin"`, []byte(`{"asset": {"version": "2.0"}, "buffers": [{"uri": "gone.bin"}]}`)},
		{"only a path relative to the model", []byte(`{"asset": {"version": "2.0"}, "buffers": [{"uri": "C:/art/a.bin"}]}`)},
		{"has 3 of 9 bytes", []byte(`{"asset": {"version": "2.0"}, "buffers": [{"uri": "data:application/gltf-buffer;base64,AAAA", "byteLength": 9}]}`)},
		{"LFS", []byte("version https://git-lfs.github.com/spec/v1\n")},
		{"cut short", good[:len(good)-9]},
		{"cut short", greedy},
		{"no triangles", encode(t, func(_ *gltf.Document, p *gltf.Primitive) { p.Mode = gltf.PrimitiveLines })},
		{"damaged", encode(t, func(doc *gltf.Document, _ *gltf.Primitive) { doc.Nodes[0].Mesh = new(7) })},
		{"limit of 65536 nodes", encode(t, func(doc *gltf.Document, _ *gltf.Primitive) { doc.Nodes[0].Children = []int{0} })},
		{"claims", encode(t, func(doc *gltf.Document, _ *gltf.Primitive) { doc.Accessors[1].Count = 1 << 30 })},
		{"not finite", encode(t, func(doc *gltf.Document, _ *gltf.Primitive) { doc.Nodes[0].Scale = [3]float64{1e300, 1, 1} })},
		{"not there", encode(t, func(doc *gltf.Document, p *gltf.Primitive) {
			p.Indices = new(modeler.WriteIndices(doc, []uint16{0, 1, 4}))
		})},
		{"KHR_draco_mesh_compression is not supported", encode(t, func(doc *gltf.Document, _ *gltf.Primitive) {
			doc.ExtensionsRequired = []string{"KHR_draco_mesh_compression"}
		})},
	} {
		if _, err := readBytes(t, c.file); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("got %v, want %q", err, c.cause)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(encode(f, asItIs))
	f.Add(encode(f, func(doc *gltf.Document, p *gltf.Primitive) { textured(f, doc, p) }))
	var text bytes.Buffer // JSON, whose edits need no lengths to match
	doc, encoder := square(), gltf.NewEncoder(&text)
	textured(f, doc, doc.Meshes[0].Primitives[0])
	if encoder.AsBinary = false; encoder.Encode(doc) != nil {
		f.Fatal("the seed cannot be encoded")
	}
	f.Add(text.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := readBytes(t, data)
		if err == nil && (len(m.Normals) != len(m.Positions) || len(m.Colors) != len(m.Positions) || int(slices.Max(m.Indices)) >= len(m.Positions)) {
			t.Errorf("its planes and indices disagree: %+v", m)
		}
	})
}
