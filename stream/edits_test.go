package stream

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

func edit(t *testing.T, p *ground.Planet, old, next *brushes.Brush) {
	t.Helper()
	var removed []*brushes.Brush
	if old != nil {
		removed = append(removed, old)
	}
	if err := p.EditBrushes(removed, []*brushes.Brush{next}); err != nil {
		t.Fatal(err)
	}
}

func recompile(t *testing.T, p *ground.Planet, change func(*terrain.Planet)) *terrain.Planet {
	t.Helper()
	settings := *p.Snapshot().Settings()
	settings.Biomes, settings.Layers = slices.Clone(settings.Biomes), slices.Clone(settings.Layers)
	change(&settings)
	if err := p.Recompile(&settings, nil); err != nil {
		t.Fatal(err)
	}
	return &settings
}

// checkHeights fails unless every drawn mesh has the heights of the planet's newest snapshot.
func checkHeights(t *testing.T, r *harness, f *PlanetFrame) {
	t.Helper()
	for _, d := range f.Chunks {
		fresh, _ := meshOf(r.scene[0].Snapshot(), d.Chunk, d.Cells)
		if !slices.EqualFunc(fresh.Vertices, r.meshes[d.Buffer].Vertices, func(a, b Vertex) bool { return a.Height == b.Height && a.Normal == b.Normal }) {
			t.Fatalf("%v is outdated", d.Chunk)
		}
	}
}

func TestAnEditRebuildsOnlyItsChunksAndSwapsThemTogether(t *testing.T) {
	p := compile(t, hills(terrain.Sphere))
	r, v := newHarness(t, Config{}, p), viewFrom(p, terrain.Place{}, 250, 0, -90)
	v.FOV = 100
	v.Quality.PostPixels = 2
	before, b := buffers(r.settle(v)), stamp(0, terrain.Place{}, 40, 3)
	edit(t, p, nil, b)

	shape, touched := p.Snapshot().Shape(), 0
	for c := range before {
		if bounds := brush.Bounds(b, shape); shape.ChunkBall(c).Touches(bounds) &&
			shapes.ChunkTouches(shape, c, meshMargin*shape.Spacing(int(c.Level)), []terrain.Ball{bounds}) {
			touched++
		}
	}
	if touched < 4 || touched > len(before)/2 {
		t.Fatalf("the stamp touches %d of %d chunks", touched, len(before))
	}
	changed := 0
	for frames := 0; changed == 0; frames++ {
		for c, buffer := range buffers(&r.tick(v, 0.001).Planets[0]) {
			if buffer != before[c] {
				changed++
			}
		}
		if r.work(1); frames > 100 {
			t.Fatal("the edit never shows")
		}
	}
	if changed != touched {
		t.Errorf("%d chunks changed at once, and the stamp touches %d", changed, touched)
	}
	checkHeights(t, r, r.settle(v))
}

func TestADragShowsBeforeItEnds(t *testing.T) {
	b := stamp(0, terrain.Place{}, 100, 5)
	p := compile(t, hills(terrain.Sphere), b)
	r, v := newHarness(t, Config{Workers: 2}, p), viewFrom(p, terrain.Place{}, 400, 0, -90)
	shown, swaps := buffers(r.settle(v)), 0
	for frame := range 60 {
		moved := stamp(0, terrain.Place{0, 0.02 * float64(frame+1)}, 100, 5)
		edit(t, p, b, moved)
		b = moved
		if now := buffers(&r.tick(v, 0.016).Planets[0]); !maps.Equal(now, shown) {
			shown, swaps = now, swaps+1
		}
		r.work(1) // far too slow to keep up
	}
	if swaps < 5 {
		t.Errorf("the ground followed the drag %d times", swaps)
	}
	checkHeights(t, r, r.settle(v))
	checkHeights(t, r, r.settle(viewFrom(p, terrain.Place{}, 2500, 0, -90)))
}

func TestAMaterialEditBuildsNothing(t *testing.T) {
	p := compile(t, hills(terrain.Sphere))
	r, v := newHarness(t, Config{}, p), viewFrom(p, terrain.Place{}, 50, 0, -30)
	far, built := r.settle(v).FarPlanet, r.residency.built
	settings := recompile(t, p, func(s *terrain.Planet) { s.Biomes[0].Material.Color = [3]float64{1, 0, 0} })
	f := r.tick(v, 0.016)
	if f.Planets[0].Settings != settings || !f.Complete || f.Built != built || f.Planets[0].FarPlanet != far || len(r.tasks) > 0 {
		t.Errorf("the next frame has %d jobs pending, or the old settings", f.Pending)
	}
}

func TestAHeightSliderRebuildsWhatIsInSightFirstFromCoarseToFine(t *testing.T) {
	p := compile(t, hills(terrain.Sphere))
	r, v := newHarness(t, Config{Workers: 1}, p), viewFrom(p, terrain.Place{}, 30, 0, -20)
	visible := r.settle(v).Stats.ChunksDrawn
	recompile(t, p, func(s *terrain.Planet) { s.Biomes[0].BaseHeight = 0.01 })
	r.tick(v, 0.001)
	var order []*tile
	for range visible {
		r.work(1)
		r.uploadResults(math.MaxInt64)
		order = slices.Clone(r.planets[0].active.pendingSwaps)
	}
	if len(order) != visible {
		t.Fatalf("%d of the first %d jobs were for chunks in sight", len(order), visible)
	}
	w := r.planets[0].active
	if !slices.IsSortedFunc(order, func(a, b *tile) int {
		return int(math.Copysign(1, w.view.evaluate(b).screenError-w.view.evaluate(a).screenError+1e-6))
	}) {
		t.Error("they were not built in order of their error on the screen")
	}
	checkHeights(t, r, r.settle(v))
}

