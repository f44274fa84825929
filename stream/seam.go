package stream

import (
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// seam is where one edge of a tile meets its neighbour.
type seam struct {
	known, open bool            // open at the rim of a world
	chunk       terrain.ChunkID // the neighbour of the same level
	edge        edge            // the neighbour's
	reversed    bool            // positions along the two edges count opposite ways

	// How far this tile's edge rises above the drawn neighbour's and falls below it, and the meshes that was measured on.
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
	for t != nil && t.splitIn == w.store.frame {
		switch below := c.Level - t.chunk.Level; {
		case len(t.children) == 1:
			t = &t.children[0]
		case below == 0:
			return nil
		default:
			t = &t.children[c.X>>(below-1)&1+c.Y>>(below-1)&1*2]
		}
	}
	if t == nil || !t.mesh.exists() || t.usedIn != w.store.frame {
		return nil
	}
	return t
}

// sizeSkirts makes each visible leaf's skirt just deep enough to reach its neighbours' edges. A guess from the post
// spacing would not do: a brush that only fine levels have can make the step any height.
func sizeSkirts(leaves []sighting) {
	for _, leaf := range leaves {
		leaf.tile.skirt = 0
	}
	for _, leaf := range leaves {
		if leaf.visible {
			leaf.tile.meetNeighbours()
		}
	}
}

func (t *tile) meetNeighbours() {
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
			s.measure(t.mesh.edge(e), other)
		}
		// Beside the step between them, an edge of long cells cuts the corner of a curved world, either may be morphing,
		// and a sliver covers the pixels that rounding leaves between two meshes.
		widest := max(t.spacing, other.spacing)
		slack := float32(widest*(0.05+widest/(6*shape.Radius()))) + t.morphReach() + other.morphReach()
		t.skirt, other.skirt = max(t.skirt, s.above+slack), max(other.skirt, s.below+slack)
	}
}

// measure compares the heights along an edge with those of the neighbour, which is of the same level or a coarser one.
func (s *seam) measure(heights []float32, other *tile) {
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
		share := float64(k) / float64(steps)
		own := heightAlong(heights, share)
		if s.reversed {
			share = 1 - share
		}
		step := own - heightAlong(theirs, (float64(part)+share)/float64(parts))
		s.above, s.below = max(s.above, step), max(s.below, -step)
	}
}

func heightAlong(heights []float32, share float64) float32 {
	x := share * float64(len(heights)-1)
	k := min(int(x), len(heights)-2)
	return heights[k] + (heights[k+1]-heights[k])*float32(x-float64(k))
}
