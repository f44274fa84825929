package widget

import (
	"image"

	"github.com/inkyblackness/imgui-go/v4"
)

type picture struct {
	texture imgui.TextureID
	idle    int // passes since it was last used
}

// Picture returns a texture for a key, and paints it only if the key is new. The texture is freed once the key has
// gone unused for a few passes.
func Picture[K comparable](key K, paint func() *image.NRGBA) imgui.TextureID {
	p := current.pictures[key]
	if p == nil {
		p = &picture{texture: current.textures.Upload(paint())}
		current.pictures[key] = p
	}
	p.idle = 0
	return p.texture
}

func (t *Theme) agePictures() {
	const patience = 16
	for key, p := range t.pictures {
		if p.idle++; p.idle > patience {
			t.textures.Free(p.texture)
			delete(t.pictures, key)
		}
	}
}
