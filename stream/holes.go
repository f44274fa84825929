package stream

import (
	"cmp"
	"math"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// cutHoles gives a finished mesh its own indices if it has any hole, and returns how many of them are the ground's.
func cutHoles(m *Mesh, g *grid, own tileData, snapshot *ground.Snapshot, chunk terrain.ChunkID) (groundIndices int) {
	complete := 6 * g.cells * g.cells
	t, trimmed := snapshot.DistantTriangles(chunk, g.cells, g.heights)
	if !trimmed && own.posts != nil && own.posts.HasRoundCutouts() {
		t, trimmed = own.posts.Triangles(), true
	}
	switch {
	case trimmed && len(t.Whole) < complete:
		return addRim(m, g, &t)
	case !trimmed && g.holes != nil:
		m.Indices = appendGroundIndices(make([]uint16, 0, 3*triangleCount(g.cells)), g.cells, g.holes)
		groundIndices = len(m.Indices)
		m.Indices = appendSkirtIndices(m.Indices, g.cells, g.holes)
		return groundIndices
	}
	return complete
}

// addRim sets a mesh's indices to some triangles and the skirts under them, and appends the vertices that they need.
func addRim(m *Mesh, g *grid, t *ground.Triangles) (groundIndices int) {
	posts, width := len(g.heights), g.cells+1
	inMesh := func(index uint16) uint16 { // the rim's vertices come after the skirts'
		if int(index) < posts {
			return index
		}
		return index + uint16(int(edgeCount)*width)
	}
	for k := range t.Vertices {
		m.appendMix(&t.Vertices[k], g.origin)
	}
	triangles := slices.Concat(t.Whole, t.Rim)
	m.Indices = make([]uint16, len(triangles))
	for k, index := range triangles {
		m.Indices[k] = inMesh(index)
	}

	last := float64(g.cells)
	edgesOf := func(index uint16) [edgeCount]bool {
		i, j := float64(int(index)%width), float64(int(index)/width)
		if int(index) >= posts {
			i, j = t.Vertices[int(index)-posts].I, t.Vertices[int(index)-posts].J
		}
		return [edgeCount]bool{firstRow: j == 0, lastRow: j == last, firstColumn: i == 0, lastColumn: i == last}
	}
	lowered := map[uint16]uint16{}
	lower := func(upper uint16) uint16 {
		if _, known := lowered[upper]; !known {
			lowered[upper], m.Vertices = uint16(len(m.Vertices)), append(m.Vertices, m.Vertices[upper])
			m.rimPoints = append(m.rimPoints, m.GridPoint(int(upper)))
			m.Vertices[lowered[upper]].Coarse[3] = math.MaxInt8
			if m.Floodplain != nil {
				m.Floodplain = append(m.Floodplain, m.Floodplain[upper])
			}
		}
		return lowered[upper]
	}
	for k, from := range triangles {
		starts := edgesOf(from)
		if starts == [edgeCount]bool{} {
			continue
		}
		to := triangles[k-k%3+(k+1)%3]
		for e, ends := range edgesOf(to) {
			if a, b := inMesh(from), inMesh(to); starts[e] && ends && len(m.Vertices) < math.MaxUint16-1 {
				m.Indices = append(m.Indices, a, lower(a), lower(b), a, lower(b), b)
			}
		}
	}
	return len(triangles)
}

// appendMix appends a vertex between three posts, which geomorphs with their triangle.
func (m *Mesh) appendMix(at *ground.RimVertex, origin terrain.Vec) {
	mix := func(value func(*Vertex) float64) (sum float64) {
		for k, post := range at.Posts {
			sum += at.Weights[k] * value(&m.Vertices[post])
		}
		return sum
	}
	v := Vertex{Position: vector.ToFloat32(at.Position.Sub(origin))}
	v.Height = float32(mix(func(p *Vertex) float64 { return float64(p.Height) }))
	for c := range 4 {
		v.Normal[c] = int16(mix(func(p *Vertex) float64 { return float64(p.Normal[c]) }))
		v.Morph[c] = int16(mix(func(p *Vertex) float64 { return float64(p.Morph[c]) }))
		v.Coarse[c] = int8(mix(func(p *Vertex) float64 { return float64(p.Coarse[c]) }))
		v.Color[c] = uint8(mix(func(p *Vertex) float64 { return float64(p.Color[c]) }) + 0.5)
	}
	v.Biomes, v.Weights = mixPaint(m.Vertices, at)
	m.Vertices, m.rimPoints = append(m.Vertices, v), append(m.rimPoints, [2]float32{float32(at.I), float32(at.J)})
	if m.Floodplain != nil {
		var sum float32
		for k, post := range at.Posts {
			sum += float32(at.Weights[k]) * m.Floodplain[post]
		}
		m.Floodplain = append(m.Floodplain, sum)
	}
}

// mixPaint returns the four heaviest biomes between three posts. The heaviest takes the weight of any others.
func mixPaint(vertices []Vertex, at *ground.RimVertex) (biomes, weights [4]uint8) {
	type share struct {
		biome  uint8
		weight float64
	}
	shares := make([]share, 0, 12)
	for corner, post := range at.Posts {
		for k, biome := range vertices[post].Biomes {
			i := slices.IndexFunc(shares, func(s share) bool { return s.biome == biome })
			if i < 0 {
				i, shares = len(shares), append(shares, share{biome: biome})
			}
			shares[i].weight += at.Weights[corner] * float64(vertices[post].Weights[k])
		}
	}
	slices.SortStableFunc(shares, func(a, b share) int { return cmp.Compare(b.weight, a.weight) })
	biomes[0], weights[0] = shares[0].biome, math.MaxUint8
	for k := 1; k < min(len(shares), len(biomes)); k++ {
		biomes[k], weights[k] = shares[k].biome, uint8(shares[k].weight)
		weights[0] -= weights[k]
	}
	return biomes, weights
}

// pastRim marks the posts of a grid that lie off a disc, or is nil if there are none. Water covers every other hole.
func pastRim(g *grid, shape *terrain.Shape, chunk terrain.ChunkID) (absent []bool) {
	if g.holes == nil || !shapes.Of(shape).Overhangs() {
		return nil
	}
	width, stride := g.cells+1, terrain.ChunkCells/g.cells
	absent = make([]bool, len(g.holes))
	for k := range absent {
		absent[k] = !shape.PostExists(chunk, k%width*stride, k/width*stride)
	}
	return absent
}
