package library

import (
	"errors"
	"weak"

	"example.com/planetview/internal/base/builtin"
	"example.com/planetview/internal/format/raster"
	"example.com/planetview/terrain"
)

type textureKey struct {
	kind       raster.TextureKind
	longerSide int
}

// textureResult caches a texture by a weak pointer, so that one which no material has any more is freed.
type textureResult struct {
	texture weak.Pointer[terrain.Texture]
	err     error
}

// Texture returns one of a material's maps. Those that ask for the same share it.
func (l *Library) Texture(reference string, kind raster.TextureKind, longerSide int) (*terrain.Texture, error) {
	if builtin.Is(reference) {
		return nil, errors.New("a map is an image file; to start from a built-in material, name that as base")
	}
	f, key := l.file(reference), textureKey{kind, longerSide}
	known := f.textures[key]
	texture := known.texture.Value()
	if texture == nil && known.err == nil {
		if known.err = f.openErr; known.err == nil {
			texture, known.err = raster.ReadTexture(f.path, kind, longerSide)
		}
		known.texture = weak.Make(texture)
		f.textures[key] = known
	}
	f.lastErr = known.err
	return texture, known.err
}
