package widget

import (
	"image"

	"github.com/inkyblackness/imgui-go/v4"
)

type cachedTexture struct {
	texture imgui.TextureID
	idle    int // passes since it was last used
}

// CachedTexture returns the texture for a key, and calls paint only if there is none. The texture is freed once the key
// has been unused for a few passes.
func CachedTexture[K comparable](key K, paint func() *image.NRGBA) imgui.TextureID {
	p := current.cached[key]
	if p == nil {
		p = &cachedTexture{texture: current.textures.Upload(paint())}
		current.cached[key] = p
	}
	p.idle = 0
	return p.texture
}

func (t *Context) evictTextures() {
	const maxIdlePasses = 16
	for key, p := range t.cached {
		if p.idle++; p.idle > maxIdlePasses {
			t.textures.Free(p.texture)
			delete(t.cached, key)
		}
	}
}

// Image stretches an image over the rectangle. The image must not change afterwards, because its texture is cached.
func (r Rect) Image(img *image.NRGBA) {
	imgui.WindowDrawList().AddImage(CachedTexture(img, func() *image.NRGBA { return img }), r.Min, r.Max)
}
