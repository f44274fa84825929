package ground_test

import (
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

func TestAMeshHas7938UpwardTrianglesLessThoseAtHoles(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		s := world(t, testworld.Varied(shape))
		posts := s.Posts(chunkAt(s, terrain.Place{}, 1))
		m, up := posts.Mesh(), s.Shape().Up(s.Shape().Point(terrain.Place{}))
		if len(m.Indices) != 3*7938 {
			t.Fatalf("%d triangles", len(m.Indices)/3)
		}
		for k := 0; k < len(m.Indices); k += 3 {
			a, b, c := vector.FromFloat32(m.Positions[m.Indices[k]]), vector.FromFloat32(m.Positions[m.Indices[k+1]]), vector.FromFloat32(m.Positions[m.Indices[k+2]])
			if b.Sub(a).Cross(c.Sub(a)).Dot(up) <= 0 {
				t.Fatalf("triangle %d faces down", k/3)
			}
		}
		at := func(i, j int) terrain.Vec {
			return s.Shape().Lift(s.Shape().PostPoint(posts.Chunk(), i, j), posts.Height(i, j))
		}
		eachPost(func(i, j int) {
			normal := at(i+1, j).Sub(at(i-1, j)).Cross(at(i, j+1).Sub(at(i, j-1))).Unit()
			k := j*terrain.ChunkPosts + i
			if vector.FromFloat32(m.Normals[k]).Sub(normal).Len() > 1e-6 || vector.FromFloat32(m.Positions[k]).Add(m.Origin).Sub(at(i, j)).Len() > 1e-4 {
				t.Fatalf("vertex %d, %d is at %v with normal %v, want %v and %v", i, j, m.Positions[k], m.Normals[k], at(i, j), normal)
			}
		})
	})
	if n := len(decorated(t, func(b *brushes.Brush) { b.Operation = brushes.Cutout }).Mesh().Indices) / 3; n != 7938-6 {
		t.Errorf("one hole leaves %d triangles, want six fewer", n)
	}
}

// Every border post is met from two chunks, and every corner from three or four. The same point must have
// the same bits.
func TestNeighboursAgreeOnAllCubeEdgesCornersAndSeams(t *testing.T) {
	eachShape(t, func(t *testing.T, shape string) {
		settings := testworld.Varied(shape)
		settings.TileSize, settings.MaxLevel = 9000, new(1)
		rng := testworld.NewRand(3, settings)
		const corner = 35.264389682754654
		eroded := testworld.Stamp(terrain.Place{corner, 45}, func(b *brushes.Brush) { b.Operation, b.Radius = brushes.Hydraulic, 1500 })
		s := world(t, settings, append(roll(100, rng.Brush), eroded)...)
		type vertex struct {
			post
			drawnNormal [3]float32
		}
		seen, meetings := map[terrain.Vec]vertex{}, map[terrain.Vec]int{}
		for _, root := range s.Shape().Roots() {
			for _, c := range root.Children() {
				posts := s.Posts(c)
				normals := posts.Mesh().Normals
				eachPost(func(i, j int) {
					if i%terrain.ChunkCells != 0 && j%terrain.ChunkCells != 0 || !s.Shape().PostExists(c, i, j) {
						return
					}
					point, now := s.Shape().PostPoint(c, i, j), vertex{postAt(posts, i, j), normals[j*terrain.ChunkPosts+i]}
					if meetings[point]++; meetings[point] > 1 && seen[point] != now {
						t.Fatalf("chunk %v, post %d, %d is %+v, and in a neighbour %+v", c, i, j, now, seen[point])
					}
					seen[point] = now
				})
			}
		}
		counts := map[int]int{}
		for _, n := range meetings {
			counts[n]++
		}
		if shape == "sphere" && (counts[1] != 0 || counts[3] != 8 || counts[2] != 48*62) {
			t.Errorf("border posts by the number of chunks that meet there: %v", counts)
		}
	})
}
