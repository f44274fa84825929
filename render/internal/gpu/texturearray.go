//go:build cgo

package gpu

import "github.com/go-gl/gl/v4.1-core/gl"

// NewArray makes an array of square, repeating textures with mipmaps, whose contents are undefined. The side is a power
// of two.
func NewArray(f Format, side, layers int) *Texture {
	t := newTexture(gl.TEXTURE_2D_ARRAY, f, Mipmaps|Repeat)
	t.Width, t.Height = side, side
	for level := int32(0); side>>level > 0; level++ {
		gl.TexImage3D(t.target, level, f.stored, int32(side>>level), int32(side>>level), int32(layers), 0, f.channels, f.kind,
			orUndefined(nil, (side>>level)*(side>>level)*layers*f.texelBytes()))
	}
	return t
}

// WriteLayers replaces one mipmap level of some consecutive layers of an array.
func (t *Texture) WriteLayers(level, first, count int, texels []byte) {
	t.bind()
	side := int32(t.Width >> level)
	gl.TexSubImage3D(t.target, int32(level), 0, 0, int32(first), side, side, int32(count), t.format.channels, t.format.kind, pointer(texels))
}
