//go:build cgo

package gpu

import "github.com/go-gl/gl/v4.1-core/gl"

// SRGBA8 has sRGB colours, which are sampled as linear light, and a linear alpha.
var SRGBA8 = Format{gl.SRGB8_ALPHA8, gl.RGBA, gl.UNSIGNED_BYTE}

// SetLevel gives a 2D texture the texels of one mipmap, and makes that its last. Call it for each level in turn.
func (t *Texture) SetLevel(level, width, height int, texels []byte) {
	if level == 0 {
		t.Width, t.Height = width, height
	}
	t.bind()
	gl.TexImage2D(t.target, int32(level), t.format.stored, int32(width), int32(height), 0, t.format.channels, t.format.kind, pointer(texels))
	gl.TexParameteri(t.target, gl.TEXTURE_MAX_LEVEL, int32(level))
}

// SetWrap sets what lies outside the texture along each axis: gl.REPEAT, gl.CLAMP_TO_EDGE or gl.MIRRORED_REPEAT.
func (t *Texture) SetWrap(u, v int32) {
	t.bind()
	gl.TexParameteri(t.target, gl.TEXTURE_WRAP_S, u)
	gl.TexParameteri(t.target, gl.TEXTURE_WRAP_T, v)
}
