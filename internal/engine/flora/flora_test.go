package flora

import (
	"math"
	"slices"
	"testing"

	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

func heights(m *terrain.Model) (low, high float64) {
	for _, p := range m.Positions {
		low, high = min(low, float64(p[1])), max(high, float64(p[1]))
	}
	return low, high
}

func TestMeshesAreWellFormed(t *testing.T) {
	for _, name := range Names() {
		rule := &terrain.Foliage{Mesh: setting.Builtin + name}
		near, far := Model(rule, Near), Model(rule, Far)
		for _, m := range []*terrain.Model{near, far} {
			if len(m.Normals) != len(m.Positions) || len(m.Colors) != len(m.Positions) || int(slices.Max(m.Indices)) != len(m.Positions)-1 {
				t.Fatalf("%s: its planes and indices disagree", name)
			}
			for _, n := range m.Normals {
				if !(math.Abs(vector.FromFloat32(n).Len()-1) < 1e-5) {
					t.Fatalf("%s: normal %v", name, n)
				}
			}
			if low, _ := heights(m); low >= 0 {
				t.Errorf("%s does not reach into the ground", name)
			}
		}
		_, nearTop := heights(near)
		if _, farTop := heights(far); math.Abs(farTop/nearTop-1) > 0.25 {
			t.Errorf("%s is %g m tall near and %g m far", name, nearTop, farTop)
		}
		if len(near.Indices) > 3*400 || len(far.Indices) > 3*40 {
			t.Errorf("%s has %d triangles near and %d far", name, len(near.Indices)/3, len(far.Indices)/3)
		}
	}
}

func TestSolidsFaceOutward(t *testing.T) {
	for _, name := range []string{"conifer", "broadleaf", "cactus", "bush", "rock"} {
		m := Model(&terrain.Foliage{Mesh: setting.Builtin + name}, Near)
		volume := 0.0
		for k := range slices.Chunk(m.Indices, 3) {
			volume += vector.FromFloat32(m.Positions[k[0]]).Dot(vector.FromFloat32(m.Positions[k[1]]).Cross(vector.FromFloat32(m.Positions[k[2]])))
		}
		if volume <= 0 {
			t.Errorf("%s is inside out", name)
		}
	}
}

func TestTintColoursLeavesAlone(t *testing.T) {
	plain := Model(&terrain.Foliage{Mesh: "builtin:broadleaf"}, Near)
	red := Model(&terrain.Foliage{Mesh: "builtin:broadleaf", Tint: &[3]float64{0.8, 0.1, 0.1}}, Near)
	for k, c := range red.Colors {
		if leaf := c[3] == 255; leaf && c[0] <= c[1] || !leaf && c != plain.Colors[k] {
			t.Fatalf("vertex %d is %v, and was %v", k, c, plain.Colors[k])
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
