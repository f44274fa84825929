package ground

import (
	"sync"

	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// keptPosts is a chunk's posts as Snapshot.readPosts gives them, in the order of slot.
type keptPosts struct {
	chunk   terrain.ChunkID
	points  [postCount]terrain.Vec
	samples [postCount + apronPosts]Sample
}

var keptPostsPool = sync.Pool{New: func() any { return new(keptPosts) }}

// keepPosts evaluates a chunk. The caller returns the result to its pool.
func (s *Snapshot) keepPosts(c terrain.ChunkID) *keptPosts {
	e, kept, shape := s.runChunk(c, batch.All), keptPostsPool.Get().(*keptPosts), s.Shape()
	defer e.release()
	e.readSamples(s, func(k int) *Sample { return &kept.samples[k] })
	kept.chunk = c
	for k := range kept.points {
		kept.points[k] = e.Point(k)
	}
	for k := 0; shapes.Of(shape).Overhangs() && k < postCount; k++ {
		if i, j := k%postsPerSide, k/postsPerSide; !shape.PostExists(c, i, j) {
			kept.samples[slot(i, j)].Hole = true
		}
	}
	return kept
}

// read reports false unless all the posts, which are of the chunk's level and face, are its own.
func (p *keptPosts) read(posts []facePost, points []terrain.Vec, samples []Sample) bool {
	for k, post := range posts {
		i, j := post.x-int64(p.chunk.X)*terrain.ChunkCells, post.y-int64(p.chunk.Y)*terrain.ChunkCells
		if min(i, j) < 0 || max(i, j) > terrain.ChunkCells {
			return false
		}
		at := slot(int(i), int(j))
		points[k], samples[k] = p.points[at], p.samples[at]
	}
	return true
}
