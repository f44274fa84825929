package stream

import (
	"math"
	"testing"

	"example.com/planetview/terrain"
)

func TestMidpointsAreWhereTheParentsTrianglesPutThem(t *testing.T) {
	s := compile(t, hills(terrain.Sphere)).Snapshot()
	parent := newLazyTileData(s, terrain.ChunkID{}, terrain.ChunkCells)().geometry(newGrid(terrain.ChunkCells))
	for quarter := range uint32(4) {
		chunk := terrain.ChunkID{Level: 1, X: quarter & 1, Y: quarter >> 1}
		g := newLazyTileData(s, chunk, terrain.ChunkCells)().unpack(newGrid(terrain.ChunkCells))
		var got, want morphOffsets
		fast, slow := make([]Vertex, len(got)), make([]Vertex, len(got))
		fillVertices(fast, g)
		fillVertices(slow, g)
		longest, wantLongest := offsetsToMidpoints(&got, fast, g, parent, chunk), offsetsToTriangles(&want, slow, g, parent, chunk)
		if math.Abs(float64(longest/wantLongest)-1) > 0.01 {
			t.Errorf("the longest offset squared is %g, want %g", longest, wantLongest)
		}
		for k := range got {
			for c := range 4 {
				if math.Abs(float64(got[k][c]-want[k][c])) > 1e-3 || math.Abs(float64(fast[k].Coarse[c])-float64(slow[k].Coarse[c])) > 1 {
					t.Fatalf("post %d of %v has %v and %v, want %v and %v", k, chunk, got[k], fast[k].Coarse, want[k], slow[k].Coarse)
				}
			}
		}
	}
}
