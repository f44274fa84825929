//go:build cgo

package render

import (
	"cmp"

	"github.com/go-gl/gl/v4.1-core/gl"

	"example.com/planetview/internal/format/mipmap"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/terrain"
)

// modelTextureKey is all that the GPU copy of a map depends on.
type modelTextureKey struct {
	use     terrain.ModelMap
	content mipmap.Content
	cutoff  float32 // of the texture's own alpha, for mipmap.Cutout
}

func baseColorKey(m *terrain.ModelMaterial) modelTextureKey {
	if m.AlphaCutoff > 0 {
		return modelTextureKey{m.BaseColorMap, mipmap.Cutout, m.AlphaCutoff / max(m.BaseColor[3], 1e-6)}
	}
	return modelTextureKey{use: m.BaseColorMap, content: mipmap.Color}
}

type modelTexture struct {
	*gpu.Texture
	cutsOut    bool // a good part of it is cut away
	idleFrames int
}

// modelTextures caches the maps of models on the GPU.
type modelTextures map[modelTextureKey]*modelTexture

var (
	whiteTexture = &terrain.Texture{Width: 1, Height: 1, RGBA: []byte{255, 255, 255, 255}}
	glWraps      = [...]int32{terrain.WrapRepeat: gl.REPEAT, terrain.WrapClamp: gl.CLAMP_TO_EDGE, terrain.WrapMirror: gl.MIRRORED_REPEAT}
)

// of returns the copy of a map, which is white if there is no texture.
func (all modelTextures) of(key modelTextureKey) *modelTexture {
	key.use.TexCoords = 0
	t := all[key]
	if t == nil {
		t = newModelTexture(key)
		all[key] = t
	}
	t.idleFrames = 0
	return t
}

func newModelTexture(key modelTextureKey) *modelTexture {
	source, format, sampling := cmp.Or(key.use.Texture, whiteTexture), gpu.SRGBA8, gpu.Mipmaps
	if key.content == mipmap.Data {
		format = gpu.RGBA8
	}
	if key.use.Nearest {
		sampling |= gpu.Nearest
	}
	t := &modelTexture{Texture: gpu.NewTexture(format, sampling, source.Width, source.Height, source.RGBA)}
	t.SetWrap(glWraps[key.use.WrapU], glWraps[key.use.WrapV])
	if key.content != mipmap.Cutout {
		return t
	}
	if coverage := mipmap.Coverage(source, float64(key.cutoff)); coverage < 1 {
		t.cutsOut = coverage < 0.9
		for level, texture := range mipmap.CutoutChain(source, float64(key.cutoff)) {
			t.SetLevel(level, texture.Width, texture.Height, texture.RGBA)
		}
	}
	return t
}

func (all modelTextures) evictIdle(maxIdleFrames int) {
	for key, t := range all {
		if t.idleFrames++; t.idleFrames > maxIdleFrames {
			t.Delete()
			delete(all, key)
		}
	}
}
