package export

import (
	"encoding/binary"
	"math"

	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// The layout of a vertex.
const (
	positionOffset = 0  // 3 × float32
	normalOffset   = 12 // 3 × float32
	displayOffset  = 24 // 4 × uint16: linear RGB, and alpha 1
	paintedOffset  = 32 // 4 × uint8, as painted
	vertexBytes    = 36
)

const (
	chunkVertices = terrain.ChunkPosts * terrain.ChunkPosts
	chunkIndices  = 6 * terrain.ChunkCells * terrain.ChunkCells
)

// chunkMesh is the triangles of one chunk, with only the vertices that they use.
type chunkMesh struct {
	vertices []byte
	indices  []uint16
	box      box
	borders  []borderPost
}

// borderPost is a vertex that a neighbouring chunk may have too. Both give its point the same bits.
type borderPost struct {
	vertex int
	point  terrain.Vec
	corner bool
}

// box is an axis-aligned bounding box of float32 positions. Its zero value is empty.
type box struct {
	low, high [3]float32
	filled    bool
}

func (b *box) add(p [3]float32) {
	if !b.filled {
		*b = box{p, p, true}
	}
	for k, v := range p {
		b.low[k], b.high[k] = min(b.low[k], v), max(b.high[k], v)
	}
}

// newChunkMesh triangulates a chunk's posts, with positions relative to origin. If region is not nil, it keeps only the
// triangles that reach into it, and a margin of under two cells.
func newChunkMesh(posts *ground.Posts, colors *albedoModel, origin terrain.Vec, region *squareRegion) *chunkMesh {
	shape, points := posts.Shape(), new(shapes.ChunkPoints)
	points.Fill(shape, posts.Chunk())
	pointOf := func(post int) terrain.Vec { return points.At(post%terrain.ChunkPosts, post/terrain.ChunkPosts) }
	p := &chunkMesh{indices: posts.AppendIndices(make([]uint16, 0, chunkIndices))}
	if region != nil {
		const longestEdge = 1.75 // in spacings: a diagonal by a corner of the cube
		p.keepTriangles(3, func(post int) bool { return region.contains(pointOf(post), longestEdge*posts.Spacing()) })
	}
	if geometry := shapes.Of(shape); geometry.Overhangs() { // three posts that were pulled onto the rim make only an upright sliver
		p.keepTriangles(1, func(post int) bool { return !geometry.IsClamped(pointOf(post)) })
	}

	var used [chunkVertices]bool
	for _, post := range p.indices {
		used[post] = true
	}
	var vertexOf [chunkVertices]uint16
	p.vertices = make([]byte, 0, chunkVertices*vertexBytes)
	for post := range chunkVertices {
		if !used[post] {
			continue
		}
		i, j, point, vertex := post%terrain.ChunkPosts, post/terrain.ChunkPosts, pointOf(post), len(p.vertices)/vertexBytes
		vertexOf[post] = uint16(vertex)
		if edgeI, edgeJ := i%terrain.ChunkCells == 0, j%terrain.ChunkCells == 0; edgeI || edgeJ {
			p.borders = append(p.borders, borderPost{vertex, point, edgeI && edgeJ})
		}
		height, normal := posts.Height(i, j), posts.Normal(i, j).Unit()
		if normal == (terrain.Vec{}) {
			normal = shape.Up(point)
		}
		position, painted := vector.ToFloat32(shape.Lift(point, height).Sub(origin)), posts.Color(i, j)
		p.box.add(position)
		p.vertices = appendFloats(appendFloats(p.vertices, position), vector.ToFloat32(normal))
		p.vertices = appendLinear(p.vertices, colors.color(posts.Paint(i, j), painted, height, normal.Dot(shape.Up(point))))
		p.vertices = append(p.vertices, painted[:]...)
	}
	for k, post := range p.indices {
		p.indices[k] = vertexOf[post]
	}
	return p
}

// keepTriangles drops the triangles that have fewer than corners vertices for which wanted is true.
func (p *chunkMesh) keepTriangles(corners uint8, wanted func(post int) bool) {
	var counts [chunkVertices]uint8
	for post := range counts {
		if wanted(post) {
			counts[post] = 1
		}
	}
	kept := p.indices[:0]
	for t := p.indices; len(t) > 0; t = t[3:] {
		if counts[t[0]]+counts[t[1]]+counts[t[2]] >= corners {
			kept = append(kept, t[:3]...)
		}
	}
	p.indices = kept
}

func appendFloats[V [3]float32 | [4]float32](data []byte, v V) []byte {
	for k := range len(v) {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(v[k]))
	}
	return data
}

func appendLinear(data []byte, sRGB [3]uint8) []byte {
	for _, v := range sRGB {
		data = binary.LittleEndian.AppendUint16(data, linearFromSRGB[v])
	}
	return binary.LittleEndian.AppendUint16(data, math.MaxUint16)
}
