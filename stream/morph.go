package stream

import (
	"math"
	"sync"

	"example.com/planetview/internal/base/vector"
	"example.com/planetview/terrain"
)

// tap is where a row or column of posts lies among the coarser grid's.
type tap struct {
	cell  int
	share float32
}

// taps maps the posts along one axis of a grid onto the coarser grid. half is which half of that a quarter chunk covers.
func taps(g, coarser *grid, half uint32) (list [terrain.ChunkPosts]tap) {
	for i := range g.cells + 1 {
		x := float64(i*coarser.cells) / float64(g.cells)
		if g.cells == coarser.cells {
			x = float64(i+int(half)*g.cells) / 2
		}
		cell := min(int(x), coarser.cells-1)
		list[i] = tap{cell, float32(x - float64(cell))}
	}
	return list
}

type offsets [terrain.ChunkPosts * terrain.ChunkPosts][4]float32

var scratchOffsets = sync.Pool{New: func() any { return new(offsets) }}

// aimMorph points each vertex at its place on the coarser grid's triangles, and returns the metres that a Morph of 1
// stands for.
func aimMorph(vertices []Vertex, g, coarser *grid, chunk terrain.ChunkID) (scale float32) {
	ways := scratchOffsets.Get().(*offsets)
	defer scratchOffsets.Put(ways)
	columns, rows := taps(g, coarser, chunk.X&1), taps(g, coarser, chunk.Y&1)
	shift := vector.ToFloat32(coarser.origin.Sub(g.origin))
	width, coarseWidth := g.cells+1, coarser.cells+1

	var longest float32 // squared
	for j, row := range rows[:width] {
		for i, column := range columns[:width] {
			a := row.cell*coarseWidth + column.cell
			b, c, far, near := a+1, a+coarseWidth+1, column.share, row.share
			if near > far {
				b, far, near = a+coarseWidth, near, far
			}
			wa, wb, wc := 1-far, far-near, near

			k := j*width + i
			v := &vertices[k]
			pa, pb, pc := &coarser.positions[a], &coarser.positions[b], &coarser.positions[c]
			x := wa*pa[0] + wb*pb[0] + wc*pc[0] + shift[0] - v.Position[0]
			y := wa*pa[1] + wb*pb[1] + wc*pc[1] + shift[1] - v.Position[1]
			z := wa*pa[2] + wb*pb[2] + wc*pc[2] + shift[2] - v.Position[2]
			h := wa*float32(coarser.heights[a]) + wb*float32(coarser.heights[b]) + wc*float32(coarser.heights[c]) - v.Height
			way := &ways[k]
			way[0], way[1], way[2], way[3] = x, y, z, h
			if l := x*x + y*y + z*z; l > longest {
				longest = l
			}
			if h*h > longest {
				longest = h * h
			}

			na, nb, nc := &coarser.normals[a], &coarser.normals[b], &coarser.normals[c]
			v.Coarse[0] = int8((wa*na[0] + wb*nb[0] + wc*nc[0]) * math.MaxInt8)
			v.Coarse[1] = int8((wa*na[1] + wb*nb[1] + wc*nc[1]) * math.MaxInt8)
			v.Coarse[2] = int8((wa*na[2] + wb*nb[2] + wc*nc[2]) * math.MaxInt8)
		}
	}
	scale = float32(math.Sqrt(float64(longest)))*1.001 + 1e-6
	unit := math.MaxInt16 / scale
	for k := range width * width {
		way, m := &ways[k], &vertices[k].Morph
		m[0], m[1], m[2], m[3] = int16(way[0]*unit), int16(way[1]*unit), int16(way[2]*unit), int16(way[3]*unit)
	}
	return scale
}