func TestAChangeOfShapeNeverBlanksThePlanet(t *testing.T) {
	p := compile(t, hills(terrain.Sphere))
	r, v := newHarness(t, Config{}, p), viewFrom(p, terrain.Place{}, 900, 0, -90)
	r.settle(v)
	for _, change := range []func(*terrain.Planet){
		func(s *terrain.Planet) { s.Radius = 1500 },
		func(s *terrain.Planet) { s.TileSize = 500 },
		func(s *terrain.Planet) { s.Shape, s.Outside = terrain.Ring, true },
	} {
		recompile(t, p, change)
		f := r.runUntilIdle(v, 4, func(f *Frame) {
			if p := &f.Planets[0]; p.Sink < 1 || covering(p, p.Shape.Point(terrain.Place{1, 1})) != 1 {
				t.Fatal("there is no ground in the middle of the screen")
			}
		}).Planets[0]
		if !f.Shape.Equal(p.Snapshot().Shape()) {
			t.Fatal("the old shape is still shown")
		}
		checkHeights(t, r, &f)
	}
}

func TestTheFarPlanetStandsInOnlyForAChangeToAllOfALargePlanetSeenFromOrbit(t *testing.T) {
	for _, c := range []struct {
		name           string
		altitude       float64
		optedIn, whole bool
		standsIn       bool
	}{{"orbit", 4e4, true, true, true}, {"not opted in", 4e4, false, true, false}, {"low", 4e3, true, true, false}, {"a brush", 4e4, true, false, false}} {
		t.Run(c.name, func(t *testing.T) {
			settings := hills(terrain.Sphere)
			settings.Radius, settings.TileSize, settings.Climate = 4e4, 2700, new(terrain.NewPlanetClimate())
			p := compile(t, settings)
			r, v := newHarness(t, Config{}, p), viewFrom(p, terrain.Place{}, c.altitude, 0, -90)
			v.StandIn, v.Quality.PostPixels, v.Quality.FarTexels = c.optedIn, 60, 64
			before := r.settle(v).FarPlanet
			if c.whole {
				recompile(t, p, func(s *terrain.Planet) { s.Seed++ })
			} else {
				edit(t, p, nil, stamp(0, terrain.Place{}, 400, 30))
			}
			if f := r.tick(v, 0.01); (f.Planets[0].Sink == 0) != c.standsIn {
				t.Fatalf("the far planet has sunk by %v", f.Planets[0].Sink)
			}
			if !c.standsIn {
				return
			}
			built := r.frame.Built
			if f := r.settle(v); f.Sink != 0 || f.FarPlanet == before || r.frame.Built != built {
				t.Errorf("while a bake is pending, it has sunk by %v and %d chunks were built", f.Sink, r.frame.Built-built)
			}
			if _, err := p.Exact(t.Context()); err != nil {
				t.Fatal(err)
			}
			last := r.runUntilIdle(v, 200, func(f *Frame) {
				if f.Planets[0].Sink > 0 && slices.ContainsFunc(r.active.leaves, func(l lodCandidate) bool { return l.visible && l.tile.stale() }) {
					t.Fatal("a chunk of the old planet shows")
				}
			})
			if last.Planets[0].Sink != 1 {
				t.Error("the chunks did not come back")
			}
		})
	}
}

func TestEditsBesideAChunkLeaveItAsAFreshViewHasIt(t *testing.T) {
	p, rng := compile(t, hills(terrain.Sphere)), rand.New(rand.NewPCG(3, 4))
	r, v := newHarness(t, Config{}, p), viewFrom(p, terrain.Place{}, 150, 0, -90)
	v.FOV = 100
	r.settle(v)
	shape := p.Snapshot().Shape()
	for serial := range uint64(12) {
		chunks := r.settle(v).Chunks
		c := chunks[rng.IntN(len(chunks))].Chunk
		spacing := shape.Spacing(int(c.Level))
		edit(t, p, nil, stamp(serial, shape.Place(shape.PostPoint(c, 2+int(serial)/2, rng.IntN(terrain.ChunkPosts))), spacing, 3*spacing))
	}
	fresh, meshes := newHarness(t, Config{}, p), map[terrain.ChunkID]*Mesh{}
	for _, d := range fresh.settle(v).Chunks {
		meshes[d.Chunk] = fresh.meshes[d.Buffer]
	}
	for _, d := range r.settle(v).Chunks {
		if want, got := meshes[d.Chunk], r.meshes[d.Buffer]; want == nil || !slices.Equal(got.Vertices, want.Vertices) || !slices.Equal(got.Cover, want.Cover) {
			t.Errorf("%v is outdated", d.Chunk)
		}
	}
}
