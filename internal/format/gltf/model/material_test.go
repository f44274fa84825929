package model

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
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
	"github.com/qmuntal/gltf/ext/specular"
	"github.com/qmuntal/gltf/ext/texturetransform"
	"github.com/qmuntal/gltf/ext/unlit"
	"github.com/qmuntal/gltf/modeler"

	"example.com/planetview/internal/format/mipmap"
	"example.com/planetview/terrain"
)

var green, brown = [4]uint8{40, 160, 40, 255}, [4]uint8{120, 70, 20, 255}

// palette returns a PNG that is green on the left and brown on the right.
func palette(t testing.TB) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, &image.NRGBA{Pix: slices.Concat(green[:], brown[:]), Stride: 8, Rect: image.Rect(0, 0, 2, 1)}); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func atU(doc *gltf.Document, u float32) int {
	return modeler.WriteTextureCoord(doc, slices.Repeat([][2]float32{{u, 0.25}}, 4))
}

// textured gives the square the palette's green, and returns its material.
func textured(t testing.TB, doc *gltf.Document, p *gltf.Primitive) *gltf.Material {
	t.Helper()
	source, err := modeler.WriteImage(doc, "palette", "image/png", bytes.NewReader(palette(t)))
	if err != nil {
		t.Fatal(err)
	}
	doc.Textures, doc.Samplers = []*gltf.Texture{{Source: &source, Sampler: new(0)}}, []*gltf.Sampler{{}}
	doc.Materials = []*gltf.Material{{PBRMetallicRoughness: &gltf.PBRMetallicRoughness{BaseColorTexture: &gltf.TextureInfo{}}}}
	p.Material, p.Attributes[gltf.TEXCOORD_0] = new(0), atU(doc, 0.25)
	return doc.Materials[0]
}

func firstTexel(m *terrain.Model) [4]uint8 {
	use := &m.Parts[0].Material.BaseColorMap
	return use.Texel(m.TexCoords[use.TexCoords][0])
}

// brownWebP is a lossless WebP of one brown pixel: a header, and five prefix codes of one symbol each.
func brownWebP() []byte {
	var stream []byte
	position := 0
	put := func(value, bits int) {
		for k := range bits {
			if position%8 == 0 {
				stream = append(stream, 0)
			}
			stream[position/8] |= byte(value>>k&1) << (position % 8)
			position++
		}
	}
	put(0x2f, 8)
	put(0, 14+14+1+3+3)
	for _, symbol := range []uint8{brown[1], brown[0], brown[2], 255, 0} {
		put(0b101|int(symbol)<<3, 11)
	}
	stream = append(stream, make([]byte, 16-len(stream))...)
	return append([]byte("RIFF\x1c\x00\x00\x00WEBPVP8L\x10\x00\x00\x00"), stream...)
}

