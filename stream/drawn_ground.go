package stream

import (
	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/prop"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// DrawnHeight returns the height in metres of the mesh that the last frame chose over a point of a planet's smooth surface,
// without its geomorph. It evaluates no ground, so its cost does not depend on the brushes. It reports false where there is
// no mesh.
func (s *Streamer) DrawnHeight(source *ground.Planet, point terrain.Vec) (height float64, ok bool) {
	for _, p := range s.planets {
		if p.source != source || !p.active.shape.Equal(source.Snapshot().Shape()) {
			continue
		}
		if t, shape := p.active.leafAt(point), p.active.shape; t != nil && t.mesh.exists() {
			_, height = shape.Drop(prop.Stand(&terrain.Prop{At: shape.Place(point)}, shape, t.triangleAt(point)).Position)
			return height, true
		}
	}
	return 0, false
}

// leafAt returns the selected tile over a point, or its root if that is not selected. It is nil past a disc's rim.
func (w *world) leafAt(point terrain.Vec) *tile {
	finest, _, _ := w.shape.Locate(point, w.shape.MaxLevel())
	t := w.rootAt(finest)
	for t != nil && t.splitIn == w.residency.frame {
		child := uint32(0)
		if len(t.children) > 1 {
			shift := finest.Level - t.chunk.Level - 1
			child = finest.X>>shift&1 + finest.Y>>shift&1<<1
		}
		t = &t.children[child]
	}
	return t
}

// triangleAt returns the corners of the triangle of the tile's mesh over a point.
func (t *tile) triangleAt(point terrain.Vec) (corners [3]terrain.Vec) {
	_, i, j := t.world.shape.Locate(point, int(t.chunk.Level))
	data, stride := t.mesh.data(), float64(terrain.ChunkCells/t.cells)
	for k, post := range prop.Triangle(i/stride, j/stride, t.cells) {
		if g := data.subset; g != nil {
			corners[k] = g.origin.Add(vector.FromFloat32(g.positions[post[1]*(g.cells+1)+post[0]]))
		} else {
			corners[k] = data.posts.Origin().Add(data.posts.Position(post[0], post[1]))
		}
	}
	return corners
}
