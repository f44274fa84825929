package stream

import (
	"math"

	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// seam is where one edge of a tile meets its neighbour.
type seam struct {
	known, open bool            // known: the neighbour has been looked up; open: there is none, at the rim of a world
	chunk       terrain.ChunkID // the neighbour of the same level
	edge        edge            // the neighbour's
	reversed    bool            // positions along the two edges count opposite ways

	// The most metres that this tile's edge lies above and below the drawn neighbour's, and the serials of the two
	// meshes that were measured.
	above, below float32
	serials      [2]uint32
}

// findSeam returns what lies across an edge of a chunk.
func findSeam(shape *terrain.Shape, c terrain.ChunkID, e edge) seam {
	n, ok := shapes.Of(shape).Neighbour(c, shapes.Edge(e))
	return seam{known: true, open: !ok, chunk: n.Chunk, edge: edge(n.Edge), reversed: n.Reversed}
}

// drawnOver returns the leaf that covers a chunk in this frame, or nil if that is drawn by finer ones or not at all.
func (w *world) drawnOver(c terrain.ChunkID) *tile {
	t := w.rootAt(c)
	for t != nil && t.splitIn == w.residency.frame {
		switch below := c.Level - t.chunk.Level; {
		case len(t.children) == 1:
			t = &t.children[0]
		case below == 0:
			return nil
		default:
			t = &t.children[c.X>>(below-1)&1+c.Y>>(below-1)&1*2]
		}
	}
	if t == nil || !t.mesh.exists() || t.usedIn != w.residency.frame {
		return nil
	}
	return t
}

// sizeSkirts makes each visible leaf's skirt just deep enough to close the cracks to its neighbours. The gap is
// measured, since a brush limited to fine levels can make it any height.
func sizeSkirts(leaves []lodCandidate) {
	for _, leaf := range leaves {
		leaf.tile.skirt = 0
	}
	for _, leaf := range leaves {
		if leaf.visible {
			leaf.tile.fitSkirt()
		}
	}
}

// fitSkirt deepens the skirts of a tile and of its drawn neighbours to cover the gaps between them.
func (t *tile) fitSkirt() {
	shape := t.world.shape
	for e := range edgeCount {
		s := &t.seams[e]
		if !s.known {
			*s = findSeam(shape, t.chunk, e)
		}
		if s.open {
			continue
		}
		other := t.world.drawnOver(s.chunk)
		if other == nil {
			continue
		}
		if serials := [2]uint32{t.mesh.serial, other.mesh.serial}; serials != s.serials {
			s.serials = serials
			s.measureGap(t.mesh.edge(e), other)
		}
		// The slack allows for long cells that cut across a curved world, for either tile's geomorph, and for rounding.
		widest := max(t.spacing, other.spacing)
		slack := float32(widest*(0.05+widest/(6*shape.Radius()))) + t.maxMorphOffset() + other.maxMorphOffset()
		t.skirt, other.skirt = max(t.skirt, s.above+slack), max(other.skirt, s.below+slack)
	}
}

// measureGap compares the heights along an edge with those of the neighbour, which is of the same level or a coarser
// one.
func (s *seam) measureGap(heights []float32, other *tile) {
	theirs, parts := other.mesh.edge(s.edge), uint32(1)<<(s.chunk.Level-other.chunk.Level)
	part := s.chunk.X % parts
	if s.edge >= firstColumn {
		part = s.chunk.Y % parts
	}
	steps := terrain.ChunkCells
	if len(theirs) == len(heights) {
		steps = len(heights) - 1
	}
	s.above, s.below = 0, 0
	for k := range steps + 1 {
		fraction := float64(k) / float64(steps)
		own := heightAlong(heights, fraction)
		if s.reversed {
			fraction = 1 - fraction
		}
		step := own - heightAlong(theirs, (float64(part)+fraction)/float64(parts))
		s.above, s.below = max(s.above, step), max(s.below, -step)
	}
}

func heightAlong(heights []float32, fraction float64) float32 {
	x := fraction * float64(len(heights)-1)
	k := min(int(x), len(heights)-2)
	return heights[k] + (heights[k+1]-heights[k])*float32(x-float64(k))
}

// buildSkirts copies each edge's vertices as the lower vertices of its skirt, and returns their heights.
func buildSkirts(m *Mesh) []float32 {
	width := m.Cells + 1
	lower, heights := m.Vertices[width*width:], make([]float32, int(edgeCount)*width)
	for e := range edgeCount {
		first := int(e) * width
		for k := range width {
			vertex := &lower[first+k]
			*vertex = m.Vertices[e.index(k, m.Cells)]
			vertex.Coarse[3] = math.MaxInt8
			heights[first+k] = vertex.Height
		}
	}
	return heights
}

// edge returns the heights along one edge.
func (info *meshInfo) edge(e edge) []float32 {
	width := len(info.edges) / int(edgeCount)
	return info.edges[int(e)*width:][:width]
}
