package stream

import (
	"cmp"
	"slices"
)

// store keeps account of what all the worlds of a Streamer have uploaded.
type store struct {
	uploader Uploader
	frame    frameNumber // of the last selection

	built    uint64
	resident int
	bytes    int64
}

func (s *store) upload(mesh *Mesh, m *tileMesh) {
	s.built++
	s.resident++
	s.bytes += int64(m.bytes)
	m.buffer, m.serial = s.uploader.UploadMesh(mesh), uint32(s.built)
}

// release frees a mesh, if it exists.
func (s *store) release(m *tileMesh) {
	if m.exists() {
		s.uploader.Release(m.buffer)
		s.resident--
		s.bytes -= int64(m.bytes)
		*m = tileMesh{}
	}
}

// spare is something that the last frame did not use: a tile's children, or a root with all below it.
type spare struct {
	tile   *tile
	root   bool
	usedIn frameNumber
}

// trim frees what has gone unused the longest, until a little less than the budget is held.
func (s *store) trim(worlds []*world, budget int64) {
	if s.bytes <= budget {
		return
	}
	var spares []spare
	for _, w := range worlds {
		for k := range w.roots {
			root := &w.roots[k]
			spares = s.appendSpares(spares, root)
			if root.mesh.exists() && root.usedIn != s.frame {
				spares = append(spares, spare{root, true, root.usedIn})
			}
		}
	}
	// Children are listed before their parents, and were never used later, so a stable sort frees the tree from its tips.
	slices.SortStableFunc(spares, func(a, b spare) int { return cmp.Compare(s.frame-b.usedIn, s.frame-a.usedIn) })
	for _, unused := range spares {
		switch {
		case s.bytes <= budget-budget/16:
			return
		case unused.root:
			unused.tile.empty()
		default:
			unused.tile.prune()
		}
	}
}

func (s *store) appendSpares(spares []spare, t *tile) []spare {
	for k := range t.children {
		spares = s.appendSpares(spares, &t.children[k])
	}
	if t.children != nil && t.children[0].usedIn != s.frame {
		spares = append(spares, spare{t, false, t.children[0].usedIn})
	}
	return spares
}
