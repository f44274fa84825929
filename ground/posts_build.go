package ground

import (
	"math"
	"math/bits"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
)

// Posts evaluates a chunk. Its level must be no finer than the shape's MaxLevel.
func (s *Snapshot) Posts(c terrain.ChunkID) *Posts {
	shape := s.Shape()
	e := s.evaluator(postCount+ringPosts, int(c.Level))
	defer e.release()
	shape.ChunkPoints(c, &e.grid)
	for j := range postsASide {
		for i := 0; i < postsASide; i += blockSide {
			copy(e.Points[slot(i, j):], e.grid[j+1][i+1:][:blockSide])
		}
		e.Points[slot(-1, j)], e.Points[slot(postsASide, j)] = e.grid[j+1][0], e.grid[j+1][postsASide+1]
		e.Points[slot(j, -1)], e.Points[slot(j, postsASide)] = e.grid[0][j+1], e.grid[postsASide+1][j+1]
	}
	e.gather(shownAt(shape.MaxLevel() - int(c.Level)))
	e.runChunk(c)

	p := &Posts{chunk: c, settings: s.Settings(), shape: shape, revision: s.Revision()}
	// The journal reports a baked filter to the chunks whose balls it touches, and that ball holds every point.
	p.approximate = s.generator.Approximate() || slices.ContainsFunc(e.near, func(near *brushes.Primitive) bool {
		return near.Pending() && slices.ContainsFunc(e.Blocks, near.Touches) && near.Touches(shape.ChunkBall(c))
	})
	p.packHeights(e.Height)
	p.packPaint(e)
	p.packColors(e)
	p.packHoles(e)
	p.packWater(e)
	const middle = postsASide / 2
	p.origin = shape.Lift(e.Points[slot(middle, middle)], p.Height(middle, middle))
	return p
}

// packHeights takes heights in slot order.
func (p *Posts) packHeights(heights []float64) {
	var rounded [blockCount][blockPosts]int32
	var wideBlocks uint64
	p.low, p.high = math.MaxInt32, math.MinInt32
	for block := range rounded {
		low, high := int32(math.MaxInt32), int32(math.MinInt32)
		for k, h := range heights[block*blockPosts:][:blockPosts] {
			mm := millimetres(h)
			rounded[block][k], low, high = mm, min(low, mm), max(high, mm)
		}
		for k, mm := range &rounded[block] {
			p.steps[block][k] = uint16(mm - low)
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
		for k, mm := range &rounded[block] {
			p.wide[entry][k] = uint16((mm - p.blockLow[block]) >> 16)
		}
	}
	for k := range p.ring {
		p.ring[k] = millimetres(heights[postCount+k])
	}
}

// roundPlane fills a row-major plane from the batch, and reports whether its values differ.
func roundPlane[T comparable](plane *[postCount]T, g *terrain.Ground, round func(*terrain.Ground, int) T) (varies bool) {
	for at := range plane {
		plane[at] = round(g, slot(at%postsASide, at/postsASide))
		varies = varies || plane[at] != plane[0]
	}
	return varies
}

func (p *Posts) packPaint(e *evaluator) {
	p.evenPaint = paintAt(&e.Ground, 0)
	if p.pairs = p.evenPaint.Pairs(); e.evenPaint() {
		return
	}
	var plane [postCount]Paint
	if !roundPlane(&plane, &e.Ground, paintAt) {
		return
	}
	for at := range plane {
		for p.pairs < len(Paint{}) && plane[at][p.pairs].Weight > 0 {
			p.pairs++
		}
	}
	p.paint = make([]BiomeWeight, postCount*p.pairs)
	for at := range plane {
		for k := range p.pairs {
			p.paint[at*p.pairs+k] = plane[at][k]
		}
	}
}

func (p *Posts) packColors(e *evaluator) {
	if p.evenColor = colorAt(&e.Ground, 0); e.evenColor() {
		return
	}
	var plane [postCount][4]uint8
	if roundPlane(&plane, &e.Ground, colorAt) {
		p.colors = slices.Clone(plane[:])
	}
}

func (p *Posts) packWater(e *evaluator) {
	if len(e.Water) == 0 {
		return
	}
	var plane [postCount]int32
	if roundPlane(&plane, &e.Ground, waterAt) || plane[0] != noWater {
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
