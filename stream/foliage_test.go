package stream

import (
	"math"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

func woods() *terrain.Planet {
	settings := hills(terrain.Sphere)
	trees, grass := setting.New[terrain.Foliage](), setting.New[terrain.Foliage]()
	grass.Mesh, grass.Density = "builtin:grass", 1e5
	settings.Biomes[0].Foliage = []terrain.Foliage{trees, grass}
	return settings
}

// checkFoliage fails unless a frame lists every instance that the ground has within range, and returns how many it lists.
func checkFoliage(t *testing.T, r *harness, f *PlanetFrame, v View) (listed int) {
	t.Helper()
	s := r.scene[0].Snapshot()
	for k := range s.Settings().Biomes[0].Foliage {
		reach, drawn := 0.0, []terrain.Vec{}
		for _, d := range f.Foliage {
			if d.Rule == &s.Settings().Biomes[0].Foliage[k] {
				reach = d.Range
				for _, in := range r.instances[d.Buffer] {
					drawn = append(drawn, d.Origin.Add(vector.FromFloat32(in.Position)))
				}
			}
		}
		under, _ := s.Shape().Drop(v.Position)
		want, err := s.FoliageWithin(terrain.Ball{Center: under, Radius: reach}, ground.FoliageRule{Index: k})
		if err != nil || len(want) < 50 {
			t.Fatalf("rule %d has %d instances within %g m: %v", k, len(want), reach, err)
		}
		for n := 0; n < len(want); n += len(want) / 50 {
			nearest := math.Inf(1)
			for _, at := range drawn {
				nearest = min(nearest, at.Sub(want[n].Position).Len())
			}
			if nearest > 1e-3 && want[n].Position.Sub(v.Position).Len() < reach {
				t.Fatalf("rule %d: the instance at %v is not drawn", k, want[n].Position)
			}
		}
		listed += len(drawn)
	}
	return listed
}

func TestFoliageIsTheGroundsAndFollowsEdits(t *testing.T) {
	p := compile(t, woods())
	r, v := newHarness(t, Config{}, p), viewFrom(p, terrain.Place{35.26, 45}, 2, 0, -10)
	v.ShadowRange = 1000 // list what is behind the camera too
	faded := false
	f := &r.runUntilIdle(v, 30, func(f *Frame) {
		for _, d := range f.Planets[0].Foliage {
			faded = faded || d.Fade < 0.5
		}
	}).Planets[0]
	if n := checkFoliage(t, r, f, v); n > 5*v.Quality.FoliageCount || !faded {
		t.Errorf("%d instances are listed; some faded in: %v", n, faded)
	}

	built := r.residency.built
	recompile(t, p, func(s *terrain.Planet) {
		s.Biomes[0].Foliage = woods().Biomes[0].Foliage
		s.Biomes[0].Foliage[0].Seed = 5
	})
	if checkFoliage(t, r, r.settle(v), v); r.residency.built != built {
		t.Error("rerolling foliage rebuilt chunks")
	}
	if err := p.EditBrushes(nil, []*brushes.Brush{stamp(0, terrain.Place{35.26, 45}, 80, -1)}); err != nil {
		t.Fatal(err)
	}
	checkFoliage(t, r, r.settle(v), v)

	if f := r.settle(viewFrom(p, terrain.Place{35.26, 45}, 900, 0, -90)); len(f.Foliage)+len(r.instances) > 0 {
		t.Error("foliage is kept far below the camera")
	}
}
