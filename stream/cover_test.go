package stream

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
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

func TestPackedWeightsInterpolateAsPairsDo(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	// randomGrid draws each post from some materials, which change from row to row.
	randomGrid := func(cells, materials int) *grid {
		g := &grid{cells: cells, cover: make([]ground.Cover, (cells+1)*(cells+1))}
		for k := range g.cover {
			weights := [][]uint8{{255}, {200, 55}, {120, 90, 45}, {100, 80, 50, 25}}[rng.IntN(4)]
			for n, material := range rng.Perm(materials)[:len(weights)] {
				g.cover[k][n] = ground.MaterialWeight{Material: uint16(25 * (material + k/(cells+1)/3)), Weight: weights[n]}
			}
		}
		return g
	}
	for _, test := range [][3]int{{63, 63, 4}, {63, 63, 7}, {63, 21, 4}, {9, 3, 4}, {63, 63, 9}} {
		g, parent, chunk := randomGrid(test[0], test[2]), randomGrid(test[1], test[2]), terrain.ChunkID{X: 1, Y: rng.Uint32N(2)}
		got := make([]PostCover, len(g.cover))
		fillCover(got, tileData{subset: g}, g.cells+1)
		want := slices.Clone(got)
		computeCoarseCover(got, tileData{subset: parent}, g, parent, chunk)
		columns, rows := parentCoordinates(g, parent, chunk.X), parentCoordinates(g, parent, chunk.Y)
		for k := range want {
			column, row, width := columns[k%(g.cells+1)], rows[k/(g.cells+1)], parent.cells+1
			c, x, y := parent.cover[row.cell*width+column.cell:], column.fraction, row.fraction
			want[k].setCoarse([4]*ground.Cover{&c[0], &c[1], &c[width], &c[width+1]}, [4]float32{(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y})
			kept := 0.0 // the share of the parent's weight that has room: rounding grows as that is scaled up
			for n, corner := range [4]ground.Cover{c[0], c[1], c[width], c[width+1]} {
				for _, pair := range corner {
					if slices.Contains(want[k].Materials[:], pair.Material) {
						kept += float64([4]float32{(1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y}[n]) * float64(pair.Weight) / 255
					}
				}
			}
			// The post's own materials keep their places. The parent's others may come in any order, and either of a tie.
			own := g.cover[k].Pairs()
			slices.Sort(got[k].Coarse[own:])
			slices.Sort(want[k].Coarse[own:])
			for n, material := range want[k].Materials {
				if n < own && got[k].Materials[n] != material || math.Abs(float64(got[k].Coarse[n])-float64(want[k].Coarse[n]))*kept > 4 {
					t.Fatalf("%v: post %d has %v, want %v", test, k, got[k], want[k])
				}
			}
		}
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
