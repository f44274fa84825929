//go:build cgo

package gpu

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/internal/base/glcount"
)

// Buffer holds vertices or indices.
type Buffer struct {
	id      uint32
	size    int
	arrays  map[*vertexArray]bool // those that read vertices from it
	firstOf []*vertexArray        // those of them whose first stream it is, which Layout.Use searches
}

// NewBuffer makes a buffer that holds data.
func NewBuffer(data []byte) *Buffer {
	b := &Buffer{arrays: map[*vertexArray]bool{}}
	gl.GenBuffers(1, &b.id)
	glcount.Live++
	b.Replace(data)
	return b
}

func (b *Buffer) bindForWriting() { bindBuffer(gl.COPY_WRITE_BUFFER, &current.copyBuffer, b.id) }

// Replace respecifies the buffer's contents. Draw calls already issued keep the old ones (buffer orphaning).
func (b *Buffer) Replace(data []byte) {
	b.size = len(data)
	b.bindForWriting()
	gl.BufferData(gl.COPY_WRITE_BUFFER, len(data), pointer(data), gl.DYNAMIC_DRAW)
}

// Size returns its length in bytes.
func (b *Buffer) Size() int { return b.size }

// BindIndices makes it the index buffer of the layout in use.
func (b *Buffer) BindIndices() {
	if current.vertexArray.indices != b {
		current.vertexArray.indices = b
		gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, b.id)
	}
}

// DrawTriangles draws the first count of its 16-bit indices, with the current layout and program.
func (b *Buffer) DrawTriangles(count int) {
	b.BindIndices()
	gl.DrawElementsWithOffset(gl.TRIANGLES, int32(count), gl.UNSIGNED_SHORT, 0)
}

// Detach frees the vertex array objects that read it. Call it before the buffer is put to another use.
func (b *Buffer) Detach() {
	for array := range b.arrays {
		array.delete()
	}
}

// Delete frees it. A nil buffer is ignored.
func (b *Buffer) Delete() {
	if b != nil {
		b.Detach()
		forget(b.id, &current.arrayBuffer, &current.copyBuffer)
		gl.DeleteBuffers(1, &b.id)
		glcount.Live--
	}
}
