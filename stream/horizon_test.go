package stream

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// rootsWithin returns how many roots of a planet of some radius a cone holds, on average over places, and how many it has.
func rootsWithin(radius, cone float64) (held float64, all int) {
	p := terrain.NewPlanet()
	p.Radius = radius
	shape := terrain.NewShape(&p)
	const places = 16
	for k := range places {
		under := shape.Scatter(float64(k*7%places)/places, (float64(k)+0.5)/places)
		for _, root := range shape.Roots() {
			if shape.Distance(under, shape.ChunkBall(root).Center) <= cone*radius {
				held++
			}
		}
	}
	return held / places, len(shape.Roots())
}

func TestConeFigures(t *testing.T) {
	g := sphereHorizon{radius: 6000, roots: 9, rootAngle: 8.3 * exact.Degree, low: -150, peak: 430, sea: new(0.0)}
	cone := g.cone(6002)
	want := math.Acos(6000.0/6002) + math.Acos(6000.0/6430) + 17.5*exact.Degree
	if math.Abs(cone-want) > 1e-12 || math.Abs(cone/exact.Degree-40) > 0.5 {
		t.Errorf("standing, the cone is %g°, want %g°", cone/exact.Degree, want/exact.Degree)
	}
	if held, all := rootsWithin(6000, cone); all != 486 || math.Abs(held/486-0.12) > 0.01 {
		t.Errorf("it holds %g of %d roots, want about 12%% of 486", held, all)
	}
	if held, all := rootsWithin(50_000, 40*exact.Degree); all != 6144 || math.Abs(held-700) > 35 {
		t.Errorf("40° holds %g of %d roots, want about 700 of 6144", held, all)
	}

	g.low, g.sea = 0, nil
	if got, want := g.cone(5990), math.Acos(6000.0/6430)+17.5*exact.Degree; math.Abs(got-want) > 1e-12 {
		t.Errorf("under the base radius the cone is %g°, want %g°", got/exact.Degree, want/exact.Degree)
	}
	g.low = -900
	if got := g.cone(6002); got < math.Acos(5100.0/6002)+math.Acos(5100.0/6430) {
		t.Errorf("over a dry basin the cone is only %g°", got/exact.Degree)
	}
}

func TestConeOfAStreamedPlanetFollowsTheFormula(t *testing.T) {
	settings := hills(terrain.Sphere)
	settings.Radius, settings.SeaLevel = 6000, new(0.0)
	p := compile(t, settings)
	v := viewFrom(p, terrain.Place{10, 20}, 300, 0, -30)
	stats := newHarness(t, Config{}, p).settle(v).Stats

	_, peak := p.Snapshot().HeightRange()
	want := math.Acos(6000/v.Position.Len()) + math.Acos(6000/(6000+peak)) + 17.5*exact.Degree
	if stats.Peak != peak || math.Abs(stats.HorizonCone-want/exact.Degree) > 1e-9 {
		t.Errorf("peak %g and cone %g°, want %g and %g°", stats.Peak, stats.HorizonCone, peak, want/exact.Degree)
	}
	shape, roots := p.Snapshot().Shape(), 0
	for _, root := range shape.Roots() {
		if shape.Distance(v.Position.Unit().Scale(6000), shape.ChunkBall(root).Center) <= want*6000 {
			roots++
		}
	}
	if stats.RootsWanted != roots {
		t.Errorf("%d roots are wanted, and %d are within the cone", stats.RootsWanted, roots)
	}
}

func TestConeNeverDropsWhatARayCanSee(t *testing.T) {
	settings := hills(terrain.Sphere)
	settings.Radius, settings.TileSize, settings.MaxLevel = 3000, 250, new(0)
	settings.Layers[0].Amplitude, settings.Layers[0].Wavelength = 120, 2500
	settings.Biomes[0].BaseHeight = -700 // a dry basin, far below the sphere that the usual cone counts on
	tower := stamp(0, terrain.Place{0, 38}, 350, 690)
	p := compile(t, settings, tower)
	snapshot, random := p.Snapshot(), rand.New(rand.NewPCG(3, 4))
	w := newWorld(&residency{}, snapshot)
	w.low, w.high = snapshot.HeightRange()

	hits, widest := 0, 0.0
	for range 60 {
		at := terrain.Place{random.Float64()*20 - 10, random.Float64()*20 - 10}
		v := viewFrom(p, at, math.Pow(600, random.Float64()), 70+40*random.Float64(), -15)
		w.updateView(&v, settings.Position)
		for range 25 {
			hit, ok := snapshot.Raycast(rayThrough(v, 2*random.Float64()-1, 2*random.Float64()-1))
			if !ok {
				continue
			}
			hits++
			widest = max(widest, w.shape.Distance(hit.Point, w.shape.Point(at))/3000)
			if !slices.Contains(w.view.roots, w.rootAt(hit.Chunk)) {
				t.Fatalf("from %v a ray sees %v, outside the cone of %g°", at, hit.Place, w.cone/exact.Degree)
			}
		}
	}
	if hits < 300 || widest < 25*exact.Degree {
		t.Errorf("only %d rays hit, at most %g° away", hits, widest/exact.Degree)
	}
}
