package shapes_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

func TestAChunksPointsAndPositionsAreThoseOfItsPosts(t *testing.T) {
	for _, name := range testworld.Shapes {
		p := testworld.Varied(name)
		s, heights := terrain.NewShape(p), new(shapes.ChunkPlane)
		for k := range heights {
			heights[k] = float64(k%97) - 40
		}
		for _, at := range testworld.Landmarks(p) {
			c, _, _ := s.Locate(s.Point(at), 1)
			var points shapes.ChunkPoints
			points.Fill(s, c)
			positions := points
			positions.Lift(s, heights)
			for j := -1; j <= terrain.ChunkPosts; j++ {
				for i := -1; i <= terrain.ChunkPosts; i++ {
					point := s.PostPoint(c, i, j)
					if points.At(i, j) != point || positions.At(i, j) != s.Lift(point, heights.Row(j)[i+1]) {
						t.Fatalf("%s: post %d, %d of chunk %v has two places", name, i, j, c)
					}
				}
			}
		}
	}
}

func TestAChunkTouchesTheBallsNearItsPostsAndNoneFarFromThem(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, name := range testworld.Shapes {
		p := testworld.Varied(name)
		s := terrain.NewShape(p)
		for k, at := range testworld.Landmarks(p) {
			c, _, _ := s.Locate(s.Point(at), k%3)
			var points shapes.ChunkPoints
			points.Fill(s, c)
			spacing, whole := s.Spacing(int(c.Level)), s.ChunkBall(c)
			for range 50 {
				frame := s.FrameAt(whole.Center)
				ball := terrain.Ball{Center: frame.At(whole.Radius*(3*rng.Float64()-1.5), whole.Radius*(3*rng.Float64()-1.5)), Radius: 10 * spacing * rng.Float64()}
				gap := math.Inf(1)
				for post := range terrain.ChunkPosts * terrain.ChunkPosts {
					gap = min(gap, points.At(post%terrain.ChunkPosts, post/terrain.ChunkPosts).Sub(ball.Center).Len()-ball.Radius)
				}
				if touches := shapes.ChunkTouches(s, c, spacing, []terrain.Ball{ball}); gap <= spacing && !touches || gap > 9*spacing && touches {
					t.Fatalf("%s: a ball %.1f posts from chunk %v touches it: %v", name, gap/spacing, c, touches)
				}
			}
		}
	}
}
