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
	var longest float32 // squared
	if g.cells == parent.cells {
		longest = offsetsToMidpoints(deltas, vertices, g, parent, chunk)
	} else {
		longest = offsetsToTriangles(deltas, vertices, g, parent, chunk)
	}
	scale = float32(math.Sqrt(float64(longest)))*1.001 + 1e-6
	unit := math.MaxInt16 / scale
	for k := range g.heights {
		delta, m := &deltas[k], &vertices[k].Morph
		m[0], m[1], m[2], m[3] = int16(delta[0]*unit), int16(delta[1]*unit), int16(delta[2]*unit), int16(delta[3]*unit)
	}
	return scale
}

// offsetsToTriangles sets the offsets and the parent's normals, and returns the square of the longest offset.
func offsetsToTriangles(deltas *morphOffsets, vertices []Vertex, g, parent *grid, chunk terrain.ChunkID) (longest float32) {
	columns, rows := parentCoordinates(g, parent, chunk.X&1), parentCoordinates(g, parent, chunk.Y&1)
	shift := vector.ToFloat32(parent.origin.Sub(g.origin))
	width, coarseWidth := g.cells+1, parent.cells+1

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
	return longest
}

// offsetsToMidpoints is offsetsToTriangles for a quadtree child, each of whose posts lies midway between two of the
// parent's, or on one.
func offsetsToMidpoints(deltas *morphOffsets, vertices []Vertex, g, parent *grid, chunk terrain.ChunkID) (longest float32) {
	const width, parentPosts = terrain.ChunkPosts, terrain.ChunkPosts/2 + 1
	// halfPost is half of a parent's post. Its normal has 16 bits for each axis, which are biased to be positive.
	type halfPost struct {
		x, y, z, height float32
		normal          uint64
	}
	const bias, unit = 1 << 14, math.MaxInt8 << 7
	var halves [2][parentPosts]halfPost // by the parity of the row
	left, bottom := int(chunk.X&1)*terrain.ChunkCells, int(chunk.Y&1)*terrain.ChunkCells
	shift := vector.ToFloat32(parent.origin.Sub(g.origin))
	load := func(row int) {
		for i := range parentPosts {
			k := row*width + left/2 + i
			p, n, half := &parent.positions[k], &parent.normals[k], &halves[row&1][i]
			half.x, half.y, half.z, half.height = 0.5*(p[0]+shift[0]), 0.5*(p[1]+shift[1]), 0.5*(p[2]+shift[2]), 0.5*float32(parent.heights[k])
			half.normal = uint64(int32(n[0]*unit+bias+64)) | uint64(int32(n[1]*unit+bias+64))<<16 | uint64(int32(n[2]*unit+bias+64))<<32
		}
	}
	load(bottom / 2)
	for j := range width {
		below, above := (bottom+j)/2, (bottom+j+1)/2
		if above != below {
			load(above)
		}
		from, to := &halves[below&1], &halves[above&1]
		row, rowDeltas := (*[width]Vertex)(vertices[j*width:]), (*[width][4]float32)(deltas[j*width:])
		for i := range uint(width) {
			at := i + uint(left&1)
			a, c, v, delta := &from[at/2], &to[(at+1)/2], &row[i], &rowDeltas[i]
			x, y, z, h := a.x+c.x-v.Position[0], a.y+c.y-v.Position[1], a.z+c.z-v.Position[2], a.height+c.height-v.Height
			delta[0], delta[1], delta[2], delta[3] = x, y, z, h
			if l := x*x + y*y + z*z; l > longest {
				longest = l
			}
			if h*h > longest {
				longest = h * h
			}
			normal := (a.normal + c.normal) ^ 0x8000_8000_8000
			v.Coarse[0], v.Coarse[1], v.Coarse[2] = int8(normal>>8), int8(normal>>24), int8(normal>>40)
		}
	}
	return longest
}
