package terrain

import (
	"crypto/sha256"
	"encoding/binary"
	"sync"

	"example.com/planetview/internal/base/srgb"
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

	meanOnce      sync.Once
	linear, plain [3]float64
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

// Mean returns the means of red, green and blue in 0..1: in linear light, taking them as sRGB, and as plain data.
func (t *Texture) Mean() (linear, plain [3]float64) {
	t.meanOnce.Do(func() {
		var counts [3][256]int
		for texel := t.RGBA; len(texel) >= 4; texel = texel[4:] {
			counts[0][texel[0]]++
			counts[1][texel[1]]++
			counts[2][texel[2]]++
		}
		for c := range counts {
			for code, count := range counts[c] {
				share := float64(count) / float64(t.Width*t.Height)
				t.linear[c] += float64(share * srgb.DecodeByte(uint8(code)))
				t.plain[c] += float64(share*float64(code)) / 255
			}
		}
	})
	return t.linear, t.plain
}
