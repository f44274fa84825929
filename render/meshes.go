//go:build cgo

package render

import (
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// mostSpare bounds the released buffers that are kept for reuse.
const mostSpare = 96

// mesh is what the streamer knows by one handle: a chunk, or a batch of foliage.
type mesh struct {
	vertices            *gpu.Buffer
	indices             *gpu.Buffer  // nil unless the chunk has holes
	water, waterIndices *gpu.Buffer  // nil unless it has a lake or river
	holes               terrain.Ball // about the chunk's origin
	blocks              []block      // nil unless it is drawn in blocks
	instances           []stream.Instance
}

// subset names the triangles of a chunk with so many cells, through every stride-th post.
type subset struct{ cells, stride int }

// meshes is the stream.Uploader. It pools its buffers, and never uses a handle twice.
type meshes struct {
	held    map[stream.Buffer]*mesh
	last    stream.Buffer
	spare   []*gpu.Buffer
	shared  map[subset]*gpu.Buffer
	byBlock *gpu.Buffer

	chunkLayout, waterLayout *gpu.Layout
}

func newMeshes() *meshes {
	var v stream.Vertex
	return &meshes{
		held: map[stream.Buffer]*mesh{}, shared: map[subset]*gpu.Buffer{},
		chunkLayout: gpu.NewLayout(gpu.Stream{Stride: unsafe.Sizeof(v), Attributes: []gpu.Attribute{
			{Location: 0, Count: 4, Type: gl.FLOAT, Offset: unsafe.Offsetof(v.Position)},
			{Location: 1, Count: 4, Type: gl.SHORT, Normalized: true, Offset: unsafe.Offsetof(v.Normal)},
			{Location: 2, Count: 4, Type: gl.SHORT, Normalized: true, Offset: unsafe.Offsetof(v.Morph)},
			{Location: 3, Count: 4, Type: gl.BYTE, Normalized: true, Offset: unsafe.Offsetof(v.Coarse)},
			{Location: 4, Count: 4, Type: gl.UNSIGNED_BYTE, Offset: unsafe.Offsetof(v.Biomes)},
			{Location: 5, Count: 4, Type: gl.UNSIGNED_BYTE, Normalized: true, Offset: unsafe.Offsetof(v.Weights)},
			{Location: 6, Count: 4, Type: gl.UNSIGNED_BYTE, Normalized: true, Offset: unsafe.Offsetof(v.Color)},
		}}),
		waterLayout: gpu.NewLayout(gpu.Stream{
			Stride: unsafe.Sizeof(stream.WaterVertex{}), Attributes: []gpu.Attribute{{Location: 0, Count: 3, Type: gl.FLOAT}},
		}),
	}
}

// delete follows the streamer's Close, which releases every mesh.
func (m *meshes) delete() {
	for _, b := range m.spare {
		b.Delete()
	}
	for _, b := range m.shared {
		b.Delete()
	}
	m.byBlock.Delete()
	m.chunkLayout.Delete()
	m.waterLayout.Delete()
}

// fill returns a buffer that holds data, a spare one of that size if it can, and nil for no data.
func (m *meshes) fill(data []byte) *gpu.Buffer {
	if len(data) == 0 {
		return nil
	}
	if len(m.spare) == 0 {
		return gpu.NewBuffer(data)
	}
	at := max(slices.IndexFunc(m.spare, func(b *gpu.Buffer) bool { return b.Size() == len(data) }), 0)
	b := m.spare[at]
	m.spare = slices.Delete(m.spare, at, at+1)
	b.Replace(data)
	return b
}

func (m *meshes) hold(held *mesh) stream.Buffer {
	m.last++
	m.held[m.last] = held
	return m.last
}

func (m *meshes) UploadMesh(from *stream.Mesh) stream.Buffer {
	return m.hold(&mesh{
		vertices: m.fill(gpu.Bytes(from.Vertices)), indices: m.fill(gpu.Bytes(from.Indices)),
		holes: holesOf(from), blocks: blocksOf(from),
		water: m.fill(gpu.Bytes(from.Water)), waterIndices: m.fill(gpu.Bytes(from.WaterIndices)),
	})
}

func (m *meshes) UploadInstances(list []stream.Instance) stream.Buffer {
	return m.hold(&mesh{vertices: m.fill(gpu.Bytes(list)), instances: slices.Clone(list)})
}

func (m *meshes) Release(handle stream.Buffer) {
	held := m.held[handle]
	delete(m.held, handle)
	for _, b := range []*gpu.Buffer{held.vertices, held.indices, held.water, held.waterIndices} {
		if b != nil && len(m.spare) < mostSpare {
			m.spare = append(m.spare, b)
		} else {
			b.Delete()
		}
	}
}

// drawChunk draws a chunk with the program in use. A stride above 1 divides its cells and leaves out its skirts;
// a chunk with holes is always drawn whole.
func (m *meshes) drawChunk(d *stream.Draw, stride int) {
	if held := m.held[d.Buffer]; held.indices != nil {
		m.chunkLayout.Use(held.vertices)
		held.indices.DrawTriangles(d.IndexCount)
	} else {
		m.drawWithoutHoles(d, stride)
	}
}

func (m *meshes) drawWithoutHoles(d *stream.Draw, stride int) {
	m.chunkLayout.Use(m.held[d.Buffer].vertices)
	key := subset{d.Cells, stride}
	if m.shared[key] == nil {
		m.shared[key] = gpu.NewBuffer(gpu.Bytes(key.indices()))
	}
	m.shared[key].DrawTriangles(m.shared[key].Size() / 2)
}

func (s subset) indices() []uint16 {
	if s.stride == 1 {
		return stream.Indices(s.cells)
	}
	cells := s.cells / s.stride
	indices := slices.Clone(stream.Indices(cells)[:6*cells*cells])
	for k, post := range indices {
		i, j := int(post)%(cells+1), int(post)/(cells+1)
		indices[k] = uint16((j*(s.cells+1) + i) * s.stride)
	}
	return indices
}

func (m *meshes) drawWater(d *stream.Draw) {
	held := m.held[d.Buffer]
	m.waterLayout.Use(held.water)
	held.waterIndices.DrawTriangles(d.WaterIndexCount)
}
