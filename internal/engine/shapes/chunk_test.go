package shapes_test

import (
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
