//go:build cgo

package render

import (
	"math"
	"slices"

	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
)

// maxPaletteIndex is the greatest index that a coverTexel holds. Index 0 is a white material, and the planet's follow it.
const maxPaletteIndex = 1<<11 - 1

// coverTexel is a post as cover.glsl reads it.
type coverTexel struct {
	materials       [2]uint32 // each has two indices of 11 bits, and then 10 of the upper 20 bits of the height
	weights, coarse [4]uint8
}

const coverTexelBytes = 16

// coverWidths lists the posts along a mesh's edge by their code in cover.glsl.
var coverWidths = []int{4, 10, 22, 64}

// coverStore holds the materials of every resident chunk's posts in one buffer texture, so that the lighting pass can read
// them once for each pixel.
type coverStore struct {
	texture *gpu.BufferTexture
	used    int           // texels, free spans included
	free    map[int][]int // the first texels of released spans, by width
	scratch []coverTexel
}

// coverSpan is one mesh's part of a coverStore.
type coverSpan struct {
	first, width int
	materials    []uint16 // the palette indices that occur in it
}

func newCoverStore() *coverStore {
	const initialTexels = 1 << 16
	s := &coverStore{texture: gpu.NewBufferTexture(gpu.RGBA32UI, initialTexels*coverTexelBytes), free: map[int][]int{}}
	white := slices.Repeat([]coverTexel{{weights: [4]uint8{math.MaxUint8}}}, coverWidths[0]+2) // the cell NO_CELL
	s.texture.Write(0, gpu.Bytes(white))
	s.used = len(white)
	return s
}

func (s *coverStore) add(m *stream.Mesh) coverSpan {
	span := coverSpan{first: s.used, width: m.Cells + 1}
	if free := s.free[span.width]; len(free) > 0 {
		span.first, s.free[span.width] = free[len(free)-1], free[:len(free)-1]
	} else {
		s.used += len(m.Cover)
		s.texture.Reserve(s.used * coverTexelBytes)
	}
	var seen [maxPaletteIndex]bool
	s.scratch = slices.Grow(s.scratch[:0], len(m.Cover))[:len(m.Cover)]
	for k := range m.Cover {
		post, height := &m.Cover[k], math.Float32bits(m.Vertices[k].Height)>>12
		var index [4]uint32
		for i, material := range post.Materials {
			material = min(material, maxPaletteIndex-1)
			if index[i] = uint32(material) + 1; post.Weights[i] > 0 && !seen[material] {
				seen[material], span.materials = true, append(span.materials, material)
			}
		}
		s.scratch[k] = coverTexel{[2]uint32{index[0] | index[1]<<11 | height<<22, index[2] | index[3]<<11 | height>>10<<22}, post.Weights, post.Coarse}
	}
	s.texture.Write(span.first*coverTexelBytes, gpu.Bytes(s.scratch))
	return span
}

func (s *coverStore) release(span coverSpan) {
	if span.width > 0 {
		s.free[span.width] = append(s.free[span.width], span.first)
	}
}

// firstCell returns the span's first cell at a geomorph factor, as cover.glsl describes a cell.
func (span *coverSpan) firstCell(morph float32) int {
	return int(int32(uint32(span.first) | uint32(slices.Index(coverWidths, span.width))<<24 | uint32(63*morph+0.5)<<26))
}
