package stream

import (
	"math"
	"sync"

	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// meshInfo is the metadata that is kept of a Mesh after its upload.
type meshInfo struct {
	bounds     obb
	low, high  float32   // the range of its heights, in metres
	roughness  float32   // the mean change of slope from one cell to the next
	morphScale float32   // see Draw.MorphScale
	edges      []float32 // the heights along its four edges, in the order of the edge constants
	origin     terrain.Vec

	indexCount, groundIndexCount, waterIndexCount int32
	flowIndexCount, ribbonCount                   int32
	bytes                                         int32 // of its buffers and its tileData
	hasHoles                                      bool
}

var meshPools = func() (pools [terrain.ChunkCells + 1]*sync.Pool) {
	for _, cells := range subsetCells {
		pools[cells] = &sync.Pool{New: func() any {
			return &Mesh{Cells: cells, Vertices: make([]Vertex, vertexCount(cells)), Cover: make([]PostCover, (cells+1)*(cells+1))}
		}}
	}
	return pools
}()

func recycle(m *Mesh) {
	*m = Mesh{Cells: m.Cells, Vertices: m.Vertices[:vertexCount(m.Cells)], Cover: m.Cover}
	meshPools[m.Cells].Put(m)
}

// buildMesh builds a tile's mesh from its own data and its parent's, which gives the geomorph targets. parent is nil
// for a root. Return the Mesh to its pool with recycle.
func buildMesh(snapshot *ground.Snapshot, chunk terrain.ChunkID, own, parent lazyTileData, ribbons bool) (*Mesh, meshInfo) {
	shape := snapshot.Shape()
	scratch := scratchGrids.Get().(*grid)
	defer scratchGrids.Put(scratch)
	g := own().unpack(scratch)

	m := meshPools[g.cells].Get().(*Mesh)
	info := meshInfo{origin: g.origin}
	fillVertices(m.Vertices, g)
	fillCover(m.Cover, own(), g.cells+1)
	info.roughness = float32(bakeAmbientOcclusion(m.Vertices, g))
	if parent != nil {
		parentScratch := scratchGrids.Get().(*grid)
		coarse := parent().geometry(parentScratch)
		info.morphScale = computeMorphTargets(m.Vertices, g, coarse, chunk)
		computeCoarseCover(m.Cover, parent(), g, coarse, chunk)
		scratchGrids.Put(parentScratch)
	}
	info.edges = buildSkirts(m)
	if ribbons {
		g = g.withoutWidenedWater()
		keepSeaOutOfWidenedRivers(m.Vertices, g, snapshot)
		buildFloodplain(m, g, snapshot)
		buildRivers(m, g, snapshot, chunk, info.morphScale)
	}
	lowestWater := math.Inf(-1)
	if snapshot.Settings().Drainage != nil { // a tidal river is level with the ocean, and the two would z-fight
		lowestWater = shapes.HighestSea(snapshot.Settings())
	}
	buildWater(m, g, shape, lowestWater)
	info.computeBounds(m, shape, chunk)

	info.groundIndexCount, info.indexCount = int32(cutHoles(m, g, own(), snapshot, chunk)), int32(3*triangleCount(g.cells))
	if info.hasHoles = m.Indices != nil; info.hasHoles {
		info.indexCount = int32(len(m.Indices))
	}
	info.waterIndexCount, info.flowIndexCount, info.ribbonCount = int32(len(m.WaterIndices)), int32(len(m.FlowIndices)), int32(len(m.Ribbons))
	info.bytes = int32(own().bytes() + m.bytes())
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

// bakeAmbientOcclusion sets each vertex's ambient occlusion from the concavity of the heights: their second differences
// over up to 6 posts each way. The radius shrinks to 0 toward a border, so that two chunks agree on the posts that they
// share. It returns the grid's roughness, the mean absolute change of slope between cells.
func bakeAmbientOcclusion(vertices []Vertex, g *grid) (roughness float64) {
	const radius, strength, minAO = 6, 0.55, 0.35
	width, h := g.cells+1, g.heights
	var steps [terrain.ChunkPosts]int
	var perMetre [terrain.ChunkPosts]float64
	for i := range width {
		if steps[i] = min(i, g.cells-i, radius); steps[i] > 0 {
			perMetre[i] = 1 / (float64(steps[i]) * g.spacing)
		}
	}
	for j := range width {
		rows := steps[j] * width
		for i := range width {
			k := j*width + i
			concavity := (h[k-steps[i]]+h[k+steps[i]]-2*h[k])*perMetre[i] + (h[k-rows]+h[k+rows]-2*h[k])*perMetre[j]
			ao := 1 - strength*concavity
			if ao > 1 {
				ao = 1
			} else if ao < minAO {
				ao = minAO
			}
			vertices[k].Normal[3] = int16(ao * math.MaxInt16)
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
