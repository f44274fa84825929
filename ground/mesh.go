package ground

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// Mesh is a chunk as triangles, anticlockwise seen from above. It has a vertex for every post, holes included,
// and then those of any round cutout's rim.
type Mesh struct {
	Origin             terrain.Vec
	Positions, Normals [][3]float32 // positions are relative to Origin
	Colors             [][4]uint8
	Indices            []uint16
}

// Mesh builds the chunk's triangles, with no skirts.
func (p *Posts) Mesh() *Mesh {
	m := &Mesh{
		Origin: p.origin, Positions: make([][3]float32, postCount), Normals: make([][3]float32, postCount),
		Colors: make([][4]uint8, postCount),
	}
	p.CopyGeometry(m.Positions, m.Normals)
	p.CopyColors(m.Colors)
	m.addRim(p.Triangles())
	return m
}

// AppendIndices appends the triangles that touch no hole. Each cell is cut from post (i, j) to post (i + 1, j + 1).
// It leaves out whole those that a round cutout's rim divides: Triangles and Mesh have what is left of them.
func (p *Posts) AppendIndices(dst []uint16) []uint16 {
	if p.round != nil {
		return append(dst, p.Triangles().Whole...)
	}
	dst = slices.Grow(dst, 6*terrain.ChunkCells*terrain.ChunkCells)
	for j := range terrain.ChunkCells {
		for i := range terrain.ChunkCells {
			if p.Hole(i, j) || p.Hole(i+1, j+1) {
				continue
			}
			first := uint16(j*postsPerSide + i)
			if !p.Hole(i+1, j) {
				dst = append(dst, first, first+1, first+postsPerSide+1)
			}
			if !p.Hole(i, j+1) {
				dst = append(dst, first, first+postsPerSide+1, first+postsPerSide)
			}
		}
	}
	return dst
}

// Position returns a post's position relative to Origin.
func (p *Posts) Position(i, j int) terrain.Vec { return p.lifted(i, j).Sub(p.origin) }

func (p *Posts) lifted(i, j int) terrain.Vec {
	return p.shape.Lift(p.shape.PostPoint(p.chunk, i, j), p.Height(i, j))
}

// Normal returns a post's unit normal, from its four neighbours. Chunks of one level that share the post agree on it.
func (p *Posts) Normal(i, j int) terrain.Vec {
	left, right, down, up := p.lifted(i-1, j), p.lifted(i+1, j), p.lifted(i, j-1), p.lifted(i, j+1)
	if shapes.CubeCorner(p.shape, p.chunk, i, j) {
		return cornerNormal([]terrain.Vec{left, right, down, up}, p.shape.PostPoint(p.chunk, i, j))
	}
	return unitNormal(right.Sub(left).Cross(up.Sub(down)), p.minArea())
}

func unitNormal(cross terrain.Vec, minArea float64) terrain.Vec {
	if cross.Y <= minArea {
		return terrain.Vec{Y: 1}
	}
	return cross.Unit()
}

// minArea is how much ground four neighbours must span to give a normal. On a disc's rim they may all be in a line.
func (p *Posts) minArea() float64 {
	if !shapes.Of(p.shape).Overhangs() {
		return math.Inf(-1)
	}
	return p.Spacing() * p.Spacing() * 0.25
}

// cornerNormal is that of the triangle round a cube corner, where two of the four neighbours are one post. Sorting
// them gives all three faces the same bits.
func cornerNormal(neighbours []terrain.Vec, upward terrain.Vec) terrain.Vec {
	slices.SortFunc(neighbours, func(a, b terrain.Vec) int {
		return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y), cmp.Compare(a.Z, b.Z))
	})
	three := slices.Compact(neighbours)
	normal := three[1].Sub(three[0]).Cross(three[2].Sub(three[0])).Unit()
	if normal.Dot(upward) < 0 {
		return normal.Scale(-1)
	}
	return normal
}

// geometryScratch is CopyGeometry's working memory.
type geometryScratch struct {
	grid               shapes.ChunkPoints
	heights            shapes.ChunkPlane // its corners stay 0
	positions, normals kernel.Vectors
}

var geometryScratches = sync.Pool{New: func() any { return new(geometryScratch) }}

// CopyGeometry fills 64 × 64 elements each with every post's Position and Normal.
func (p *Posts) CopyGeometry(positions, normals [][3]float32) {
	s := geometryScratches.Get().(*geometryScratch)
	defer geometryScratches.Put(s)
	const stride = postsPerSide + 2
	p.copyMillimetres(s.heights[stride+1:], stride)
	apron := func(i, j int) float64 { return float64(p.heightIn(slot(i, j))) }
	for k := range postsPerSide {
		s.heights.Row(-1)[k+1], s.heights.Row(postsPerSide)[k+1] = apron(k, -1), apron(k, postsPerSide)
		s.heights.Row(k)[0], s.heights.Row(k)[postsPerSide+1] = apron(-1, k), apron(postsPerSide, k)
	}
	kernel.Metres(len(s.heights), s.heights[:])
	s.grid.Fill(p.shape, p.chunk)
	s.grid.Lift(p.shape, &s.heights)
	minArea := p.minArea()
	for j := range postsPerSide {
		below := j*stride + 1
		kernel.Normal(postsPerSide, &s.positions, &s.normals, s.grid.X[below:], s.grid.Y[below:], s.grid.Z[below:],
			p.origin.X, p.origin.Y, p.origin.Z, minArea)
		interleave((*[postsPerSide][3]float32)(positions[j*postsPerSide:]), &s.positions)
		interleave((*[postsPerSide][3]float32)(normals[j*postsPerSide:]), &s.normals)
	}
	for _, j := range [2]int{0, terrain.ChunkCells} {
		for _, i := range [2]int{0, terrain.ChunkCells} {
			if shapes.CubeCorner(p.shape, p.chunk, i, j) {
				normals[j*postsPerSide+i] = vector.ToFloat32(p.Normal(i, j))
			}
		}
	}
}

func interleave(row *[postsPerSide][3]float32, planes *kernel.Vectors) {
	for i := range row {
		row[i][0], row[i][1], row[i][2] = planes[0][i], planes[1][i], planes[2][i]
	}
}
