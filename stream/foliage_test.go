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

// Groves stand for as many trees as the ground has beyond their draw distance, and follow the rule's conditions.
func TestGrovesCarryAForestBeyondItsInstances(t *testing.T) {
	settings := woods()
	trees := &settings.Biomes[0].Foliage[0]
	trees.Density, trees.Slope, trees.Clusters = 150, [2]float64{0, 90}, 0.8
	trees.Where = &[]terrain.Condition{{By: "latitude", Range: [2]float64{35, 90}}}
	settings.Biomes[0].Foliage = settings.Biomes[0].Foliage[:1]
	p := compile(t, settings)
	r, v := newHarness(t, Config{Groves: true}, p), viewFrom(p, terrain.Place{35.26, 45}, 100, 0, -90)
	v.FOV, v.Quality.GroveTiers = 170, 1
	f, s := r.settle(v), p.Snapshot()
	under, _ := s.Shape().Drop(v.Position)
	within := terrain.Ball{Center: under, Radius: 0.8 * v.Quality.GroveReach(settings, trees)}
	inRing := func(position terrain.Vec) bool {
		point, _ := s.Shape().Drop(position)
		return point.Sub(under).Len() > v.Quality.FoliageRange && point.Sub(under).Len() < within.Radius
	}
	all, err := s.FoliageWithin(within)
	if err != nil {
		t.Fatal(err)
	}
	var want, got float64
	for _, in := range all {
		if inRing(in.Position) {
			want++
		}
	}
	for _, d := range f.Foliage {
		for _, in := range r.instances[d.Buffer] {
			at := d.Origin.Add(vector.FromFloat32(in.Position))
			if latitude := s.Shape().Place(at)[0]; latitude < 34.999 {
				t.Fatalf("a grove of %g trees stands at latitude %g", d.Grove.Size, latitude)
			}
			if inRing(at) {
				got += d.Grove.Size
			}
		}
	}
	if want < 1000 || math.Abs(got/want-1) > 0.15 {
		t.Errorf("groves stand for %g trees of %g", got, want)
	}
}