func TestEveryWayOfReachingATexelFindsIt(t *testing.T) {
	transformed := func(transform texturetransform.TextureTranform) func(*gltf.Document, *gltf.Primitive, *gltf.TextureInfo) {
		return func(doc *gltf.Document, p *gltf.Primitive, info *gltf.TextureInfo) {
			p.Attributes[gltf.TEXCOORD_1], doc.ExtensionsRequired = atU(doc, 0.75), []string{texturetransform.ExtensionName}
			info.Extensions = gltf.Extensions{texturetransform.ExtensionName: &transform}
		}
	}
	wrapped := func(mode gltf.WrappingMode, u float32) func(*gltf.Document, *gltf.Primitive, *gltf.TextureInfo) {
		return func(doc *gltf.Document, p *gltf.Primitive, _ *gltf.TextureInfo) {
			doc.Samplers[0].WrapS, p.Attributes[gltf.TEXCOORD_0] = mode, atU(doc, u)
		}
	}
	for name, toBrown := range map[string]func(*gltf.Document, *gltf.Primitive, *gltf.TextureInfo){
		"repeat": wrapped(gltf.WrapRepeat, -0.25), "clamp": wrapped(gltf.WrapClampToEdge, 1.25), "mirror": wrapped(gltf.WrapMirroredRepeat, 1.25),
		"offset":              transformed(texturetransform.TextureTranform{Offset: [2]float64{0.5, 0}}),
		"scale":               transformed(texturetransform.TextureTranform{Scale: [2]float64{3, 1}}),
		"scale then rotation": transformed(texturetransform.TextureTranform{Scale: [2]float64{1, 3}, Rotation: math.Pi / 2}),
		"the transform's set": transformed(texturetransform.TextureTranform{TexCoord: new(1)}),
		"second set, of bytes": func(doc *gltf.Document, p *gltf.Primitive, info *gltf.TextureInfo) {
			info.TexCoord, p.Attributes[gltf.TEXCOORD_1] = 1, modeler.WriteTextureCoord(doc, slices.Repeat([][2]uint8{{200, 0}}, 4))
		},
		"WebP in a data URI": func(doc *gltf.Document, _ *gltf.Primitive, _ *gltf.TextureInfo) {
			doc.Images = append(doc.Images, &gltf.Image{URI: "data:image/webp;base64," + base64.StdEncoding.EncodeToString(brownWebP())})
			doc.Textures[0] = &gltf.Texture{Extensions: gltf.Extensions{textureWebP: map[string]int{"source": 1}}}
		},
		"specular-glossiness": func(doc *gltf.Document, p *gltf.Primitive, _ *gltf.TextureInfo) {
			p.Attributes[gltf.TEXCOORD_1] = atU(doc, 0.75)
			doc.Materials[0].Extensions = gltf.Extensions{specular.ExtensionName: &specular.PBRSpecularGlossiness{DiffuseTexture: &gltf.TextureInfo{TexCoord: 1}}}
		},
	} {
		m := read(t, func(doc *gltf.Document, p *gltf.Primitive) {
			toBrown(doc, p, textured(t, doc, p).PBRMetallicRoughness.BaseColorTexture)
		})
		if firstTexel(m) != brown || m.Colors[0] != brown {
			t.Errorf("%s: the texel is %v and the vertex %v, want %v", name, firstTexel(m), m.Colors[0], brown)
		}
	}
}

func TestALossyWebPHasTheStudioRange(t *testing.T) {
	picture := &image.YCbCr{Y: []byte{16, 235}, Cb: []byte{128, 128}, Cr: []byte{128, 128}, YStride: 2, CStride: 2, Rect: image.Rect(0, 0, 2, 1)}
	if at := pixelReader(picture, true); at(0, 0) != (color.NRGBA{A: 255}) || at(1, 0) != (color.NRGBA{255, 255, 255, 255}) {
		t.Errorf("black is %v and white %v", at(0, 0), at(1, 0))
	}
}

