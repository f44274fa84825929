package stream

import (
	"math"
	"sync"

	"example.com/planetview/ground"
	"example.com/planetview/internal/base/vector"
	"example.com/planetview/terrain"
)

// meshInfo is what is remembered of a Mesh once it is uploaded.
type meshInfo struct {
	bounds     box
	low, high  float32
	roughness  float32 // the mean change of slope from one cell to the next
	morphScale float32
	edges      []float32 // the heights along each in turn
	origin     terrain.Vec

	indexCount, groundIndexCount, waterIndexCount int32
	bytes                                         int32 // of its buffers and its surface
}

var meshPools = func() (pools [terrain.ChunkCells + 1]*sync.Pool) {
	for _, cells := range subsetCells {
		pools[cells] = &sync.Pool{New: func() any { return &Mesh{Cells: cells, Vertices: make([]Vertex, vertexCount(cells))} }}
	}
	return pools
}()

func recycle(m *Mesh) {
	*m = Mesh{Cells: m.Cells, Vertices: m.Vertices}
	meshPools[m.Cells].Put(m)
}

// buildMesh makes a chunk's mesh from its own surface and from the coarser one that it replaces, which may be nil.
func buildMesh(shape *terrain.Shape, chunk terrain.ChunkID, own, coarser source) (*Mesh, meshInfo) {
	scratch := scratchGrids.Get().(*grid)
	defer scratchGrids.Put(scratch)
	g := own().unpack(scratch)

	m := meshPools[g.cells].Get().(*Mesh)
	info := meshInfo{origin: g.origin}
	fillVertices(m.Vertices, g)
	info.roughness = float32(shadeValleys(m.Vertices, g))
	if coarser != nil {
		parentScratch := scratchGrids.Get().(*grid)
		info.morphScale = aimMorph(m.Vertices, g, coarser().geometry(parentScratch), chunk)
		scratchGrids.Put(parentScratch)
	}
	info.edges = hangSkirts(m)
	buildWater(m, g, shape)
	info.measure(m, shape, chunk)

	info.groundIndexCount, info.indexCount = int32(6*g.cells*g.cells), int32(3*triangleCount(g.cells))
	if g.holes != nil {
		m.Indices = appendGroundIndices(make([]uint16, 0, info.indexCount), g.cells, g.holes)
		info.groundIndexCount = int32(len(m.Indices))
		m.Indices = appendSkirtIndices(m.Indices, g.cells, g.holes)
		info.indexCount = int32(len(m.Indices))
	}
	info.waterIndexCount = int32(len(m.WaterIndices))
	info.bytes = int32(own().bytes() + vertexBytes*int64(len(m.Vertices)) + waterVertexBytes*int64(len(m.Water)) +
		2*int64(len(m.Indices)+len(m.WaterIndices)))
	return m, info
}

func fillVertices(vertices []Vertex, g *grid) {
	n := len(g.heights)
	vertices, positions, normals, paint, colors := vertices[:n], g.positions[:n], g.normals[:n], g.paint[:n], g.colors[:n]
	for k, height := range g.heights {
		v := &vertices[k]
		v.Position, v.Height, v.Color, v.Morph = positions[k], float32(height), colors[k], [4]int16{}
		x, y, z := int16(normals[k][0]*math.MaxInt16), int16(normals[k][1]*math.MaxInt16), int16(normals[k][2]*math.MaxInt16)
		v.Normal[0], v.Normal[1], v.Normal[2] = x, y, z
		v.Coarse[0], v.Coarse[1], v.Coarse[2], v.Coarse[3] = int8(x>>8), int8(y>>8), int8(z>>8), 0
		splitPaint(&paint[k], &v.Biomes, &v.Weights)
	}
}

func splitPaint(p *ground.Paint, biomes, weights *[4]uint8) {
	biomes[0], biomes[1], biomes[2], biomes[3] = p[0].Biome, p[1].Biome, p[2].Biome, p[3].Biome
	weights[0], weights[1], weights[2], weights[3] = p[0].Weight, p[1].Weight, p[2].Weight, p[3].Weight
}

