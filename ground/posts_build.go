package ground

import (
	"math"
	"math/bits"
	"slices"

	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/primitive"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// Posts evaluates a chunk. Its level must be no finer than the shape's MaxLevel.
func (s *Snapshot) Posts(c terrain.ChunkID) *Posts {
	shape := s.Shape()
	e := s.evaluator(postCount+ringPosts, int(c.Level))
	defer e.release()
	e.grid.Fill(shape, c)
	toSlots(e.Points.X, &e.grid.X)
	toSlots(e.Points.Y, &e.grid.Y)
	toSlots(e.Points.Z, &e.grid.Z)
	e.gather(shownAt(shape.MaxLevel() - int(c.Level)))
	e.runChunk(c)

	p := &Posts{chunk: c, settings: s.Settings(), shape: shape, revision: s.Revision()}
	// The journal reports a baked filter to the chunks whose balls it touches, and that ball holds every point.
	p.approximate = s.generator().Approximate() || slices.ContainsFunc(e.near, func(near *primitive.Primitive) bool {
		return near.Pending() && slices.ContainsFunc(e.Blocks, near.Touches) && near.Touches(shape.ChunkBall(c))
	})
	e.rounded.round(&e.Ground, postCount)
	p.packHeights(e.rounded.heights)
	p.packPaint(&e.rounded.paint)
	p.packColors(e.rounded.colors)
	p.packHoles(e)
	p.packWater(e)
	const middle = postsASide / 2
	p.origin = shape.Lift(e.grid.At(middle, middle), p.Height(middle, middle))
	return p
}

// toSlots puts a plane in the order of slot.
func toSlots(dst []float64, plane *shapes.ChunkPlane) {
	for j := range postsASide {
		row, first := plane.Row(j), dst[slot(0, j):]
		for block := range postsASide / blockSide {
			part := [blockSide]float64(row[1+block*blockSide:])
			*(*[blockSide]float64)(first[block*blockPosts:]) = part
		}
		dst[slot(-1, j)], dst[slot(postsASide, j)] = row[0], row[postsASide+1]
	}
	copy(dst[slot(0, -1):], plane.Row(-1)[1:][:postsASide])
	copy(dst[slot(0, postsASide):], plane.Row(postsASide)[1:][:postsASide])
}

// packHeights takes millimetres in the order of slot.
func (p *Posts) packHeights(heights []int32) {
	var wideBlocks uint64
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
			wideBlocks |= 1 << block
		}
		p.blockLow[block], p.low, p.high = low, min(p.low, low), max(p.high, high)
	}
	if wideBlocks != 0 {
		p.wide = make([][blockPosts]uint16, bits.OnesCount64(wideBlocks))
	}
	for entry := range p.wide {
		block := bits.TrailingZeros64(wideBlocks)
		wideBlocks &= wideBlocks - 1
		p.wideEntry[block] = uint8(entry + 1)
		for k, mm := range heights[block*blockPosts:][:blockPosts] {
			p.wide[entry][k] = uint16((mm - p.blockLow[block]) >> 16)
		}
	}
	copy(p.ring[:], heights[postCount:])
}

func varies[T comparable](plane []T) bool { return !slices.Equal(plane[1:], plane[:len(plane)-1]) }

func (p *Posts) packPaint(paint *paintPlanes) {
	p.evenPaint = paint.at(0)
	if p.pairs = p.evenPaint.Pairs(); !varies(paint[0]) && !varies(paint[1]) {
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
	if p.evenColor = unpackColor(colors[0]); varies(colors) {
		p.colors = slices.Clone(colors)
	}
}

func (p *Posts) packWater(e *evaluator) {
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
}

func (p *Posts) packHoles(e *evaluator) {
	const last = terrain.ChunkCells
	exists := func(i, j int) bool { return p.shape.PostExists(p.chunk, i, j) }
	whole := exists(0, 0) && exists(last, 0) && exists(0, last) && exists(last, last)
	if whole && len(e.Holes) == 0 {
		return
	}
	var rows [postsASide]uint64
	for j := range rows {
		for i := range postsASide {
			if len(e.Holes) > 0 && e.Holes[slot(i, j)] || !whole && !exists(i, j) {
				rows[j] |= 1 << i
			}
		}
	}
	if rows != [postsASide]uint64{} {
		p.holes = slices.Clone(rows[:])
	}
}
