package shapes

import (
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/terrain"
)

// PostsWithApron counts the posts along a chunk's side, with an apron of one post at each end.
const PostsWithApron = terrain.ChunkPosts + 2

// ChunkPlane holds a number for each post of a chunk and its apron, row by row: post (i, j) is element (j + 1)·66 + i + 1.
type ChunkPlane [PostsWithApron * PostsWithApron]float64

// Row returns the 66 elements of row j, which is in −1..64.
func (p *ChunkPlane) Row(j int) []float64 { return p[(j+1)*PostsWithApron:][:PostsWithApron] }

// SquareSide is that of a square of kernel.Block posts.
const SquareSide = 8

// CopySquare copies, row by row, the square whose first post is (i, j).
func (p *ChunkPlane) CopySquare(dst *[kernel.Block]float64, i, j int) {
	square := (*[(SquareSide-1)*PostsWithApron + SquareSide]float64)(p[(j+1)*PostsWithApron+i+1:])
	for row := range SquareSide {
		part := [SquareSide]float64(square[row*PostsWithApron:])
		*(*[SquareSide]float64)(dst[row*SquareSide:]) = part
	}
}

// ChunkPoints holds the points of the posts of a chunk and its apron.
type ChunkPoints struct{ X, Y, Z ChunkPlane }

// At returns the point of post (i, j), for i and j in −1..64.
func (p *ChunkPoints) At(i, j int) terrain.Vec {
	return terrain.Vec{X: p.X.Row(j)[i+1], Y: p.Y.Row(j)[i+1], Z: p.Z.Row(j)[i+1]}
}

// Fill sets the points to every PostPoint of a chunk, with the same bits.
func (p *ChunkPoints) Fill(s *terrain.Shape, c terrain.ChunkID) { Of(s).fillChunk(p, c) }

// fillRow fills row j one post at a time.
func (p *ChunkPoints) fillRow(s *terrain.Shape, c terrain.ChunkID, j int) {
	x, y, z := p.X.Row(j), p.Y.Row(j), p.Z.Row(j)
	for k := range x {
		point := s.PostPoint(c, k-1, j)
		x[k], y[k], z[k] = point.X, point.Y, point.Z
	}
}

// Lift replaces each point with the position that the shape's Lift gives for it.
func (p *ChunkPoints) Lift(s *terrain.Shape, heights *ChunkPlane) {
	x, y, offsetY := Vertical(s)
	kernel.Lift(len(heights), p.X[:], p.Y[:], p.Z[:], heights[:], x, y, offsetY)
}

// CubeCorner reports whether a post is at a corner that three faces share, where it has three neighbours and not four.
func CubeCorner(s *terrain.Shape, c terrain.ChunkID, i, j int) bool {
	x, y, n := onSquareFace(s, c, i, j)
	return (x == 0 || x == n) && (y == 0 || y == n) && Of(s).Faces() > 1
}

// onSquareFace returns the integer coordinates of a post on a square face, and the number of cells across the face.
func onSquareFace(s *terrain.Shape, c terrain.ChunkID, i, j int) (x, y, n int64) {
	const cells = terrain.ChunkCells
	roots, _ := s.RootGrid()
	return int64(c.X)*cells + int64(i), int64(c.Y)*cells + int64(j), int64(roots) * cells << c.Level
}
