package ground

import (
	"unsafe"

	"example.com/planetview/internal/engine/material"
	"example.com/planetview/terrain"
)

const (
	postsPerSide = terrain.ChunkPosts
	postCount    = postsPerSide * postsPerSide
	blockSide    = 8
	blockPosts   = blockSide * blockSide
	blockCount   = postCount / blockPosts
	apronPosts   = 4 * postsPerSide
)

// Posts is the ground of one chunk: 64 × 64 posts, read once from one snapshot. It never changes, and is the one source
// of the chunk's mesh, collision and foliage.
//
// Post (i, j) has i and j in 0..63, and is element j·64 + i of a plane. Cell (i, j), with i and j in 0..62, is the
// square between posts (i, j) and (i + 1, j + 1).
type Posts struct {
	chunk       terrain.ChunkID
	settings    *terrain.Planet
	shape       *terrain.Shape
	origin      terrain.Vec
	revision    uint64
	approximate bool
	low, high   int32 // millimetres, as are all heights here

	// Heights are 16-bit steps above the lowest post of each 8 × 8 block. A block with more relief than that keeps the
	// upper 16 bits too, as entry highBitsEntry − 1 of highBits.
	blockLow      [blockCount]int32
	steps         [blockCount][blockPosts]uint16
	highBitsEntry [blockCount]uint8
	highBits      [][blockPosts]uint16
	apron         [apronPosts]int32 // one more ring of posts, for normals

	// A nil plane has the uniform value at every post, or no hole, or no water. All but holes are in the order of slot.
	pairs        int
	paint        paintPlanes
	uniformPaint Paint
	colors       []uint32
	uniformColor [4]uint8
	holes        []uint64 // a row each, with post i as bit i
	round        *roundHoles
	water        []int32
	widened      []uint64 // a block each, with slot k as bit k
	// cover has a plane for each pair that any post uses, of one element if all posts have the same.
	cover material.Pairs
}

// slot returns where post (i, j) comes in the order of evaluation: block by block, then the apron's four sides.
func slot(i, j int) int {
	switch {
	case j < 0:
		return postCount + i
	case j >= postsPerSide:
		return postCount + postsPerSide + i
	case i < 0:
		return postCount + 2*postsPerSide + j
	case i >= postsPerSide:
		return postCount + 3*postsPerSide + j
	}
	return (j>>3*blockSide+i>>3)*blockPosts + j&7*blockSide + i&7
}

// Chunk names the chunk.
func (p *Posts) Chunk() terrain.ChunkID { return p.chunk }

// Shape returns the geometry of the planet that the posts were read from.
func (p *Posts) Shape() *terrain.Shape { return p.shape }

// Origin returns the position, in the planet's space, to which all the chunk's positions are relative.
func (p *Posts) Origin() terrain.Vec { return p.origin }

// Spacing returns the usual distance between neighbouring posts.
func (p *Posts) Spacing() float64 { return p.shape.Spacing(int(p.chunk.Level)) }

// HeightRange returns the heights of the lowest and the highest post.
func (p *Posts) HeightRange() (low, high float64) { return metres(p.low), metres(p.high) }

// Revision returns that of the snapshot that the posts were read from.
func (p *Posts) Revision() uint64 { return p.revision }

// Approximate reports whether some input was not final. The journal reports the region again when it is.
func (p *Posts) Approximate() bool { return p.approximate }

// Bytes returns the memory that the posts own.
func (p *Posts) Bytes() int {
	return int(unsafe.Sizeof(*p)) + 2*blockPosts*len(p.highBits) + 8*(len(p.holes)+len(p.widened)) +
		4*(len(p.paint[0])+len(p.paint[1])+len(p.colors)+len(p.water)) + 4*(len(p.cover[0])+len(p.cover[1])+len(p.cover[2])+len(p.cover[3]))
}

// Height returns a post's height. One of i and j may also be −1 or 64, in the apron.
func (p *Posts) Height(i, j int) float64 { return metres(p.heightIn(slot(i, j))) }

func (p *Posts) heightIn(slot int) int32 {
	if slot >= postCount {
		return p.apron[slot-postCount]
	}
	block, k := slot/blockPosts, slot%blockPosts
	step := uint32(p.steps[block][k])
	if entry := p.highBitsEntry[block]; entry > 0 {
		step |= uint32(p.highBits[entry-1][k]) << 16
	}
	return p.blockLow[block] + int32(step)
}

// Paint returns a post's biomes.
func (p *Posts) Paint(i, j int) Paint {
	if p.paint[0] == nil {
		return p.uniformPaint
	}
	return p.paint.at(slot(i, j))
}

// PaintPairs returns the most pairs that any post uses.
func (p *Posts) PaintPairs() int { return p.pairs }

// Class returns a cell's ground class: that of the heaviest biome at its first post.
func (p *Posts) Class(i, j int) uint8 {
	return uint8(p.settings.Biomes[p.Paint(i, j)[0].Biome].GroundClass)
}

// Color returns a post's vertex colour.
func (p *Posts) Color(i, j int) [4]uint8 {
	if p.colors == nil {
		return p.uniformColor
	}
	return unpackColor(p.colors[slot(i, j)])
}

// Hole reports whether a post is cut out, which takes every triangle that touches it. Round a round cutout,
// Triangles gives back the parts of them that are outside it.
func (p *Posts) Hole(i, j int) bool { return p.holes != nil && p.holes[j]>>i&1 != 0 }

// HasHoles reports whether any post is a hole.
func (p *Posts) HasHoles() bool { return p.holes != nil }

// HasRoundCutouts reports false only when no round cutout reaches the chunk. One can open a cliff between its posts.
func (p *Posts) HasRoundCutouts() bool { return p.round != nil }

// Water returns the level of the lake or river at a post, even where that is under the ground. It leaves out the ocean.
func (p *Posts) Water(i, j int) (level float64, ok bool) {
	if p.water == nil || p.water[slot(i, j)] == noWater {
		return 0, false
	}
	return metres(p.water[slot(i, j)]), true
}

// HasWater reports whether any post has a lake or a river.
func (p *Posts) HasWater() bool { return p.water != nil }

// Widened reports whether a post's water is a river that is narrower than the posts are apart. It is widened to
// them so that it stays unbroken, and a renderer may draw Snapshot.RiverSegments in its place.
func (p *Posts) Widened(i, j int) bool {
	return p.widened != nil && p.widened[slot(i, j)/blockPosts]>>(slot(i, j)%blockPosts)&1 != 0
}
