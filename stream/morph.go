package stream

import (
	"math"
	"sync"

	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// parentCoordinate locates a row or column of posts in the parent's grid: a cell, and a fraction across it.
type parentCoordinate struct {
	cell     int
	fraction float32
}

// parentCoordinates maps the posts along one axis of a grid onto the parent's. For a quadtree child, half (0 or 1) is
// the half of the parent that it covers.
func parentCoordinates(g, parent *grid, half uint32) (list [terrain.ChunkPosts]parentCoordinate) {
	for i := range g.cells + 1 {
		x := float64(i*parent.cells) / float64(g.cells)
		if g.cells == parent.cells {
			x = float64(i+int(half)*g.cells) / 2
		}
		cell := min(int(x), parent.cells-1)
		list[i] = parentCoordinate{cell, float32(x - float64(cell))}
	}
	return list
}

type morphOffsets [terrain.ChunkPosts * terrain.ChunkPosts][4]float32

var scratchOffsets = sync.Pool{New: func() any { return new(morphOffsets) }}

// computeMorphTargets sets each vertex's geomorph offset and parent normal, by barycentric interpolation in the
// parent's triangles. It returns the metres that a Morph of 1 stands for.
func computeMorphTargets(vertices []Vertex, g, parent *grid, chunk terrain.ChunkID) (scale float32) {
	deltas := scratchOffsets.Get().(*morphOffsets)
	defer scratchOffsets.Put(deltas)
	columns, rows := parentCoordinates(g, parent, chunk.X&1), parentCoordinates(g, parent, chunk.Y&1)
	shift := vector.ToFloat32(parent.origin.Sub(g.origin))
	width, coarseWidth := g.cells+1, parent.cells+1

	var longest float32 // squared
	for j, row := range rows[:width] {
		for i, column := range columns[:width] {
			a := row.cell*coarseWidth + column.cell
			b, c, major, minor := a+1, a+coarseWidth+1, column.fraction, row.fraction
			if minor > major {
				b, major, minor = a+coarseWidth, minor, major
			}
			wa, wb, wc := 1-major, major-minor, minor

			k := j*width + i
			v := &vertices[k]
			pa, pb, pc := &parent.positions[a], &parent.positions[b], &parent.positions[c]
			x := wa*pa[0] + wb*pb[0] + wc*pc[0] + shift[0] - v.Position[0]
			y := wa*pa[1] + wb*pb[1] + wc*pc[1] + shift[1] - v.Position[1]
			z := wa*pa[2] + wb*pb[2] + wc*pc[2] + shift[2] - v.Position[2]
			h := wa*float32(parent.heights[a]) + wb*float32(parent.heights[b]) + wc*float32(parent.heights[c]) - v.Height
			delta := &deltas[k]
			delta[0], delta[1], delta[2], delta[3] = x, y, z, h
			if l := x*x + y*y + z*z; l > longest {
				longest = l
			}
			if h*h > longest {
				longest = h * h
			}

			na, nb, nc := &parent.normals[a], &parent.normals[b], &parent.normals[c]
			v.Coarse[0] = int8((wa*na[0] + wb*nb[0] + wc*nc[0]) * math.MaxInt8)
			v.Coarse[1] = int8((wa*na[1] + wb*nb[1] + wc*nc[1]) * math.MaxInt8)
			v.Coarse[2] = int8((wa*na[2] + wb*nb[2] + wc*nc[2]) * math.MaxInt8)
		}
	}
	scale = float32(math.Sqrt(float64(longest)))*1.001 + 1e-6
	unit := math.MaxInt16 / scale
	for k := range width * width {
		delta, m := &deltas[k], &vertices[k].Morph
		m[0], m[1], m[2], m[3] = int16(delta[0]*unit), int16(delta[1]*unit), int16(delta[2]*unit), int16(delta[3]*unit)
	}
	return scale
}
