package terrain

import (
	"math"

	"example.com/planetview/internal/base/exact"
)

// A chunk is a square of posts, which are the samples of the grid. Its edge posts are repeated in its neighbours.
const (
	ChunkPosts = 64
	ChunkCells = ChunkPosts - 1
)

const (
	levelLimit    = 20
	finestSpacing = 2.0 // metres between posts at the default max_level, at most
	maxRoots      = 6144
)

// ChunkID names a chunk. Roots are level 0, and X and Y count chunks of that level across the face.
type ChunkID struct {
	Face, Level uint8
	X, Y        uint32
}

// Parent returns the chunk that c is a quarter of. A root is its own parent.
func (c ChunkID) Parent() ChunkID {
	if c.Level == 0 {
		return c
	}
	return ChunkID{c.Face, c.Level - 1, c.X / 2, c.Y / 2}
}

// Children returns the four quarters of c, X varying first.
func (c ChunkID) Children() (children [4]ChunkID) {
	for k := range uint32(4) {
		children[k] = ChunkID{c.Face, c.Level + 1, 2*c.X + k&1, 2*c.Y + k>>1}
	}
	return children
}

// post returns the integer coordinates of a post across its face.
func (c ChunkID) post(i, j int) (x, y int64) {
	return int64(c.X)*ChunkCells + int64(i), int64(c.Y)*ChunkCells + int64(j)
}

// cellsAcross returns how many cells of c's level span so many root chunks.
func (c ChunkID) cellsAcross(roots int) int64 { return int64(roots) * ChunkCells << c.Level }

// MaxLevel returns the finest level.
func (s *Shape) MaxLevel() int { return s.params.maxLevel }

// Roots lists the chunks of level 0. The list is shared: do not change it.
func (s *Shape) Roots() []ChunkID { return s.roots }

// RootGrid returns how many root chunks span one face. A disc leaves out those that lie wholly past its rim.
func (s *Shape) RootGrid() (columns, rows int) { return s.params.columns, s.params.rows }

// Spacing returns the nominal distance between neighbouring posts at a level.
func (s *Shape) Spacing(level int) float64 {
	return math.Ldexp(s.surface.rootWidth()/ChunkCells, -level)
}

// PostPoint returns the point of post (i, j), for i and j in −1..64. Seen from above, j runs a quarter turn
// anticlockwise from i. Chunks that share a post give the same bits for it, whatever their faces and levels.
func (s *Shape) PostPoint(c ChunkID, i, j int) Vec { return s.surface.postPoint(c, i, j) }

// PostExists reports false for the posts of a disc's square grid that lie so far past the rim that no triangle on the
// disc needs them. Those nearer are clamped onto the rim.
func (s *Shape) PostExists(c ChunkID, i, j int) bool { return s.surface.postExists(c, i, j) }

// ChunkBall returns a ball that holds the points of a chunk, its apron (the posts at −1 and 64) included.
func (s *Shape) ChunkBall(c ChunkID) Ball {
	b := Ball{Center: s.PostPoint(c, ChunkPosts/2, ChunkPosts/2)}
	for _, i := range [2]int{0, ChunkCells} {
		for _, j := range [2]int{0, ChunkCells} {
			b.Radius = max(b.Radius, s.PostPoint(c, i, j).Sub(b.Center).Len())
		}
	}
	b.Radius += float64(2 * s.Spacing(int(c.Level)))
	return b
}

// Locate returns the chunk of a level that holds a point, and where among its posts the point lies, in 0..63.
// A point off the world gives the nearest place on the grid.
func (s *Shape) Locate(point Vec, level int) (c ChunkID, i, j float64) {
	face, u, v := s.surface.locate(point)
	split := func(t float64, roots int) (uint32, float64) {
		chunks := float64(int64(roots) << level)
		t = float64(exact.Clamp(t, 0, 1) * chunks)
		whole := min(math.Floor(t), chunks-1)
		return uint32(whole), (t - whole) * ChunkCells
	}
	c = ChunkID{Face: face, Level: uint8(level)}
	c.X, i = split(u, s.params.columns)
	c.Y, j = split(v, s.params.rows)
	return c, i, j
}

// gridOfRoots lists every chunk of a grid on each face.
func gridOfRoots(faces, columns, rows int) []ChunkID {
	roots := make([]ChunkID, 0, faces*columns*rows)
	for face := range faces {
		for y := range rows {
			for x := range columns {
				roots = append(roots, ChunkID{Face: uint8(face), X: uint32(x), Y: uint32(y)})
			}
		}
	}
	return roots
}
