//go:build cgo

package gpu

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/internal/base/glcount"
)

// Format is a texture's internal format, with the pixel format and type of the data that is uploaded to it.
type Format struct {
	stored         int32
	channels, kind uint32
}

// The formats. Half-float textures are uploaded as float32.
var (
	R8          = Format{gl.R8, gl.RED, gl.UNSIGNED_BYTE}
	RGBA8       = Format{gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE}
	RGBA8Signed = Format{gl.RGBA8_SNORM, gl.RGBA, gl.BYTE}
	RG32F       = Format{gl.RG32F, gl.RG, gl.FLOAT}
	RGBA16F     = Format{gl.RGBA16F, gl.RGBA, gl.FLOAT}
	R32F        = Format{gl.R32F, gl.RED, gl.FLOAT}
	RGBA32F     = Format{gl.RGBA32F, gl.RGBA, gl.FLOAT}
	RG32UI      = Format{gl.RG32UI, gl.RG_INTEGER, gl.UNSIGNED_INT}
	RGBA32UI    = Format{gl.RGBA32UI, gl.RGBA_INTEGER, gl.UNSIGNED_INT}
	Depth       = Format{gl.DEPTH_COMPONENT32F, gl.DEPTH_COMPONENT, gl.FLOAT}
)

// texelBytes returns the size of a texel as it is uploaded.
func (f Format) texelBytes() int {
	channels := 4
	switch f.channels {
	case gl.RED, gl.RED_INTEGER, gl.DEPTH_COMPONENT:
		channels = 1
	case gl.RG, gl.RG_INTEGER:
		channels = 2
	}
	if f.kind == gl.BYTE || f.kind == gl.UNSIGNED_BYTE {
		return channels
	}
	return 4 * channels
}

// Sampling is a set of flags for how a texture is read. With none, it is linear and clamped.
type Sampling int

// The flags.
const (
	Nearest Sampling = 1 << iota
	Mipmaps
	Repeat
	Compare // a depth texture read by a shadow sampler
)

// Linear is the absence of every flag.
const Linear Sampling = 0

// scratchUnit is where textures are bound to be changed, so that no program's bindings are disturbed.
const scratchUnit = textureUnits - 1

// Texture is a 2D texture or a 2D texture array.
type Texture struct {
	Width, Height int
	id, target    uint32
	format        Format
	sampling      Sampling
}

// NewTexture makes a 2D texture; texels may be nil.
func NewTexture(f Format, s Sampling, width, height int, texels []byte) *Texture {
	t := newTexture(gl.TEXTURE_2D, f, s)
	t.Replace(width, height, texels)
	return t
}

func newTexture(target uint32, f Format, s Sampling) *Texture {
	t := &Texture{target: target, format: f, sampling: s}
	gl.GenTextures(1, &t.id)
	glcount.Live++
	t.bind()
	var minify, magnify, wrap int32 = gl.LINEAR, gl.LINEAR, gl.CLAMP_TO_EDGE
	if s&Nearest != 0 {
		minify, magnify = gl.NEAREST, gl.NEAREST
	}
	if s&Mipmaps != 0 {
		minify = gl.LINEAR_MIPMAP_LINEAR
		if anisotropy > 0 {
			gl.TexParameterf(target, gl.TEXTURE_MAX_ANISOTROPY, float32(anisotropy))
		}
	}
	if s&Repeat != 0 {
		wrap = gl.REPEAT
	}
	if s&Compare != 0 {
		gl.TexParameteri(target, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
	}
	gl.TexParameteri(target, gl.TEXTURE_MIN_FILTER, minify)
	gl.TexParameteri(target, gl.TEXTURE_MAG_FILTER, magnify)
	gl.TexParameteri(target, gl.TEXTURE_WRAP_S, wrap)
	gl.TexParameteri(target, gl.TEXTURE_WRAP_T, wrap)
	return t
}

func (t *Texture) bind() {
	activateUnit(scratchUnit)
	bindTexture(scratchUnit, t)
}

// Replace gives it a new size and new texels, first row first.
func (t *Texture) Replace(width, height int, texels []byte) {
	t.Width, t.Height = width, height
	t.bind()
	gl.TexImage2D(t.target, 0, t.format.stored, int32(width), int32(height), 0, t.format.channels, t.format.kind,
		orUndefined(texels, width*height*t.format.texelBytes()))
	if t.sampling&Mipmaps != 0 {
		t.UpdateMipmaps()
	}
}

// UpdateMipmaps regenerates the mipmaps from level 0.
func (t *Texture) UpdateMipmaps() {
	t.bind()
	gl.GenerateMipmap(t.target)
}

// Write replaces some texels of a 2D texture that has no mipmaps.
func (t *Texture) Write(area image.Rectangle, texels []byte) {
	t.bind()
	gl.TexSubImage2D(t.target, 0, int32(area.Min.X), int32(area.Min.Y), int32(area.Dx()), int32(area.Dy()),
		t.format.channels, t.format.kind, pointer(texels))
}

// ID returns OpenGL's name for it, which is never 0.
func (t *Texture) ID() uint32 { return t.id }

// Delete frees it. A nil texture is ignored.
func (t *Texture) Delete() {
	if t != nil {
		for unit := range current.textures {
			forget(t.id, &current.textures[unit])
		}
		gl.DeleteTextures(1, &t.id)
		glcount.Live--
	}
}
