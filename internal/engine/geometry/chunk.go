package geometry

import (
	"example.com/planetview/internal/base/facegrid"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/terrain"
)

const ringedPosts = terrain.ChunkPosts + 2

// ChunkPlane holds a number for each of a chunk's posts and of one more ring round them, row by row: post (i, j) is
// element (j + 1)·66 + i + 1.
type ChunkPlane [ringedPosts * ringedPosts]float64

// Row returns the 66 elements of row j, which is in −1..64.
func (p *ChunkPlane) Row(j int) []float64 { return p[(j+1)*ringedPosts:][:ringedPosts] }

// ChunkPoints holds the points of a chunk's posts and of one more ring round them.
type ChunkPoints struct{ X, Y, Z ChunkPlane }

// At returns the point of post (i, j), for i and j in −1..64.
func (p *ChunkPoints) At(i, j int) terrain.Vec {
	return terrain.Vec{X: p.X.Row(j)[i+1], Y: p.Y.Row(j)[i+1], Z: p.Z.Row(j)[i+1]}
}

func (p *ChunkPoints) set(i, j int, point terrain.Vec) {
	p.X.Row(j)[i+1], p.Y.Row(j)[i+1], p.Z.Row(j)[i+1] = point.X, point.Y, point.Z
}

// Fill sets the points to every PostPoint of a chunk.
func (p *ChunkPoints) Fill(s *terrain.Shape, c terrain.ChunkID) {
	switch s.Kind() {
	case terrain.Sphere:
		p.fillSphere(s, c)
	case terrain.Ring:
		p.fillRing(s, c)
	default:
		for j := -1; j <= terrain.ChunkPosts; j++ {
			p.fillRow(s, c, j)
		}
	}
}

func (p *ChunkPoints) fillRow(s *terrain.Shape, c terrain.ChunkID, j int) {
	for i := -1; i <= terrain.ChunkPosts; i++ {
		p.set(i, j, s.PostPoint(c, i, j))
	}
}

// fillRing copies the first row along the axis.
func (p *ChunkPoints) fillRing(s *terrain.Shape, c terrain.ChunkID) {
	p.fillRow(s, c, -1)
	for j := range terrain.ChunkPosts + 1 {
		copy(p.X.Row(j), p.X.Row(-1))
		copy(p.Z.Row(j), p.Z.Row(-1))
		row, y := p.Y.Row(j), s.PostPoint(c, 0, j).Y
		for i := range row {
			row[i] = y
		}
	}
}

// fillSphere warps each row and column once, and projects the points together.
func (p *ChunkPoints) fillSphere(s *terrain.Shape, c terrain.ChunkID) {
	x, y, n := onCube(s, c, -1, -1)
	face := &facegrid.Cube[c.Face]
	var u, normalU, out [ringedPosts]float64
	for i := range u {
		u[i], normalU[i] = facegrid.WarpPost(x+int64(i), n)
		u[i], out[i] = face.U.Signed(u[i]), face.N.Signed(normalU[i])
	}
	planes := [3]*ChunkPlane{&p.X, &p.Y, &p.Z}
	for j := -1; j <= terrain.ChunkPosts; j++ {
		v, normal := facegrid.WarpPost(y+int64(j+1), n)
		copy(planes[face.U.Index].Row(j), u[:])
		row := planes[face.V.Index].Row(j)
		for i := range row {
			row[i] = face.V.Signed(v)
		}
		row = planes[face.N.Index].Row(j)
		copy(row, out[:])
		for i := 0; normal < 1 && i < len(row); i++ {
			row[i] = face.N.Signed(min(normalU[i], normal))
		}
	}
	kernel.Project(len(p.X), p.X[:], p.Y[:], p.Z[:], s.Radius())
}

// Lift replaces each point with the position that the shape's Lift gives for it.
func (p *ChunkPoints) Lift(s *terrain.Shape, heights *ChunkPlane) {
	x, y, offsetY := Vertical(s)
	kernel.Lift(len(heights), p.X[:], p.Y[:], p.Z[:], heights[:], x, y, offsetY)
}

// CubeCorner reports whether a post is one of the eight at which only three chunks meet.
func CubeCorner(s *terrain.Shape, c terrain.ChunkID, i, j int) bool {
	x, y, n := onCube(s, c, i, j)
	return s.Kind() == terrain.Sphere && (x == 0 || x == n) && (y == 0 || y == n)
}

// onCube returns the whole-number coordinates of a sphere's post on its face, and the cells across that face.
func onCube(s *terrain.Shape, c terrain.ChunkID, i, j int) (x, y, n int64) {
	const cells = terrain.ChunkCells
	roots, _ := s.RootGrid()
	return int64(c.X)*cells + int64(i), int64(c.Y)*cells + int64(j), int64(roots) * cells << c.Level
}