// shadeValleys sets each vertex's openness from how far the ground on either side rises above it, and returns the
// grid's roughness. The reach shrinks to nothing toward a border, where only the posts along it count, so that both
// of the chunks that share them agree.
func shadeValleys(vertices []Vertex, g *grid) (roughness float64) {
	const reach, darkening, leastOpen = 6, 0.55, 0.35
	width, h := g.cells+1, g.heights
	var steps [terrain.ChunkPosts]int
	var perRise [terrain.ChunkPosts]float64
	for i := range width {
		if steps[i] = min(i, g.cells-i, reach); steps[i] > 0 {
			perRise[i] = 1 / (float64(steps[i]) * g.spacing)
		}
	}
	for j := range width {
		rows := steps[j] * width
		for i := range width {
			k := j*width + i
			hollow := (h[k-steps[i]]+h[k+steps[i]]-2*h[k])*perRise[i] + (h[k-rows]+h[k+rows]-2*h[k])*perRise[j]
			open := 1 - darkening*hollow
			if open > 1 {
				open = 1
			} else if open < leastOpen {
				open = leastOpen
			}
			vertices[k].Normal[3] = int16(open * math.MaxInt16)
		}
	}
	count := 0
	for j := 1; j < g.cells; j += 3 {
		for k := j*width + 1; k < j*width+g.cells; k += 3 {
			roughness += math.Abs(h[k-1]+h[k+1]-2*h[k]) + math.Abs(h[k-width]+h[k+width]-2*h[k])
			count += 2
		}
	}
	return roughness / (float64(count) * g.spacing)
}

// hangSkirts copies the vertices of each edge as the feet of its skirt, and returns their heights.
func hangSkirts(m *Mesh) []float32 {
	width := m.Cells + 1
	feet, heights := m.Vertices[width*width:], make([]float32, int(edgeCount)*width)
	for e := range edgeCount {
		first := int(e) * width
		for k := range width {
			foot := &feet[first+k]
			*foot = m.Vertices[e.index(k, m.Cells)]
			foot.Coarse[3] = math.MaxInt8
			heights[first+k] = foot.Height
		}
	}
	return heights
}

// edge returns the heights along one edge.
func (info *meshInfo) edge(e edge) []float32 {
	width := len(info.edges) / int(edgeCount)
	return info.edges[int(e)*width:][:width]
}

// measure finds the mesh's range of heights, and a box that holds it and its water however far it has morphed.
func (info *meshInfo) measure(m *Mesh, shape *terrain.Shape, chunk terrain.ChunkID) {
	const middle = terrain.ChunkPosts / 2
	up := shape.Up(shape.PostPoint(chunk, middle, middle)).Unit()
	across := shape.PostPoint(chunk, terrain.ChunkCells, middle).Sub(shape.PostPoint(chunk, 0, middle))
	ahead := up.Cross(across).Unit()
	if ahead == (terrain.Vec{}) { // a row that a disc's rim has pulled into one point
		ahead = terrain.Vec{Z: -1}
	}
	axes := [3]terrain.Vec{ahead.Cross(up), ahead, up}

	x, y, z := vector.ToFloat32(axes[0]), vector.ToFloat32(axes[1]), vector.ToFloat32(axes[2])
	posts := m.Vertices[:(m.Cells+1)*(m.Cells+1)]
	spans := [3]span{spanAlong(posts, m.Water, x), spanAlong(posts, m.Water, y), spanAlong(posts, m.Water, z)}
	heights := emptySpan
	for k := range posts {
		heights = heights.with(posts[k].Height)
	}
	info.low, info.high = heights.low, heights.high
	info.bounds = box{center: info.origin, axes: [3][3]float32{x, y, z}}
	for k, axis := range axes {
		low, high := float64(spans[k].low), float64(spans[k].high)
		info.bounds.center = info.bounds.center.Add(axis.Scale((low + high) / 2))
		info.bounds.half[k] = float32(high-low)*0.501 + info.morphScale
	}
}

type span struct{ low, high float32 }

var emptySpan = span{math.MaxFloat32, -math.MaxFloat32}

// with returns the span that also holds x. The built-in min and max, which mind NaN, take several times as long.
func (s span) with(x float32) span {
	if x < s.low {
		s.low = x
	}
	if x > s.high {
		s.high = x
	}
	return s
}

func spanAlong(posts []Vertex, water []WaterVertex, axis [3]float32) span {
	s, x, y, z := emptySpan, axis[0], axis[1], axis[2]
	for k := range posts {
		p := &posts[k].Position
		s = s.with(p[0]*x + p[1]*y + p[2]*z)
	}
	for k := range water {
		p := &water[k].Position
		s = s.with(p[0]*x + p[1]*y + p[2]*z)
	}
	return s
}
