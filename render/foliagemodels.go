//go:build cgo

package render

import (
	"math"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/internal/engine/flora"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

type foliageVertex struct {
	position [3]float32
	normal   [3]float32
	color    sqrtColor // a is the alpha
}

// foliageModel is the GPU copy of a terrain.Model.
type foliageModel struct {
	parts      []terrain.ModelPart
	vertices   *gpu.Buffer
	indices    []*gpu.Buffer // of each part
	tangents   *gpu.Buffer   // nil without a normal map
	texCoords  []*gpu.Buffer
	crown      [2]float64 // its radius about the Y axis and its height, in metres
	idleFrames int        // frames since it was drawn
}

// foliageModels caches foliage models and impostors on the GPU.
type foliageModels struct {
	layout    *gpu.Layout
	textures  modelTextures
	models    map[*terrain.Model]*foliageModel
	impostors impostors
	culled    *gpu.Buffer // the instances of one list, refilled for each
	lists     instanceLists
	groups    []batchGroup // scratch
}

// instanceStream is the inputs of instance.glsl.
func instanceStream() gpu.Stream {
	var i stream.Instance
	return gpu.Stream{Stride: unsafe.Sizeof(i), PerInstance: true, Attributes: []gpu.Attribute{
		{Location: 3, Count: 4, Type: gl.FLOAT, Offset: unsafe.Offsetof(i.Position)},
		{Location: 4, Count: 4, Type: gl.FLOAT, Offset: unsafe.Offsetof(i.Rotation)},
	}}
}

func newFoliageModels() *foliageModels {
	var v foliageVertex
	streams := []gpu.Stream{{Stride: unsafe.Sizeof(v), Attributes: []gpu.Attribute{
		{Location: 0, Count: 3, Type: gl.FLOAT, Offset: unsafe.Offsetof(v.position)},
		{Location: 1, Count: 3, Type: gl.FLOAT, Offset: unsafe.Offsetof(v.normal)},
		{Location: 2, Count: 4, Type: gl.UNSIGNED_BYTE, Normalized: true, Offset: unsafe.Offsetof(v.color)},
	}}, instanceStream()}
	return &foliageModels{
		models: map[*terrain.Model]*foliageModel{}, textures: modelTextures{}, culled: gpu.NewBuffer(nil),
		layout: gpu.NewLayout(append(streams, mapStreams()...)...), impostors: newImpostors(),
	}
}

// evictIdle counts a frame, and frees the models and textures that have not been drawn for more than maxIdleFrames.
func (p *foliageModels) evictIdle(maxIdleFrames int) {
	for key, m := range p.models {
		if m.idleFrames++; m.idleFrames > maxIdleFrames {
			for _, buffer := range append(slices.Concat(m.indices, m.texCoords), m.vertices, m.tangents) {
				buffer.Delete()
			}
			delete(p.models, key)
		}
	}
	p.textures.evictIdle(maxIdleFrames)
	p.impostors.evictIdle(maxIdleFrames)
}

func (p *foliageModels) delete() {
	p.evictIdle(0)
	p.culled.Delete()
	p.layout.Delete()
	p.impostors.delete()
}

func (p *foliageModels) model(source *terrain.Model) *foliageModel {
	m := p.models[source]
	if m == nil {
		m = newFoliageModel(source)
		p.models[source] = m
	}
	m.idleFrames = 0
	return m
}

func newFoliageModel(source *terrain.Model) *foliageModel {
	m := &foliageModel{parts: flora.PartsOf(source), crown: [2]float64{1e-6, 1e-6}}
	for _, part := range m.parts {
		m.indices = append(m.indices, gpu.NewBuffer(gpu.Bytes(source.Indices[part.FirstIndex:][:part.IndexCount])))
	}
	if source.Tangents != nil {
		m.tangents = gpu.NewBuffer(gpu.Bytes(source.Tangents))
	}
	for _, set := range source.TexCoords {
		m.texCoords = append(m.texCoords, gpu.NewBuffer(gpu.Bytes(set)))
	}
	vertices, colors := make([]foliageVertex, len(source.Positions)), flora.VertexColors(source)
	for k, at := range source.Positions {
		m.crown = [2]float64{max(m.crown[0], math.Hypot(float64(at[0]), float64(at[2]))), max(m.crown[1], float64(at[1]))}
		vertices[k] = foliageVertex{at, source.Normals[k], sqrtColor{255, 255, 255, 255}}
		if colors != nil {
			vertices[k].color = sqrtColorOf(linearBytes(colors[k]), float64(colors[k][3]))
		}
	}
	m.vertices = gpu.NewBuffer(gpu.Bytes(vertices))
	return m
}

// draw draws instances of one of its parts, with the current layout and program.
func (m *foliageModel) draw(part, instances int) {
	m.indices[part].BindIndices()
	gl.DrawElementsInstanced(gl.TRIANGLES, int32(m.indices[part].Size()/4), gl.UNSIGNED_INT, nil, int32(instances))
}
