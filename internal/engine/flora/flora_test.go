package flora

import (
	"math"
	"slices"
	"testing"

	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/format/mipmap"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

func heights(m *terrain.Model) (low, high float64) {
	for _, p := range m.Positions {
		low, high = min(low, float64(p[1])), max(high, float64(p[1]))
	}
	return low, high
}

func builtInRule(name string) *terrain.Foliage {
	return &terrain.Foliage{Mesh: setting.Builtin + name, Scale: [2]float64{1, 1}}
}

func TestMeshesAreWellFormed(t *testing.T) {
	for _, name := range Names() {
		for form := range MaxForms {
			rule := builtInRule(name)
			near := Form(rule, form, Near)
			_, nearTop := heights(near)
			for lod, most := range []int{2000, 800, 300} {
				m := Form(rule, form, LOD(lod))
				n := len(m.Positions)
				if len(m.Normals) != n || len(m.Colors) != n || len(m.Tints) != n || len(m.TexCoords[0]) != n || int(slices.Max(m.Indices)) >= n {
					t.Fatalf("%s: its planes and indices disagree", name)
				}
				for _, n := range m.Normals {
					if !(math.Abs(vector.FromFloat32(n).Len()-1) < 1e-5) {
						t.Fatalf("%s: normal %v", name, n)
					}
				}
				if low, top := heights(m); low >= 0 || math.Abs(top/nearTop-1) > 0.3 && name != "log" || len(m.Indices) > 3*most {
					t.Errorf("%s %d at level %d: %d triangles from %g to %g m, and the nearest is %g m tall", name, form, lod, len(m.Indices)/3, low, top, nearTop)
				}
			}
			if form > 0 && slices.Equal(near.Positions, Model(rule, Near).Positions) {
				t.Errorf("%s: form %d is the first again", name, form)
			}
		}
	}
}

func TestReleasedMeshesKeepTheirHeights(t *testing.T) {
	for name, want := range map[string]float64{"conifer": 12, "broadleaf": 10, "palm": 10, "cactus": 4.5, "bush": 1.35, "rock": 0.95, "grass": 0.55} {
		if _, top := heights(Model(builtInRule(name), Near)); math.Abs(top/want-1) > 0.2 {
			t.Errorf("%s is %g m tall, and was %g", name, top, want)
		}
	}
}

func TestSolidsFaceOutwardAndLeavesAreCutOut(t *testing.T) {
	for _, name := range Names() {
		m := Model(builtInRule(name), Near)
		for _, part := range m.Parts {
			if coverage := mipmap.Coverage(part.Material.BaseColorMap.Texture, 0.5); part.Material.DoubleSided != (coverage < 0.7) || coverage < 0.01 {
				t.Errorf("%s: %.2f of the texture of its %s shows", name, coverage, part.Material.Name)
			}
			agreement := 0.0
			for k := range slices.Chunk(indicesOf(m, &part), 3) {
				a, b, c := vector.FromFloat32(m.Positions[k[0]]), vector.FromFloat32(m.Positions[k[1]]), vector.FromFloat32(m.Positions[k[2]])
				agreement += b.Sub(a).Cross(c.Sub(a)).Unit().Dot(vector.FromFloat32(m.Normals[k[0]])) * 3 / float64(part.IndexCount)
			}
			if !part.Material.DoubleSided && !(agreement > 0.4) { // a tube of three sides has 0.5
				t.Errorf("%s: its %s is inside out: %g", name, part.Material.Name, agreement)
			}
		}
	}
}

func TestTintColoursLeavesAndNotBark(t *testing.T) {
	rule := builtInRule("broadleaf")
	plain := Model(rule, Near)
	rule.Tint = &[3]float64{0.7, 0.1, 0.1}
	red := Model(rule, Near)
	for k, part := range red.Parts {
		c, vertex := part.Material.BaseColor, red.Indices[part.FirstIndex]
		if leaves := part.Material.Name == "leaves"; leaves && (c[0] < 9*c[1] || red.Colors[vertex][0] < 3*red.Colors[vertex][1]) || !leaves && part != plain.Parts[k] {
			t.Errorf("its %s has the colours %v and %v", part.Material.Name, c, red.Colors[vertex])
		}
	}
	if im := ImpostorOf(rule); im != ImpostorOf(builtInRule("broadleaf")) || math.Abs(im.Tint(rule)[0]*float64(plain.Parts[1].Material.BaseColor[0]/red.Parts[1].Material.BaseColor[0])-1) > 1e-5 {
		t.Error("the impostor is baked again, or has another colour")
	}
}

// A level square shows its true area from above, and a part of it from aslant.
func TestImpostorShowsAModelFromEachSide(t *testing.T) {
	square := &terrain.Model{
		Positions: [][3]float32{{-3, 8, -3}, {-3, 8, 3}, {3, 8, 3}, {3, 8, -3}}, Indices: []uint32{0, 1, 2, 0, 2, 3},
		Normals: slices.Repeat([][3]float32{{0, 1, 0}}, 4), Colors: slices.Repeat([][4]uint8{{200, 40, 40, 255}}, 4),
	}
	im := ImpostorOf(&terrain.Foliage{Model: square})
	for row := 1; row < ImpostorElevations; row++ {
		sin, cos := math.Sincos(math.Pi / 2 * float64(row) / (ImpostorElevations - 1))
		across, along := im.Extent(sin, cos)
		area, colors, shapes := 0.0, im.Color[0], im.Shape[0]
		for k := row * im.TileSize * colors.Width; k < (row+1)*im.TileSize*colors.Width; k++ {
			if texel := colors.RGBA[4*k:][:4]; texel[3] > 0 {
				area += 4 * across * along / float64(im.TileSize*colors.Width)
				if above := float64(shapes.RGBA[4*k+1])/127.5 - 1; texel[0] < 198 || texel[0] > 202 || math.Abs(above-cos) > 0.01 {
					t.Fatalf("row %d has the colour %v, and a normal that is %g up", row, texel, above)
				}
			}
		}
		if math.Abs(area/(36*sin)-1) > 0.03 {
			t.Errorf("row %d shows %g m², not %g", row, area, 36*sin)
		}
	}
}

func TestModelLookup(t *testing.T) {
	own := &terrain.Model{Positions: [][3]float32{{0, 3, 4}}}
	rule := &terrain.Foliage{Mesh: "tree.glb", Model: own, Scale: [2]float64{1, 2}}
	if Model(rule, Far) != own || Reach(rule) != 10 {
		t.Error("a rule's own model is not used")
	}
	if Model(&terrain.Foliage{Mesh: "builtin:Rock"}, Far) != Model(&terrain.Foliage{Mesh: "builtin:rock"}, Far) {
		t.Error("equal rules do not share a model")
	}
	if Model(&terrain.Foliage{Mesh: "builtin:triffid"}, Near) != nil || Model(&terrain.Foliage{Mesh: "builtin:palm"}, Near) == nil {
		t.Error("names are not told apart")
	}
}
