package shapes

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/terrain"
)

// PostNeighbours returns the four posts of a level that lie beside the one nearest a point: along the grid's rows,
// ahead and behind, and then along its columns. They are moved as far as the point lies from that post, so a post gets its
// neighbours' own bits. It reports false on the edge of a face and near a rim, where the grid bends.
func PostNeighbours(s *terrain.Shape, point terrain.Vec, level int) (around [4]terrain.Vec, ok bool) {
	c, u, v := s.Locate(point, level)
	i, j := int(math.Round(u)), int(math.Round(v))
	if !innerPosts(s, c).has(i, j) {
		return around, false
	}
	post := s.PostPoint(c, i, j)
	for k, step := range PostSteps {
		next := s.PostPoint(c, i+step[0], j+step[1])
		if nearRim(s, post, next) {
			return around, false
		}
		around[k] = next.Add(point.Sub(post))
	}
	return around, true
}

// nearRim reports whether the world ends within three steps from one post toward the next.
func nearRim(s *terrain.Shape, post, next terrain.Vec) bool {
	return !s.Contains(post.Add(next.Sub(post).Scale(3)))
}

// postRange is the posts of a chunk from a first to a last along each side.
type postRange struct{ firstI, lastI, firstJ, lastJ int }

func (r postRange) has(i, j int) bool {
	return r.firstI <= i && i <= r.lastI && r.firstJ <= j && j <= r.lastJ
}

// innerPosts returns those that do not lie on the edge of a face.
func innerPosts(s *terrain.Shape, c terrain.ChunkID) postRange {
	lastX, lastY := lastChunk(s, c)
	inset := func(onEdge bool) int { return int(kernel.Flag(onEdge)) }
	return postRange{inset(c.X == 0), terrain.ChunkCells - inset(c.X == lastX), inset(c.Y == 0), terrain.ChunkCells - inset(c.Y == lastY)}
}

// WithoutNeighbours visits the posts of a chunk, whose points these are, that have no PostNeighbours.
func (p *ChunkPoints) WithoutNeighbours(s *terrain.Shape, c terrain.ChunkID, visit func(i, j int)) {
	inner, rim := innerPosts(s, c), Of(s).HasRim() && !clearOfRim(s, c)
	if !rim && inner == (postRange{0, terrain.ChunkCells, 0, terrain.ChunkCells}) {
		return
	}
	for j := range terrain.ChunkPosts {
		for i := range terrain.ChunkPosts {
			if !inner.has(i, j) || rim && slices.ContainsFunc(PostSteps[:], func(step [2]int) bool {
				return nearRim(s, p.At(i, j), p.At(i+step[0], j+step[1]))
			}) {
				visit(i, j)
			}
		}
	}
}

// PostSteps holds the changes of i and j that lead to the PostNeighbours.
var PostSteps = [4][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}

// IsInnerChunk reports true only for a chunk whose posts all have PostNeighbours, its apron's included.
func IsInnerChunk(s *terrain.Shape, c terrain.ChunkID) bool {
	if lastX, lastY := lastChunk(s, c); c.X == 0 || c.Y == 0 || c.X == lastX || c.Y == lastY {
		return false
	}
	return clearOfRim(s, c)
}

// clearOfRim reports true only for a chunk that lies well within the world.
func clearOfRim(s *terrain.Shape, c terrain.ChunkID) bool {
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
