package ground

import (
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/engine/pipeline"
	"example.com/planetview/internal/engine/trim"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// Triangles is the ground of a grid of posts, with the rims of its openings, anticlockwise seen from above.
type Triangles struct {
	// Whole is the grid's own triangles that are left, and Rim the parts that are left of the others. An index counts
	// through the posts, row by row, and then on through Vertices.
	Whole, Rim []uint16
	Vertices   []RimVertex
}

// RimVertex is a vertex that lies between posts, on one of their triangles.
type RimVertex struct {
	Position terrain.Vec // in the planet's space. Chunks of one level that share the vertex agree on it
	I, J     float64     // in cells from the first post
	// Posts is the corners of its triangle, and Weights its barycentric coordinates, by which to mix their other values.
	Posts   [3]uint16
	Weights [3]float64
}

// mixVectors interpolates a plane of vectors, which has an element for each post.
func (v *RimVertex) mixVectors(plane [][3]float32) (mixed [3]float32) {
	for k, post := range v.Posts {
		for axis := range mixed {
			mixed[axis] += float32(float32(v.Weights[k]) * plane[post][axis])
		}
	}
	return mixed
}

// roundHoles is what round cutouts do to a chunk.
type roundHoles struct {
	bores brush.Bores
	posts [postsPerSide]uint64 // those that are holes for no other reason, laid out as Posts.holes
}

// Triangles returns the chunk's ground as ray casts meet it. Only round cutouts give it a rim.
func (p *Posts) Triangles() Triangles {
	if p.round == nil {
		return Triangles{Whole: p.AppendIndices(nil)}
	}
	g := trim.Grid{Cells: terrain.ChunkCells, Positions: make([]terrain.Vec, postCount), Absent: make([]bool, postCount)}
	copyPlane(g.Positions, postsPerSide, p.lifted)
	copyPlane(g.Absent, postsPerSide, p.takesTriangles)
	return trimGrid(&g, p.round.bores)
}

// takesTriangles reports whether a post is a hole that takes the whole of each triangle that touches it.
func (p *Posts) takesTriangles(i, j int) bool {
	return p.Hole(i, j) && (p.round == nil || p.round.posts[j]>>i&1 == 0)
}

// DistantTriangles returns a chunk's ground for drawing from afar. A hole among coarse posts is as wide as two of their
// cells, or is missed. Here it has the outline that it has on the finest level, to an eighth of a cell, and a cutout that
// is narrower than that is left out whole.
//
// heights has (cells + 1)² of the chunk's posts, evenly spaced and row by row, so cells must divide 63. It reports false
// when the posts' own holes are the ones to draw: with no cutout near, on the finest level, and under a cutout or a fill
// that has conditions.
func (s *Snapshot) DistantTriangles(c terrain.ChunkID, cells int, heights []float64) (Triangles, bool) {
	shape, stride := s.Shape(), terrain.ChunkCells/cells
	ratio := stride << (shape.MaxLevel() - int(c.Level))
	if ratio == 1 || !s.world.Brushes.HasCutouts() {
		return Triangles{}, false
	}
	ball := shape.ChunkBall(c)
	near := slices.DeleteFunc(s.brushesAt(ball, int(c.Level)), func(p *brush.Primitive) bool { return !p.CutsOrFills() })
	if len(near) == 0 {
		return Triangles{}, false
	}
	g := trim.Grid{Cells: cells, Positions: make([]terrain.Vec, len(heights)), Absent: make([]bool, len(heights))}
	e := s.sampler(pipeline.Query{})
	defer e.release()
	e.grid.Fill(shape, c)
	copyPlane(g.Positions, cells+1, func(i, j int) terrain.Vec { return e.grid.At(i*stride, j*stride) })
	copyPlane(g.Absent, cells+1, func(i, j int) bool { return !shape.PostExists(c, i*stride, j*stride) })
	var ok bool
	if g.Mask, ok = brush.HoleMask(near, shape, g.Positions, cells, ratio); !ok {
		return Triangles{}, false
	}
	for k, height := range heights {
		g.Positions[k] = shape.Lift(g.Positions[k], height)
	}
	return trimGrid(&g, brush.DistantBores(near, shape, ball, shape.Spacing(int(c.Level))*float64(stride))), true
}

// trimGrid cuts out some bores, and the grid's mask.
func trimGrid(g *trim.Grid, bores brush.Bores) Triangles {
	g.OpeningsIn = func(ball terrain.Ball) trim.Union {
		if within := bores.Within(ball); within != nil {
			return trim.Union{within}
		}
		return nil
	}
	mesh := g.Trim()
	t := Triangles{Whole: mesh.Whole, Rim: mesh.Pieces, Vertices: make([]RimVertex, len(mesh.Added))}
	for k, v := range mesh.Added {
		t.Vertices[k] = RimVertex{Position: v.Position, I: v.I, J: v.J}
		posts, weights := trim.Barycentric(v.I, v.J, g.Cells)
		t.Vertices[k].Posts, t.Vertices[k].Weights = [3]uint16{uint16(posts[0]), uint16(posts[1]), uint16(posts[2])}, weights
	}
	return t
}

// brushesAt lists, in order, the primitives that may have influence in a ball and show at a level.
func (s *Snapshot) brushesAt(ball terrain.Ball, level int) []*brush.Primitive {
	above := s.Shape().MaxLevel() - level
	return slices.DeleteFunc(s.world.Brushes.Near(nil, ball), func(p *brush.Primitive) bool { return !p.ShowsAt(above) })
}

// boresAt returns the round cutouts of a level that may pass over or under a ball of the smooth surface.
func (s *Snapshot) boresAt(ball terrain.Ball, level int) brush.Bores {
	if !s.world.Brushes.HasBores() {
		return nil
	}
	return brush.BoresOf(s.brushesAt(ball, level), s.Shape(), ball, s.Shape().Spacing(level))
}

// RoundCutoutNear reports false only when no round cutout passes over or under a ball of the smooth surface.
func (s *Snapshot) RoundCutoutNear(b terrain.Ball) bool {
	return s.boresAt(b, s.Shape().MaxLevel()) != nil
}

// isBored reports whether a round cutout of a level takes away a position.
func (s *Snapshot) isBored(position terrain.Vec, level int) bool {
	if !s.world.Brushes.HasBores() {
		return false
	}
	point, _ := s.Shape().Drop(position)
	return s.boresAt(terrain.Ball{Center: point}, level).Holds(position)
}

func (p *Posts) isBored(position terrain.Vec, _ int) bool {
	return p.round != nil && p.round.bores.Holds(position)
}

// addBores makes holes of the posts that lie within round cutouts. The other holes must be packed already.
func (p *Posts) addBores(bores brush.Bores) {
	if len(bores) == 0 {
		return
	}
	p.round = &roundHoles{bores: bores}
	for j := range postsPerSide {
		first, last := p.lifted(0, j), p.lifted(terrain.ChunkCells, j)
		row := terrain.Ball{Center: first.Add(last).Scale(0.5), Radius: last.Sub(first).Len() + metres(p.high) - metres(p.low)}
		near := bores.Within(row)
		for i := 0; i < postsPerSide && near != nil; i++ {
			if !p.Hole(i, j) && near.Holds(p.lifted(i, j)) {
				if p.holes == nil {
					p.holes = make([]uint64, postsPerSide)
				}
				p.holes[j] |= 1 << i
				p.round.posts[j] |= 1 << i
			}
		}
	}
}

// addRim appends the vertices and triangles of a rim to a mesh that has its posts.
func (m *Mesh) addRim(t Triangles) {
	m.Indices = slices.Concat(t.Whole, t.Rim)
	for k := range t.Vertices {
		v := &t.Vertices[k]
		var color [4]uint8
		for channel := range color {
			sum := 0.5
			for corner, post := range v.Posts {
				sum += float64(v.Weights[corner] * float64(m.Colors[post][channel]))
			}
			color[channel] = uint8(exact.Clamp(sum, 0, 255))
		}
		m.Positions = append(m.Positions, vector.ToFloat32(v.Position.Sub(m.Origin)))
		m.Normals = append(m.Normals, vector.ToFloat32(vector.FromFloat32(v.mixVectors(m.Normals)).Unit()))
		m.Colors = append(m.Colors, color)
	}
}
