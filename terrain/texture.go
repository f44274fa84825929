package terrain

import (
	"crypto/sha256"
	"encoding/binary"
	"sync"
)

// Texture is an image of 8-bit texels, for a material or a model. It must not change once it is in use, and is then safe
// for concurrent use.
type Texture struct {
	Width, Height int
	// RGBA has four bytes a texel, row-major with the top row first. Alpha is not premultiplied. Whether the colours are
	// sRGB or linear data follows from what the texture is used for.
	RGBA []byte

	hashOnce sync.Once
	hash     [sha256.Size]byte
}

// Hash identifies the content: equal textures have equal hashes.
func (t *Texture) Hash() [sha256.Size]byte {
	t.hashOnce.Do(func() {
		h := sha256.New()
		h.Write(binary.LittleEndian.AppendUint32(nil, uint32(t.Width)))
		h.Write(t.RGBA)
		h.Sum(t.hash[:0])
	})
	return t.hash
}
