//go:build cgo

package render

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// maxPooledBuffers bounds the released buffers that are kept for reuse.
const maxPooledBuffers = 96

// mesh is the GPU data behind one stream.Buffer: a chunk, its normal map, or a batch of foliage.
type mesh struct {
	vertices                   *gpu.Buffer
	indices                    *gpu.Buffer // nil unless the chunk has holes
	water, waterIndices        *gpu.Buffer // nil unless it has a lake or river
	flow, flowIndices, ribbons *gpu.Buffer // nil unless it has natural rivers
	grid                       *gpu.Buffer // of gridVertex; nil unless it has a floodplain, a clearing or rims
	usedGrid                   *gpu.Buffer // that or the shared one, once it has been drawn
	cover                      coverSpan
	holes                      terrain.Ball // bounds of its holes, relative to the chunk's origin
	blocks                     *blocks      // nil unless it is drawn in blocks
	instances                  instanceClusters
	normalMap                  *gpu.Texture
}

// indexKey identifies a shared index buffer: that of a chunk with the given cells along an edge, using every stride-th
// post.
type indexKey struct{ cells, stride int }

// meshStore implements stream.NormalMapUploader. It pools released buffers, and never reuses a handle.
type meshStore struct {
	byHandle         map[stream.Buffer]*mesh
	last             stream.Buffer
	pool             []*gpu.Buffer
	sharedIndices    map[indexKey]*gpu.Buffer
	blockIndexBuffer *gpu.Buffer
	runs             gpu.Runs            // scratch
	sharedGrids      map[int]*gpu.Buffer // by cells, for the meshes with no grid of their own
	cover            *coverStore
	noNormalMap      *gpu.Texture // one texel of zeros

	chunkLayout, waterLayout, flowLayout, ribbonLayout *gpu.Layout
}

func newMeshStore() *meshStore {
	var v stream.Vertex
	return &meshStore{
		byHandle: map[stream.Buffer]*mesh{}, sharedIndices: map[indexKey]*gpu.Buffer{},
		chunkLayout: gpu.NewLayout(gpu.Stream{Stride: unsafe.Sizeof(v), Attributes: []gpu.Attribute{
			{Location: 0, Count: 4, Type: gl.FLOAT, Offset: unsafe.Offsetof(v.Position)},
			{Location: 1, Count: 4, Type: gl.SHORT, Normalized: true, Offset: unsafe.Offsetof(v.Normal)},
			{Location: 2, Count: 4, Type: gl.SHORT, Normalized: true, Offset: unsafe.Offsetof(v.Morph)},
			{Location: 3, Count: 4, Type: gl.BYTE, Normalized: true, Offset: unsafe.Offsetof(v.Coarse)},
			{Location: 4, Count: 4, Type: gl.UNSIGNED_BYTE, Offset: unsafe.Offsetof(v.Biomes)},
			{Location: 5, Count: 4, Type: gl.UNSIGNED_BYTE, Normalized: true, Offset: unsafe.Offsetof(v.Weights)},
			{Location: 6, Count: 4, Type: gl.UNSIGNED_BYTE, Normalized: true, Offset: unsafe.Offsetof(v.Color)},
		}}, gpu.Stream{Stride: unsafe.Sizeof(gridVertex{}), Attributes: []gpu.Attribute{{Location: 7, Count: 4, Type: gl.FLOAT}}}),
		sharedGrids: map[int]*gpu.Buffer{}, cover: newCoverStore(),
		noNormalMap: gpu.NewTexture(gpu.RGBA8Signed, gpu.Linear, 1, 1, make([]byte, 4)),
		flowLayout:  newFlowLayout(), ribbonLayout: newRibbonLayout(),
		waterLayout: gpu.NewLayout(gpu.Stream{
			Stride: unsafe.Sizeof(stream.WaterVertex{}), Attributes: []gpu.Attribute{{Location: 0, Count: 3, Type: gl.FLOAT}},
		}),
	}
}

// delete frees the pool and the shared buffers. Call it after the streamer's Close, which releases every mesh.
func (m *meshStore) delete() {
	for _, b := range m.pool {
		b.Delete()
	}
	for _, b := range m.sharedIndices {
		b.Delete()
	}
	m.blockIndexBuffer.Delete()
	for _, b := range m.sharedGrids {
		b.Delete()
	}
	m.cover.texture.Delete()
	m.noNormalMap.Delete()
	m.chunkLayout.Delete()
	m.waterLayout.Delete()
	m.flowLayout.Delete()
	m.ribbonLayout.Delete()
}

// upload returns a buffer that holds data, or nil for no data. It prefers a pooled buffer of the same size.
func (m *meshStore) upload(data []byte) *gpu.Buffer {
	if len(data) == 0 {
		return nil
	}
	if len(m.pool) == 0 {
		return gpu.NewBuffer(data)
	}
	at := max(slices.IndexFunc(m.pool, func(b *gpu.Buffer) bool { return b.Size() == len(data) }), 0)
	b := m.pool[at]
	m.pool = slices.Delete(m.pool, at, at+1)
	b.Replace(data)
	return b
}

