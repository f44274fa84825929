package widget

import (
	"image"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/style"
)

type cachedTexture struct {
	texture imgui.TextureID
	size    imgui.Vec2
	idle    int // passes since it was last used
}

// CachedTexture returns the texture for a key, and calls paint only if there is none. The texture is freed once the key
// has been unused for a few passes.
func CachedTexture[K comparable](key K, paint func() *image.NRGBA) imgui.TextureID {
	texture, _ := CachedImage(key, paint)
	return texture
}

// CachedImage is CachedTexture, and also returns the size in pixels.
func CachedImage[K comparable](key K, paint func() *image.NRGBA) (imgui.TextureID, imgui.Vec2) {
	p := current.cached[key]
	if p == nil {
		img := paint()
		p = &cachedTexture{texture: current.textures.Upload(img), size: imgui.Vec2{X: float32(img.Rect.Dx()), Y: float32(img.Rect.Dy())}}
		current.cached[key] = p
	}
	p.idle = 0
	return p.texture, p.size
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
func (r Rect) Image(img *image.NRGBA) { r.ImagePart(img, Rect{Max: imgui.Vec2{X: 1, Y: 1}}) }

// ImagePart is Image for a part of the image, given in fractions of its size.
func (r Rect) ImagePart(img *image.NRGBA, part Rect) {
	imgui.WindowDrawList().AddImageV(CachedTexture(img, func() *image.NRGBA { return img }), r.Min, r.Max, part.Min, part.Max, Packed(style.White))
}
