package stream

import (
	"math"
	"slices"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

func TestFarPlanetSinksAtNinetyAndStaysAtSeventy(t *testing.T) {
	var r farTransition
	r.updateDistance(2, 3)
	for _, step := range []struct {
		built int
		down  bool
	}{{89, false}, {90, true}, {70, true}, {69, false}, {89, false}, {100, true}} {
		if r.advance(step.built, 100, sinkSeconds); r.down != step.down || (r.progress == 1) != step.down {
			t.Errorf("with %d%% built it is at %g", step.built, r.progress)
		}
	}
}

func TestFarPlanetEasesAndNeverRisesOverTheCamera(t *testing.T) {
	mesh := &FarMesh{top: 500, bottom: -200}
	var r farTransition
	r.updateDistance(2, 3)
	for _, height := range []float64{600, 499, 100, -150} {
		if top := mesh.top + r.sink(mesh, height)*(mesh.bottom-mesh.top); top >= height {
			t.Errorf("its top is at %g, and the camera at %g", top, height)
		}
	}
	var steps []float64
	for last := 0.0; last < 1; {
		r.advance(1, 1, 1.0/60)
		steps, last = append(steps, r.sink(mesh, 1e4)-last), r.sink(mesh, 1e4)
	}
	if slices.Min(steps) <= 0 || slices.Max(steps) > 0.03 || steps[0] > 0.002 || steps[len(steps)-1] > 0.002 {
		t.Errorf("it sinks by %v", steps)
	}
}

func TestFarPlanetAloneFromEightRadii(t *testing.T) {
	p := compile(t, hills(terrain.Sphere))
	r := newHarness(t, Config{}, p)
	near, far := viewFrom(p, terrain.Place{}, 1300, 0, -90), viewFrom(p, terrain.Place{}, 0, 0, -90)
	far.Position, far.FOV = far.Position.Unit().Scale(8*1300), 5
	alone := Stats{Triangles: 6 * 31 * 31 * 2, FarPlanet: true}
	check := func(f *PlanetFrame) {
		t.Helper()
		got := f.Stats
		if got.Peak, got.HorizonCone = 0, 0; got != alone || f.Sink != 0 || len(f.FarPlanet.Mesh.Vertices) != 6*32*32 {
			t.Errorf("from afar: %+v", got)
		}
	}
	check(r.settle(far))
	if r.residency.built != 0 {
		t.Errorf("%d chunks were built", r.residency.built)
	}
	f := r.runUntilIdle(near, 3, func(f *Frame) {
		if w := r.planets[0].active; f.Planets[0].Sink > 0 && 10*w.rootsBuilt < 9*len(w.view.roots) {
			t.Fatalf("it sinks with %d of %d roots built", w.rootsBuilt, len(w.view.roots))
		}
	}).Planets[0]
	if f.Sink != 1 || f.Stats.FarPlanet || f.Stats.ChunksDrawn == 0 {
		t.Errorf("from near: %+v", f.Stats)
	}
	check(&r.tick(far, 0.01).Planets[0])
}

func TestChunksStayUntilTheFarPlanetHasRisen(t *testing.T) {
	p := compile(t, hills(terrain.Sphere))
	r := newHarness(t, Config{}, p)
	r.settle(viewFrom(p, terrain.Place{}, 2000, 0, -90))
	rising := 0
	f := r.runUntilIdle(viewFrom(p, terrain.Place{}, 6.5*1300, 0, -90), 5, func(f *Frame) {
		if p := f.Planets[0]; p.Sink > 0 {
			if rising++; p.Stats.ChunksDrawn == 0 {
				t.Fatal("the chunks went before the far planet was up")
			}
		}
	}).Planets[0]
	if rising < 5 || f.Stats.RootsWanted != 0 {
		t.Errorf("it rose for %d frames, and %d roots are still wanted", rising, f.Stats.RootsWanted)
	}
}

func farView(p *ground.Planet) View {
	v := viewFrom(p, terrain.Place{}, 0, 0, -90)
	v.Position, v.FOV = v.Forward.Scale(-20*p.Snapshot().Shape().Radius()), 10
	return v
}

func TestFarMeshLiesJustAboveTheGroundAndMapsIt(t *testing.T) {
	for _, kind := range allShapes {
		p := compile(t, hills(kind))
		s, far := p.Snapshot(), newHarness(t, Config{}, p).settle(farView(p)).FarPlanet
		heights := make([]float32, far.Width*far.Height)
		for _, patch := range far.Patches {
			for j := range patch.Size {
				copy(heights[(patch.Y+j)*far.Width+patch.X:], patch.Heights[j*patch.Size:][:patch.Size])
			}
		}
		for k := 0; k < len(far.Mesh.Indices); k += 3 * 17 {
			v := far.Mesh.Vertices[far.Mesh.Indices[k]]
			a, b, c := vector.FromFloat32(v.Position), vector.FromFloat32(far.Mesh.Vertices[far.Mesh.Indices[k+1]].Position), vector.FromFloat32(far.Mesh.Vertices[far.Mesh.Indices[k+2]].Position)
			point, height := s.Shape().Drop(a.Add(b).Add(c).Scale(1.0 / 3))
			if above := height - s.Sample(s.Shape().Place(point)).Height; above < 0 || above > 90 || b.Sub(a).Cross(c.Sub(a)).Dot(s.Shape().Up(point)) <= 0 {
				t.Fatalf("%s: triangle %d is %g m above the ground, or faces down", kind, k/3, above)
			}
			point, sunk := s.Shape().Drop(vector.FromFloat32(v.Sunk))
			under := s.Sample(s.Shape().Place(point)).Height
			mapped := heights[int(v.UV[1]*float32(far.Height))*far.Width+int(v.UV[0]*float32(far.Width))]
			if sunk >= under || math.Abs(float64(mapped)-under) > 12 {
				t.Fatalf("%s: over ground at %g it sinks to %g, and its map says %g", kind, under, sunk, mapped)
			}
		}
	}
}

func TestFarSphereIsClosed(t *testing.T) {
	p := compile(t, hills(terrain.Sphere))
	corners := map[[3]float32]bool{}
	for _, v := range newHarness(t, Config{}, p).settle(farView(p)).FarPlanet.Mesh.Vertices {
		corners[v.Position] = true
	}
	if want := 6*31*31 + 2; len(corners) != want {
		t.Errorf("it has %d different vertices, want %d", len(corners), want)
	}
}

func TestFarPlanetFollowsEditsPatchByPatch(t *testing.T) {
	p := compile(t, hills(terrain.Sphere))
	r, v := newHarness(t, Config{}, p), farView(p)
	before := r.settle(v).FarPlanet
	fineOnly := stamp(1, terrain.Place{-20, -20}, 100, 900)
	fineOnly.LevelsFromMax = 4
	if err := p.EditBrushes(nil, []*brushes.Brush{stamp(0, terrain.Place{20, 20}, 100, 300), fineOnly}); err != nil {
		t.Fatal(err)
	}
	after := r.runUntilIdle(v, 1, func(f *Frame) {
		if f.Planets[0].FarPlanet.Width != before.Width {
			t.Fatal("a small edit blurs the far planet")
		}
	}).Planets[0].FarPlanet
	rebuilt := 0
	for k := range after.Patches {
		if after.Patches[k] != before.Patches[k] {
			rebuilt++
		}
	}
	if rebuilt == 0 || rebuilt > 10 || after.Mesh.top < 220 || after.Mesh.top > 450 {
		t.Errorf("%d of %d patches were rebuilt, and its top is at %g", rebuilt, len(after.Patches), after.Mesh.top)
	}
}

func TestATinyDistantPlanetDropsItsFineAtlas(t *testing.T) {
	p := compile(t, hills(terrain.Sphere))
	r, v := newHarness(t, Config{}, p), farView(p)
	near := r.runUntilIdle(v, math.MaxInt, nil).Bytes
	v.Position = v.Position.Scale(100)
	if f := r.runUntilIdle(v, math.MaxInt, nil); f.Bytes > near/4 || !f.Planets[0].Stats.FarPlanet || f.Planets[0].FarPlanet.Height != 2*patchSize {
		t.Errorf("it holds %d bytes, and held %d from nearer", f.Bytes, near)
	}
}
