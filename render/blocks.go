//go:build cgo

package render

import (
	"math"
	"slices"

	"example.com/planetview/internal/format/vector"
	"example.com/planetview/render/internal/gpu"
	"example.com/planetview/stream"
	"example.com/planetview/terrain"
)

// A full-resolution chunk is drawn in 7 × 7 blocks of 9 × 9 cells. Blocks are culled one by one, and their short rows
// make better use of the post-transform vertex cache.
const (
	blockCells   = 9
	blocksAcross = 7
	blockedCells = blockCells * blocksAcross
	blockIndices = 6 * blockCells * blockCells
)

// aabb is an axis-aligned bounding box.
type aabb struct{ low, high [3]float32 }

func emptyAABB() aabb {
	const limit = math.MaxFloat32
	return aabb{[3]float32{limit, limit, limit}, [3]float32{-limit, -limit, -limit}}
}

func (e *aabb) add(position [3]float32) {
	for axis, x := range position {
		if x < e.low[axis] {
			e.low[axis] = x
		}
		if x > e.high[axis] {
			e.high[axis] = x
		}
	}
}

func (e *aabb) longestAxis() (longest int) {
	for axis := range e.low {
		if e.high[axis]-e.low[axis] > e.high[longest]-e.low[longest] {
			longest = axis
		}
	}
	return longest
}

func (e *aabb) ball() terrain.Ball {
	low, high := vector.FromFloat32(e.low), vector.FromFloat32(e.high)
	return terrain.Ball{Center: low.Add(high).Scale(0.5), Radius: high.Sub(low).Len() / 2}
}

// blockRow returns the index of the first cell in one row of a block, in a row-major grid of the given width.
func blockRow(index, row, width int) int {
	return (index/blocksAcross*blockCells+row)*width + index%blocksAcross*blockCells
}

// blockPatch is the surface that one block lies near, relative to its chunk's origin.
type blockPatch struct {
	corners      [4]terrain.Vec // in order round its perimeter
	below, above float64        // the most metres that its posts lie below and above the corners' bilinear patch
}

// blocks holds the bounds of a chunk's blocks. The balls lie apart, since every frame reads them and only occlusion culling the patches.
type blocks struct {
	balls   [blocksAcross * blocksAcross]terrain.Ball
	patches [blocksAcross * blocksAcross]blockPatch
}

// blocksOf returns the bounds of a mesh's blocks, or nil if the mesh is subsampled or has holes.
func blocksOf(m *stream.Mesh) *blocks {
	if m.Cells != blockedCells || m.Indices != nil {
		return nil
	}
	all := new(blocks)
	for k := range all.balls {
		rowOf := func(row int) []stream.Vertex { return m.Vertices[blockRow(k, row, m.Cells+1):][:blockCells+1] }
		first, last, e := rowOf(0), rowOf(blockCells), emptyAABB()
		var maxBelow, maxAbove float32
		for row := range blockCells + 1 {
			t, posts := float32(row)/blockCells, rowOf(row)
			left := first[0].Height + t*(last[0].Height-first[0].Height)
			right := first[blockCells].Height + t*(last[blockCells].Height-first[blockCells].Height)
			for i := range posts {
				e.add(posts[i].Position)
				if above := posts[i].Height - left - float32(i)/blockCells*(right-left); above > maxAbove {
					maxAbove = above
				} else if -above > maxBelow {
					maxBelow = -above
				}
			}
		}
		all.balls[k], all.patches[k] = e.ball(), blockPatch{below: float64(maxBelow), above: float64(maxAbove)}
		for c, post := range []*stream.Vertex{&first[0], &first[blockCells], &last[blockCells], &last[0]} {
			all.patches[k].corners[c] = vector.FromFloat32(post.Position)
		}
	}
	return all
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

// drawBlocks draws a chunk with the current program. It skips the hidden blocks, and those outside a camera-relative
// frustum or a range of depths along forward. A zero forward and range cull nothing by depth.
func (m *meshStore) drawBlocks(d placedChunk, cameraPos terrain.Vec, hidden blockSet, within *frustum, forward terrain.Vec, depths interval) {
	stored, morphed := d.stored, maxMorphOffset(d.Draw)
	if stored.blocks == nil {
		m.drawChunk(d, 1)
		return
	}
	if m.blockIndexBuffer == nil {
		m.blockIndexBuffer = gpu.NewBuffer(gpu.Bytes(indicesByBlock()))
	}
	m.useVertices(stored)
	m.runs.Reset()
	origin, first := d.Origin.Sub(cameraPos), 0
	whole := within.contains(terrain.Ball{Center: d.Bounds.Center.Sub(cameraPos), Radius: d.Bounds.Radius})
	depth, reach := d.Bounds.Center.Sub(cameraPos).Dot(forward), d.Bounds.Radius+morphed
	balls := stored.blocks.balls[:]
	if whole && hidden == 0 && (forward == terrain.Vec{} || depths.low <= depth-reach && depth+reach <= depths.high) {
		balls = nil // none would be culled
	}
	for i := range balls {
		b := terrain.Ball{Center: balls[i].Center.Add(origin), Radius: balls[i].Radius + morphed}
		depth := b.Center.Dot(forward)
		if hidden>>i&1 != 0 || !depths.overlaps(interval{depth - b.Radius, depth + b.Radius}) || !whole && !within.intersects(b) {
			m.runs.Add(first, i*blockIndices)
			first = (i + 1) * blockIndices
		}
	}
	m.runs.Add(first, m.blockIndexBuffer.Size()/2)
	m.runs.Draw(m.blockIndexBuffer)
}

// maxMorphOffset returns an upper bound, in metres, on how far geomorphing has moved a chunk's vertices.
func maxMorphOffset(d *stream.Draw) float64 { return 2 * float64(d.Morph*d.MorphScale) }