func TestAMaterialKeepsItsFactorsAndPrimitivesThatShareOneShareAPart(t *testing.T) {
	m := read(t, func(doc *gltf.Document, p *gltf.Primitive) {
		leaf := textured(t, doc, p)
		leaf.Name, leaf.AlphaMode, leaf.AlphaCutoff, leaf.DoubleSided = "Leaf", gltf.AlphaMask, new(0.3), true
		leaf.PBRMetallicRoughness.RoughnessFactor, leaf.EmissiveFactor = new(0.5), [3]float64{1, 0.5, 0}
		leaf.OcclusionTexture = &gltf.OcclusionTexture{Index: new(0), TexCoord: 1, Strength: new(0.25)}
		leaf.Extensions = gltf.Extensions{unlit.ExtensionName: unlit.Unlit{}, emissiveStrength: map[string]int{"emissiveStrength": 4}}
		doc.Samplers[0].MagFilter, p.Attributes[gltf.TEXCOORD_1] = gltf.MagNearest, atU(doc, 0.75)
		doc.Materials = append(doc.Materials, &gltf.Material{AlphaMode: gltf.AlphaBlend})
		glass := *p
		glass.Material = new(1)
		doc.Meshes[0].Primitives = []*gltf.Primitive{p, &glass, p}
	})
	if len(m.Parts) != 2 || m.Parts[1].FirstIndex != 12 || m.Parts[1].IndexCount != 6 || m.Parts[1].Material.AlphaCutoff != 0.5 {
		t.Fatalf("the parts are %+v", m.Parts)
	}
	got := m.Parts[0].Material
	want := terrain.ModelMaterial{
		Name: "Leaf", BaseColor: white, Metallic: 1, Roughness: 0.5, Emissive: [3]float32{4, 2, 0}, NormalScale: 1, OcclusionStrength: 0.25,
		AlphaMode: terrain.AlphaMask, AlphaCutoff: 0.3, DoubleSided: true, Unlit: true,
		BaseColorMap: terrain.ModelMap{Texture: got.BaseColorMap.Texture, Nearest: true},
		OcclusionMap: terrain.ModelMap{Texture: got.BaseColorMap.Texture, TexCoords: 1, Nearest: true},
	}
	if got != want || m.TexCoords[1][0][0] != 0.75 || m.Tints != nil || m.Tangents != nil {
		t.Errorf("the material is %+v, want %+v", got, want)
	}
}

func TestSideFilesAreFoundByTheirDecodedNamesAndNamedWhenTheyFail(t *testing.T) {
	folder := t.TempDir()
	write := func(name string, data []byte) string {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil || os.WriteFile(path, data, 0o600) != nil {
			t.Fatal("cannot write", path)
		}
		return path
	}
	doc := square()
	textured(t, doc, doc.Meshes[0].Primitives[0])
	doc.Images[0], doc.Buffers[0].URI = &gltf.Image{URI: "maps/gr%C3%BCn%20leaf.png"}, "../shared.bin"
	text, err := json.Marshal(doc)
	if err != nil {
		t.Fatal(err)
	}
	path := write("tree/tree.gltf", append([]byte("\ufeff"), text...))
	write("shared.bin", doc.Buffers[0].Data)
	if names, err := SideFiles(path); err != nil || !slices.Equal(names, []string{"../shared.bin", "maps/grün leaf.png"}) {
		t.Errorf("its side files are %q, %v", names, err)
	}
	for cause, data := range map[string][]byte{"damaged": palette(t)[:50], "not a PNG": []byte("DDS "), "LFS": []byte("version https://git-lfs.github.com")} {
		write("tree/maps/grün leaf.png", data)
		m, warnings, err := Read(path, beside(path))
		if err != nil || len(m.Indices) != 6 || len(warnings) != 1 {
			t.Fatalf("with a texture that is %s: %v, %v", cause, warnings, err)
		}
		if text := warnings[0].Error(); !strings.Contains(text, `"maps/grün leaf.png"`) || !strings.Contains(text, cause) {
			t.Errorf("got %s, want %q and the name", text, cause)
		}
	}
	write("tree/maps/grün leaf.png", palette(t))
	if m, warnings, err := Read(path, beside(path)); err != nil || warnings != nil || firstTexel(m) != green {
		t.Errorf("got %v", err)
	}
}

func TestTheLargestTexturesAreHalvedToFitTheBudget(t *testing.T) {
	images := map[int]*decodedImage{}
	for k, side := range []int{4, 32} {
		images[k] = &decodedImage{&terrain.Texture{Width: side, Height: side, RGBA: bytes.Repeat(green[:], side*side)}, mipmap.Color}
	}
	fitImages(images, 400)
	if small, large := images[0].texture, images[1].texture; small.Width != 4 || large.Width != 8 || !bytes.Equal(large.RGBA, bytes.Repeat(green[:], 64)) {
		t.Errorf("they are %d and %d wide", small.Width, large.Width)
	}
}