func (m *meshStore) add(stored *mesh) stream.Buffer {
	m.last++
	m.byHandle[m.last] = stored
	return m.last
}

func (m *meshStore) UploadMesh(from *stream.Mesh) stream.Buffer {
	return m.add(&mesh{
		vertices: m.upload(gpu.Bytes(from.Vertices)), indices: m.upload(gpu.Bytes(from.Indices)),
		holes: holesOf(from), blocks: blocksOf(from),
		water: m.upload(gpu.Bytes(from.Water)), waterIndices: m.upload(gpu.Bytes(from.WaterIndices)),
		flow: m.upload(gpu.Bytes(from.Flow)), flowIndices: m.upload(gpu.Bytes(from.FlowIndices)),
		ribbons: m.upload(gpu.Bytes(from.Ribbons)), grid: m.uploadGrid(from), cover: m.cover.add(from),
	})
}

// gridVertex is the attributes of a chunk's vertex that most chunks of a size share.
type gridVertex struct {
	point                [2]float32 // see stream.Mesh.GridPoint
	floodplain, clearing float32
}

// uploadGrid returns a buffer of a mesh's gridVertex, or nil if the shared one serves.
func (m *meshStore) uploadGrid(from *stream.Mesh) *gpu.Buffer {
	shares := from.Floodplain == nil && from.Clearing == nil && len(from.Vertices) == (from.Cells+1)*(from.Cells+5)
	if shares && m.sharedGrids[from.Cells] != nil {
		return nil
	}
	grid := make([]gridVertex, len(from.Vertices))
	for k := range grid {
		grid[k].point = from.GridPoint(k)
		if i, j := int(grid[k].point[0]+0.5), int(grid[k].point[1]+0.5); from.Clearing != nil {
			grid[k].clearing = from.Clearing[j*(from.Cells+1)+i]
		}
	}
	for k, floodplain := range from.Floodplain {
		grid[k].floodplain = floodplain
	}
	if shares {
		m.sharedGrids[from.Cells] = gpu.NewBuffer(gpu.Bytes(grid))
		return nil
	}
	return m.upload(gpu.Bytes(grid))
}

func (m *meshStore) UploadInstances(list []stream.Instance) stream.Buffer {
	return m.add(&mesh{vertices: m.upload(gpu.Bytes(list)), instances: clusterInstances(list)})
}

func (m *meshStore) UploadNormalMap(from *stream.NormalMap) stream.Buffer {
	return m.add(&mesh{normalMap: gpu.NewTexture(gpu.RGBA8Signed, gpu.Mipmaps, from.Side, from.Side, gpu.Bytes(from.Texels))})
}

func (m *meshStore) Release(handle stream.Buffer) {
	stored := m.byHandle[handle]
	delete(m.byHandle, handle)
	m.cover.release(stored.cover)
	stored.normalMap.Delete()
	for _, b := range []*gpu.Buffer{
		stored.vertices, stored.indices, stored.water, stored.waterIndices, stored.flow, stored.flowIndices, stored.ribbons, stored.grid,
	} {
		if b != nil && len(m.pool) < maxPooledBuffers {
			b.Detach()
			m.pool = append(m.pool, b)
		} else {
			b.Delete()
		}
	}
}

func (m *meshStore) useVertices(stored *mesh) {
	if stored.usedGrid == nil {
		stored.usedGrid = cmp.Or(stored.grid, m.sharedGrids[stored.cover.width-1])
	}
	m.chunkLayout.Use(stored.vertices, stored.usedGrid)
}

// drawChunk draws a chunk with the current program. A stride above 1, which must divide its cells, skips posts and
// omits the skirts. A chunk with holes ignores the stride.
func (m *meshStore) drawChunk(d placedChunk, stride int) {
	if d.stored.indices != nil {
		m.useVertices(d.stored)
		d.stored.indices.DrawTriangles(d.IndexCount)
	} else {
		m.drawWithoutHoles(d, stride)
	}
}

func (m *meshStore) drawWithoutHoles(d placedChunk, stride int) {
	m.useVertices(d.stored)
	key := indexKey{d.Cells, stride}
	indices := m.sharedIndices[key]
	if indices == nil {
		indices = gpu.NewBuffer(gpu.Bytes(key.indices()))
		m.sharedIndices[key] = indices
	}
	indices.DrawTriangles(indices.Size() / 2)
}

func (s indexKey) indices() []uint16 {
	if s.stride == 1 {
		return stream.Indices(s.cells)
	}
	// The triangles of the cells in one corner, stretched over the whole chunk.
	cells := s.cells / s.stride
	indices := make([]uint16, 0, 6*cells*cells)
	for row := range cells {
		for _, post := range stream.Indices(s.cells)[6*row*s.cells:][:6*cells] {
			indices = append(indices, post*uint16(s.stride))
		}
	}
	return indices
}

func (m *meshStore) drawWater(d placedChunk) {
	m.waterLayout.Use(d.stored.water)
	d.stored.waterIndices.DrawTriangles(d.WaterIndexCount)
}
