//go:build cgo

package gpu

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/internal/base/glcount"
)

// Buffer holds vertices or indices.
type Buffer struct {
	id   uint32
	size int
}

// NewBuffer makes a buffer that holds data.
func NewBuffer(data []byte) *Buffer {
	b := &Buffer{}
	gl.GenBuffers(1, &b.id)
	glcount.Live++
	b.Replace(data)
	return b
}

// Replace respecifies the buffer's contents. Draw calls already issued keep the old ones (buffer orphaning).
func (b *Buffer) Replace(data []byte) {
	b.size = len(data)
	gl.BindBuffer(gl.COPY_WRITE_BUFFER, b.id)
	gl.BufferData(gl.COPY_WRITE_BUFFER, len(data), pointer(data), gl.DYNAMIC_DRAW)
}

// Size returns its length in bytes.
func (b *Buffer) Size() int { return b.size }

// BindIndices makes it the index buffer of the layout in use.
func (b *Buffer) BindIndices() { gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, b.id) }

// DrawTriangles draws the first count of its 16-bit indices, with the current layout and program.
func (b *Buffer) DrawTriangles(count int) { b.DrawRun(0, count) }

// DrawRun draws the indices in [from, to), as DrawTriangles does.
func (b *Buffer) DrawRun(from, to int) {
	if from < to {
		b.BindIndices()
		gl.DrawElementsWithOffset(gl.TRIANGLES, int32(to-from), gl.UNSIGNED_SHORT, uintptr(2*from))
	}
}

// Delete frees it. A nil buffer is ignored.
func (b *Buffer) Delete() {
	if b != nil {
		gl.DeleteBuffers(1, &b.id)
		glcount.Live--
	}
}

// Attribute says where a shader's input lies in a vertex.
type Attribute struct {
	Location   uint32
	Count      int32
	Type       uint32 // gl.FLOAT, gl.UNSIGNED_BYTE and so on
	Normalized bool
	Offset     uintptr
}

// Stream is the attributes that come from one buffer.
type Stream struct {
	Stride      uintptr
	PerInstance bool
	Attributes  []Attribute
}

// Layout is a vertex array object: the attributes of a vertex format, without the buffers that hold the vertices.
type Layout struct {
	id      uint32
	streams []Stream
	off     []bool // by stream: it had no buffer when last used
}

// NewLayout makes a layout. One with no streams serves shaders that work from gl_VertexID.
func NewLayout(streams ...Stream) *Layout {
	l := &Layout{streams: streams, off: make([]bool, len(streams))}
	gl.GenVertexArrays(1, &l.id)
	glcount.Live++
	gl.BindVertexArray(l.id)
	for _, s := range streams {
		for _, a := range s.Attributes {
			gl.EnableVertexAttribArray(a.Location)
			if s.PerInstance {
				gl.VertexAttribDivisor(a.Location, 1)
			}
		}
	}
	return l
}

// Use makes it the layout that draws, reading each stream from a buffer. The attributes of a stream whose buffer is
// nil are constant.
func (l *Layout) Use(buffers ...*Buffer) {
	gl.BindVertexArray(l.id)
	for i, s := range l.streams {
		if off := buffers[i] == nil; off != l.off[i] {
			l.off[i] = off
			for _, a := range s.Attributes {
				if off {
					gl.DisableVertexAttribArray(a.Location)
				} else {
					gl.EnableVertexAttribArray(a.Location)
				}
			}
		}
		if l.off[i] {
			continue
		}
		gl.BindBuffer(gl.ARRAY_BUFFER, buffers[i].id)
		for _, a := range s.Attributes {
			gl.VertexAttribPointerWithOffset(a.Location, a.Count, a.Type, a.Normalized, int32(s.Stride), a.Offset)
		}
	}
}

// Delete frees it.
func (l *Layout) Delete() {
	gl.DeleteVertexArrays(1, &l.id)
	glcount.Live--
}
