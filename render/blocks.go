//go:build cgo

package render

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/vector"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// A whole chunk of the finest mesh is drawn in square blocks. Those out of sight are left out, and a block's short rows
// let the driver shade fewer posts twice.
const (
	blockCells   = 9
	blocksAcross = 7
	blockedCells = blockCells * blocksAcross
	blockIndices = 6 * blockCells * blockCells
)

// extent is the box round some posts.
type extent struct{ low, high [3]float32 }

func emptyExtent() extent {
	const most = math.MaxFloat32
	return extent{[3]float32{most, most, most}, [3]float32{-most, -most, -most}}
}

func (e *extent) add(v *stream.Vertex) {
	for axis, x := range v.Position {
		if x < e.low[axis] {
			e.low[axis] = x
		}
		if x > e.high[axis] {
			e.high[axis] = x
		}
	}
}

func (e *extent) ball() terrain.Ball {
	low, high := vector.FromFloat32(e.low), vector.FromFloat32(e.high)
	return terrain.Ball{Center: low.Add(high).Scale(0.5), Radius: high.Sub(low).Len() / 2}
}

// blockRow returns the first cell of one of a block's rows, in a grid of some width.
func blockRow(index, row, width int) int {
	return (index/blocksAcross*blockCells+row)*width + index%blocksAcross*blockCells
}

// block is the bounds of some cells, about their chunk's origin.
type block struct {
	ball      terrain.Ball
	corners   [4]terrain.Vec // in order round it
	sag, rise float64        // metres by which its posts lie below and above a patch stretched between the corners
}

// blocksOf returns nil for a mesh that is coarse or has holes.
func blocksOf(m *stream.Mesh) []block {
	if m.Cells != blockedCells || m.Indices != nil {
		return nil
	}
	blocks := make([]block, blocksAcross*blocksAcross)
	for k := range blocks {
		rowOf := func(row int) []stream.Vertex { return m.Vertices[blockRow(k, row, m.Cells+1):][:blockCells+1] }
		first, last, e := rowOf(0), rowOf(blockCells), emptyExtent()
		var sag, rise float32
		for row := range blockCells + 1 {
			share, posts := float32(row)/blockCells, rowOf(row)
			left := first[0].Height + share*(last[0].Height-first[0].Height)
			right := first[blockCells].Height + share*(last[blockCells].Height-first[blockCells].Height)
			for i := range posts {
				e.add(&posts[i])
				if above := posts[i].Height - left - float32(i)/blockCells*(right-left); above > rise {
					rise = above
				} else if -above > sag {
					sag = -above
				}
			}
		}
		blocks[k] = block{ball: e.ball(), sag: float64(sag), rise: float64(rise)}
		for c, post := range []*stream.Vertex{&first[0], &first[blockCells], &last[blockCells], &last[0]} {
			blocks[k].corners[c] = vector.FromFloat32(post.Position)
		}
	}
	return blocks
}

// blockSet has a bit for each block of a chunk.
type blockSet uint64

// indicesByBlock returns the triangles of a chunk, block by block and then the skirts.
func indicesByBlock() []uint16 {
	byRow := stream.Indices(blockedCells)
	var list []uint16
	for k := range blocksAcross * blocksAcross {
		for row := range blockCells {
			list = append(list, byRow[6*blockRow(k, row, blockedCells):][:6*blockCells]...)
		}
	}
	return slices.Concat(list, byRow[len(list):])
}

// drawBlocks draws a chunk with the program in use, but for the hidden blocks and those whose bounds, from the camera,
// are not wanted.
func (m *meshes) drawBlocks(d *stream.Draw, eye terrain.Vec, hidden blockSet, wanted func(terrain.Ball) bool) {
	held := m.held[d.Buffer]
	if held.blocks == nil {
		m.drawChunk(d, 1)
		return
	}
	if m.byBlock == nil {
		m.byBlock = gpu.NewBuffer(gpu.Bytes(indicesByBlock()))
	}
	m.chunkLayout.Use(held.vertices)
	origin, first := d.Origin.Sub(eye), 0
	for i := range held.blocks {
		if b := &held.blocks[i].ball; hidden>>i&1 != 0 || !wanted(terrain.Ball{Center: b.Center.Add(origin), Radius: b.Radius + morphReach(d)}) {
			m.byBlock.DrawRun(first, i*blockIndices)
			first = (i + 1) * blockIndices
		}
	}
	m.byBlock.DrawRun(first, m.byBlock.Size()/2)
}

// morphReach bounds the metres by which morphing has moved a chunk's posts.
func morphReach(d *stream.Draw) float64 { return 2 * float64(d.Morph*d.MorphScale) }
