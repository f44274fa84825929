//go:build cgo

package gpu

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/internal/base/glcount"
)

// BufferTexture is a buffer that shaders read as a row of texels. It can grow.
type BufferTexture struct {
	Texture
	buffer *Buffer
}

// NewBufferTexture makes one of so many bytes, whose contents are undefined.
func NewBufferTexture(f Format, size int) *BufferTexture {
	t := &BufferTexture{Texture: Texture{target: gl.TEXTURE_BUFFER, format: f}}
	gl.GenTextures(1, &t.id)
	glcount.Live++
	t.Reserve(size)
	return t
}

// Reserve makes it at least so many bytes long, and keeps its contents.
func (t *BufferTexture) Reserve(size int) {
	old := t.buffer
	if old != nil && size <= old.size {
		return
	}
	t.buffer = NewBuffer(nil)
	t.buffer.size = size + size/2
	gl.BufferData(gl.COPY_WRITE_BUFFER, t.buffer.size, orUndefined(nil, t.buffer.size), gl.DYNAMIC_DRAW)
	if old != nil {
		gl.BindBuffer(gl.COPY_READ_BUFFER, old.id)
		gl.CopyBufferSubData(gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, 0, 0, old.size)
	}
	t.bind()
	gl.TexBuffer(gl.TEXTURE_BUFFER, uint32(t.format.stored), t.buffer.id)
	old.Delete()
}

// Write replaces the bytes from an offset on.
func (t *BufferTexture) Write(offset int, data []byte) {
	t.buffer.bindForWriting()
	gl.BufferSubData(gl.COPY_WRITE_BUFFER, offset, len(data), pointer(data))
}

// Delete frees it.
func (t *BufferTexture) Delete() {
	t.Texture.Delete()
	t.buffer.Delete()
}
