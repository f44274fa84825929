package ground

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/pipeline"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

var postLayout = sync.OnceValue(func() *pipeline.PostLayout { return pipeline.NewPostLayout(slot) })

// Posts evaluates a chunk, which is not checked: it must be one of the shape's Roots, or a descendant no finer than MaxLevel.
func (s *Snapshot) Posts(c terrain.ChunkID) *Posts { return s.posts(c, batch.All) }

// runChunk evaluates a chunk's posts and its apron, in the order of slot. The caller releases the result.
func (s *Snapshot) runChunk(c terrain.ChunkID, channels batch.Channels) *sampler {
	e := s.sampler(pipeline.Query{Level: int(c.Level), Channels: channels})
	e.Resize(postCount + apronPosts)
	e.grid.Fill(s.Shape(), c)
	toSlots(e.Points.X, &e.grid.X)
	toSlots(e.Points.Y, &e.grid.Y)
	toSlots(e.Points.Z, &e.grid.Z)
	e.Gather()
	e.RunChunk(c, postLayout(), &e.grid)
	return e
}

func (s *Snapshot) posts(c terrain.ChunkID, channels batch.Channels) *Posts {
	e, shape := s.runChunk(c, channels), s.Shape()
	defer e.release()
	p := &Posts{chunk: c, settings: s.Settings(), shape: shape, revision: s.Revision(), approximate: e.Approximate(c)}
	e.quantized.quantize(&e.Ground, postCount)
	p.packHeights(e.quantized.heights)
	p.packPaint(&e.quantized.paint)
	p.packColors(e.quantized.colors)
	p.packHoles(e)
	p.addBores(s.boresAt(e.Bounds, int(c.Level)))
	p.packWater(e)
	if channels&batch.Cover != 0 {
		p.packCover(e.Cover())
	}
	const middle = postsPerSide / 2
	p.origin = shape.Lift(e.grid.At(middle, middle), p.Height(middle, middle))
	return p
}

// toSlots puts a plane in the order of slot.
func toSlots(dst []float64, plane *shapes.ChunkPlane) {
	for j := range postsPerSide {
		row, first := plane.Row(j), dst[slot(0, j):]
		for block := range postsPerSide / blockSide {
			part := [blockSide]float64(row[1+block*blockSide:])
			*(*[blockSide]float64)(first[block*blockPosts:]) = part
		}
		dst[slot(-1, j)], dst[slot(postsPerSide, j)] = row[0], row[postsPerSide+1]
	}
	copy(dst[slot(0, -1):], plane.Row(-1)[1:][:postsPerSide])
	copy(dst[slot(0, postsPerSide):], plane.Row(postsPerSide)[1:][:postsPerSide])
}

// packHeights takes millimetres in the order of slot.
func (p *Posts) packHeights(heights []int32) {
	var tallBlocks uint64
	p.low, p.high = math.MaxInt32, math.MinInt32
	for block := range blockCount {
		own, steps := (*[blockPosts]int32)(heights[block*blockPosts:]), &p.steps[block]
		low, high := own[0], own[0]
		for _, mm := range own {
			low, high = min(low, mm), max(high, mm)
		}
		for k, mm := range own {
			steps[k] = uint16(mm - low)
		}
		if high-low > math.MaxUint16 {
			tallBlocks |= 1 << block
		}
		p.blockLow[block], p.low, p.high = low, min(p.low, low), max(p.high, high)
	}
	if tallBlocks != 0 {
		p.highBits = make([][blockPosts]uint16, bits.OnesCount64(tallBlocks))
	}
	for entry := range p.highBits {
		block := bits.TrailingZeros64(tallBlocks)
		tallBlocks &= tallBlocks - 1
		p.highBitsEntry[block] = uint8(entry + 1)
		for k, mm := range heights[block*blockPosts:][:blockPosts] {
			p.highBits[entry][k] = uint16((mm - p.blockLow[block]) >> 16)
		}
	}
	copy(p.apron[:], heights[postCount:])
}

func varies[T comparable](plane []T) bool { return !slices.Equal(plane[1:], plane[:len(plane)-1]) }

func (p *Posts) packPaint(paint *paintPlanes) {
	p.uniformPaint = paint.at(0)
	if p.pairs = p.uniformPaint.Pairs(); !varies(paint[0]) && !varies(paint[1]) {
		return
	}
	var heavy, light uint32
	for i, word := range paint[0] {
		heavy, light = heavy|word, light|paint[1][i]
	}
	var used Paint
	used.unpack(heavy, light)
	p.pairs, p.paint[0] = used.Pairs(), slices.Clone(paint[0])
	if light != 0 {
		p.paint[1] = slices.Clone(paint[1])
	}
}

func (p *Posts) packColors(colors []uint32) {
	if p.uniformColor = unpackColor(colors[0]); varies(colors) {
		p.colors = slices.Clone(colors)
	}
}

func (p *Posts) packWater(e *sampler) {
	if len(e.Scalar(batch.Water)) == 0 {
		return
	}
	var plane [postCount]int32
	for k := range plane {
		plane[k] = waterAt(&e.Ground, k)
	}
	if plane[0] != noWater || varies(plane[:]) {
		p.water = slices.Clone(plane[:])
	}
	if widened := e.Scalar(batch.Widened); len(widened) > 0 && slices.Contains(widened[:postCount], 1) {
		p.widened = make([]uint64, blockCount)
		for k, flag := range widened[:postCount] {
			p.widened[k/blockPosts] |= uint64(flag) << (k % blockPosts)
		}
	}
}

func (p *Posts) packHoles(e *sampler) {
	const last = terrain.ChunkCells
	exists := func(i, j int) bool { return p.shape.PostExists(p.chunk, i, j) }
	whole := exists(0, 0) && exists(last, 0) && exists(0, last) && exists(last, last)
	if whole && len(e.Holes) == 0 {
		return
	}
	var rows [postsPerSide]uint64
	for j := range rows {
		for i := range postsPerSide {
			if len(e.Holes) > 0 && e.Holes[slot(i, j)] || !whole && !exists(i, j) {
				rows[j] |= 1 << i
			}
		}
	}
	if rows != [postsPerSide]uint64{} {
		p.holes = slices.Clone(rows[:])
	}
}
