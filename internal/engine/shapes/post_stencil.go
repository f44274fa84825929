package shapes

import (
	"math"

	"example.com/planetview/terrain"
)

// PostNeighbours returns the four posts of the finest level that lie beside the one nearest a point: along the grid's rows,
// ahead and behind, and then along its columns. They are moved as far as the point lies from that post, so a post gets its
// neighbours' own bits. It reports false on the edge of a face and near a rim, where the grid bends.
func PostNeighbours(s *terrain.Shape, point terrain.Vec) (around [4]terrain.Vec, ok bool) {
	c, u, v := s.Locate(point, s.MaxLevel())
	i, j := int(math.Round(u)), int(math.Round(v))
	lastX, lastY := lastChunk(s, c)
	if c.X == 0 && i == 0 || c.Y == 0 && j == 0 || c.X == lastX && i == terrain.ChunkCells || c.Y == lastY && j == terrain.ChunkCells {
		return around, false
	}
	post := s.PostPoint(c, i, j)
	for k, step := range PostSteps {
		next := s.PostPoint(c, i+step[0], j+step[1])
		if !s.Contains(post.Add(next.Sub(post).Scale(3))) {
			return around, false
		}
		around[k] = next.Add(point.Sub(post))
	}
	return around, true
}

// PostSteps holds the changes of i and j that lead to the PostNeighbours.
var PostSteps = [4][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}

// IsInnerChunk reports true only for a chunk of the finest level whose posts all have PostNeighbours, its apron's included.
func IsInnerChunk(s *terrain.Shape, c terrain.ChunkID) bool {
	if lastX, lastY := lastChunk(s, c); int(c.Level) != s.MaxLevel() || c.X == 0 || c.Y == 0 || c.X == lastX || c.Y == lastY {
		return false
	}
	middle := s.PostPoint(c, terrain.ChunkPosts/2, terrain.ChunkPosts/2)
	for k := range 4 {
		corner := s.PostPoint(c, k%2*terrain.ChunkCells, k/2*terrain.ChunkCells)
		if !s.Contains(middle.Add(corner.Sub(middle).Scale(1.5))) {
			return false
		}
	}
	return true
}

// lastChunk returns the highest X and Y on a chunk's level.
func lastChunk(s *terrain.Shape, c terrain.ChunkID) (x, y uint32) {
	columns, rows := s.RootGrid()
	return uint32(columns)<<c.Level - 1, uint32(rows)<<c.Level - 1
}
