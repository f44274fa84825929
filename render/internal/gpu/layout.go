//go:build cgo

package gpu

import (
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/internal/base/glcount"
)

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

// Layout is a vertex format. It keeps a vertex array object for each set of buffers that it has been used with, so that
// using them again takes one call.
type Layout struct {
	streams []Stream
	arrays  map[*vertexArray]bool
	// noBuffer stands for the first buffer of the arrays that have none.
	noBuffer Buffer
}

// vertexArray is a vertex array object. It is deleted with its layout, or with any of its buffers.
type vertexArray struct {
	id      uint32
	layout  *Layout
	buffers []*Buffer // of each stream
	indices *Buffer   // the index buffer that is bound to it
}

// NewLayout makes a layout. One with no streams serves shaders that work from gl_VertexID.
func NewLayout(streams ...Stream) *Layout {
	return &Layout{streams: streams, arrays: map[*vertexArray]bool{}}
}

// first returns the buffer that lists the arrays of a set of buffers.
func (l *Layout) first(buffers []*Buffer) *Buffer {
	if len(buffers) == 0 || buffers[0] == nil {
		return &l.noBuffer
	}
	return buffers[0]
}

// Use makes it the layout that draws, reading each stream from a buffer. The attributes of a stream whose buffer is
// nil are constant.
func (l *Layout) Use(buffers ...*Buffer) {
	first := l.first(buffers)
	for _, array := range first.firstOf {
		if array.layout == l && slices.Equal(array.buffers, buffers) {
			array.bind()
			return
		}
	}
	array := &vertexArray{layout: l, buffers: slices.Clone(buffers)}
	l.arrays[array], first.firstOf = true, append(first.firstOf, array)
	gl.GenVertexArrays(1, &array.id)
	glcount.Live++
	array.bind()
	for i, b := range buffers {
		if b == nil {
			continue
		}
		s := &l.streams[i]
		b.arrays[array] = true
		bindBuffer(gl.ARRAY_BUFFER, &current.arrayBuffer, b.id)
		for _, a := range s.Attributes {
			gl.EnableVertexAttribArray(a.Location)
			gl.VertexAttribPointerWithOffset(a.Location, a.Count, a.Type, a.Normalized, int32(s.Stride), a.Offset)
			if s.PerInstance {
				gl.VertexAttribDivisor(a.Location, 1)
			}
		}
	}
}

// Delete frees it.
func (l *Layout) Delete() {
	for array := range l.arrays {
		array.delete()
	}
}

func (a *vertexArray) bind() {
	if current.vertexArray != a {
		current.vertexArray = a
		gl.BindVertexArray(a.id)
	}
}

func (a *vertexArray) delete() {
	delete(a.layout.arrays, a)
	first := a.layout.first(a.buffers)
	first.firstOf = slices.DeleteFunc(first.firstOf, func(other *vertexArray) bool { return other == a })
	for _, b := range a.buffers {
		if b != nil {
			delete(b.arrays, a)
		}
	}
	gl.DeleteVertexArrays(1, &a.id)
	glcount.Live--
}
