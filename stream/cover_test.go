package stream

import (
	"math"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

func rockyHills() *terrain.Planet {
	settings := hills(terrain.Sphere)
	settings.Biomes[0].Material.RockSlope, settings.Biomes[0].Material.SnowLine = 15, new(10.0)
	return settings
}

func weightOf(materials [4]uint16, weights [4]uint8, material uint16) (sum int) {
	for k := range materials {
		if materials[k] == material {
			sum += int(weights[k])
		}
	}
	return sum
}

func TestMaterialsGeomorphFromTheParents(t *testing.T) {
	s := compile(t, rockyHills()).Snapshot()
	parent, chunk := terrain.ChunkID{}, terrain.ChunkID{Level: 1}
	coarse, _ := buildMesh(s, parent, newLazyTileData(s, parent, 63), nil, false)
	fine, _ := buildMesh(s, chunk, newLazyTileData(s, chunk, 63), newLazyTileData(s, parent, 63), false)
	changed := 0
	for k := range 32 * 32 {
		i, j := k%32, k/32
		from, to := coarse.Cover[j*64+i], fine.Cover[2*j*64+2*i]
		for _, material := range from.Materials {
			if weightOf(to.Materials, to.Coarse, material) != weightOf(from.Materials, from.Weights, material) {
				t.Fatalf("the parent's post %d,%d has %v, and the child's %v", i, j, from, to)
			}
		}
		if to.Coarse != to.Weights {
			changed++
		}
	}
	if changed < 50 {
		t.Errorf("only %d posts differ between the levels", changed)
	}
}

func TestEveryVertexKnowsItsPlaceAmongThePosts(t *testing.T) {
	hole := stamp(1, terrain.Place{}, 60, 0)
	hole.Operation = brushes.Cutout
	p := compile(t, hills(terrain.Sphere), hole)
	r, shape, rims := newHarness(t, Config{}, p), p.Snapshot().Shape(), 0
	for _, d := range r.settle(viewFrom(p, terrain.Place{}, 200, 0, -90)).Chunks {
		m := r.meshes[d.Buffer]
		rims += len(m.rimPoints)
		for k := range m.Vertices {
			at := m.GridPoint(k)
			post := &m.Vertices[int(at[1]+0.5)*(m.Cells+1)+int(at[0]+0.5)]
			a, _ := shape.Drop(d.Origin.Add(vector.FromFloat32(m.Vertices[k].Position)))
			b, _ := shape.Drop(d.Origin.Add(vector.FromFloat32(post.Position)))
			cells := math.Hypot(float64(at[0])-math.Round(float64(at[0])), float64(at[1])-math.Round(float64(at[1])))
			if spacing := shape.Spacing(int(d.Chunk.Level)) * 63 / float64(m.Cells); math.Abs(a.Sub(b).Len()/spacing-cells) > 0.2 {
				t.Fatalf("vertex %d is said to be at %v, but is %.2f cells from the nearest post", k, at, a.Sub(b).Len()/spacing)
			}
		}
	}
	if rims == 0 {
		t.Error("no vertex is on a rim")
	}
}

func TestStaleMeshesKeepTheirMaterialsWhenOneIsAdded(t *testing.T) {
	p := compile(t, rockyHills())
	r, v := newHarness(t, Config{}, p), viewFrom(p, terrain.Place{}, 50, 0, -30)
	names := func(f *PlanetFrame) map[string]int {
		found := map[string]int{}
		for _, d := range f.Chunks {
			for _, post := range r.meshes[d.Buffer].Cover {
				found[f.Palette[post.Materials[0]].Name]++
			}
		}
		return found
	}
	before, built := names(r.settle(v)), r.residency.built
	recompile(t, p, func(s *terrain.Planet) { s.Materials = []terrain.GroundMaterial{terrain.NewGroundMaterial()} })
	stale := names(&r.tick(v, 0.016).Planets[0])
	rebuilt := names(r.settle(v))
	for name, posts := range before {
		if stale[name] != posts || rebuilt[name] != posts {
			t.Errorf("%s was on %d posts, then on %d, and after %d more builds on %d", name, posts, stale[name], r.residency.built-built, rebuilt[name])
		}
	}
	if len(before) < 3 {
		t.Errorf("the view has only %v", before)
	}
}
