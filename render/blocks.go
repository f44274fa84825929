//go:build cgo

package render

import (
	"math"
	"slices"

	"example.com/planetview/internal/vector"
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
	low, high := vector.Widen(e.low), vector.Widen(e.high)
	return terrain.Ball{Center: low.Add(high).Scale(0.5), Radius: high.Sub(low).Len() / 2}
}

// blockRow returns the first cell of one of a block's rows, in a grid of some width.
func blockRow(block, row, width int) int {
	return (block/blocksAcross*blockCells+row)*width + block%blocksAcross*blockCells
}

// blocksOf returns the bounds of a mesh's blocks about its origin, or nil if it is coarse or has holes.
func blocksOf(m *stream.Mesh) []terrain.Ball {
	if m.Cells != blockedCells || m.Indices != nil {
		return nil
	}
	blocks := make([]terrain.Ball, blocksAcross*blocksAcross)
	for block := range blocks {
		e := emptyExtent()
		for row := range blockCells + 1 {
			for i := range blockCells + 1 {
				e.add(&m.Vertices[blockRow(block, row, m.Cells+1)+i])
			}
		}
		blocks[block] = e.ball()
	}
	return blocks
}

// indicesByBlock returns the triangles of a chunk, block by block and then the skirts.
func indicesByBlock() []uint16 {
	byRow := stream.Indices(blockedCells)
	var list []uint16
	for block := range blocksAcross * blocksAcross {
		for row := range blockCells {
			list = append(list, byRow[6*blockRow(block, row, blockedCells):][:6*blockCells]...)
		}
	}
	return slices.Concat(list, byRow[len(list):])
}

// drawBlocks draws a chunk with the program in use, but for the blocks whose bounds, from the camera, are not wanted.
func (m *meshes) drawBlocks(d *stream.Draw, eye terrain.Vec, wanted func(terrain.Ball) bool) {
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
	for i, b := range held.blocks {
		if !wanted(terrain.Ball{Center: b.Center.Add(origin), Radius: b.Radius + morphReach(d)}) {
			m.byBlock.DrawRun(first, i*blockIndices)
			first = (i + 1) * blockIndices
		}
	}
	m.byBlock.DrawRun(first, m.byBlock.Size()/2)
}

// morphReach bounds the metres by which morphing has moved a chunk's posts.
func morphReach(d *stream.Draw) float64 { return 2 * float64(d.Morph*d.MorphScale) }
