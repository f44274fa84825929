package stream

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// checkCover fails if drawn chunks overlap, or if ground that a ray sees is under none while the far planet is down.
// A root that has no mesh yet is excused while loading.
func checkCover(t *testing.T, r *harness, f *PlanetFrame, v View, loading bool) (seen int) {
	t.Helper()
	drawn := buffers(f)
	if len(drawn) != len(f.Chunks) {
		t.Fatal("a chunk is drawn twice")
	}
	for c := range drawn {
		for above := c; above.Level > 0; {
			if above = above.Parent(); drawn[above] != 0 {
				t.Fatalf("%v is drawn over %v", above, c)
			}
		}
	}
	w := r.planets[0].active
	for range 12 {
		// Clear of the screen's edges, across which the drawn level and the finest may disagree.
		hit, ok := w.snapshot.Raycast(rayThrough(v, 1.7*r.random.Float64()-0.85, 1.7*r.random.Float64()-0.85))
		if !ok || f.Sink == 0 || loading && !w.rootAt(hit.Chunk).mesh.exists() {
			continue
		}
		if leaf := w.drawnOver(hit.Chunk); leaf != nil && loading && leaf.mesh.bounds.distance(hit.Position) > 0 {
			continue // selected, but still so coarse that it lies elsewhere than the true ground
		}
		seen++
		if !loading && (hit.Distance < 0.9*f.Near || hit.Distance > f.Far) {
			t.Fatalf("a ray meets ground at %g m, outside %g..%g m", hit.Distance, f.Near, f.Far)
		}
		if n := covering(f, hit.Point); n != 1 {
			t.Fatalf("the ground at %v is under %d chunks", hit.Place, n)
		}
	}
	return seen
}

// checkLeaves fails unless the selection covers each wanted root that has a mesh exactly once, in sight or not.
func checkLeaves(t *testing.T, r *harness) {
	t.Helper()
	w, fraction := r.planets[0].active, map[*tile]float64{}
	for _, leaf := range r.active.leaves {
		fraction[w.rootAt(leaf.tile.chunk)] += math.Pow(0.25, float64(leaf.tile.chunk.Level))
	}
	for _, root := range w.view.roots {
		if root.mesh.exists() && fraction[root] != 1 {
			t.Fatalf("the leaves cover root %v %g times", root.chunk, fraction[root])
		}
	}
}

// checkSeams fails if a drawn edge lies above its neighbour's ground by more than its skirt is deep, or below it by more
// than the neighbour's is.
func checkSeams(t *testing.T, r *harness, f *PlanetFrame) (widest float64) {
	t.Helper()
	for k := range f.Chunks {
		d := &f.Chunks[k]
		e, along := edge(r.random.IntN(int(edgeCount))), 1+r.random.IntN(d.Cells-1)
		_, own := f.Shape.Drop(drawnAt(f, d, &r.meshes[d.Buffer].Vertices[e.index(along, d.Cells)]))
		i, j := e.post(along, d.Cells)
		stride := terrain.ChunkCells / d.Cells
		point := f.Shape.PostPoint(d.Chunk, i*stride, j*stride)
		if f.Shape.Kind() == terrain.Flat && point.Len() > 0.7*f.Shape.Radius() {
			continue // near the rim, posts are not where the grid says
		}
		for n := range f.Chunks {
			other := &f.Chunks[n]
			theirs, touches := edgeHeight(r, f, other, point)
			if n == k || !touches {
				continue
			}
			widest = max(widest, math.Abs(own-theirs))
			if own-theirs > float64(d.Skirt) || theirs-own > float64(other.Skirt) {
				t.Fatalf("%v is at %g with a skirt of %g, beside %v at %g with %g", d.Chunk, own, d.Skirt, other.Chunk, theirs, other.Skirt)
			}
		}
	}
	return widest
}

// edgeHeight searches a drawn chunk's edges for a point, and returns their height there.
func edgeHeight(r *harness, f *PlanetFrame, d *Draw, point terrain.Vec) (height float64, ok bool) {
	if !f.Shape.ChunkBall(d.Chunk).Touches(terrain.Ball{Center: point}) {
		return 0, false
	}
	vertices, stride := r.meshes[d.Buffer].Vertices, terrain.ChunkCells/d.Cells
	for e := range edgeCount {
		post := func(k int) terrain.Vec {
			i, j := e.post(k*stride, terrain.ChunkCells)
			return f.Shape.PostPoint(d.Chunk, i, j)
		}
		for k := range d.Cells {
			a, b := post(k), post(k+1)
			if a.Sub(point).Len() > 1.01*a.Sub(b).Len() {
				continue
			}
			if near, far := f.Shape.Distance(a, point), f.Shape.Distance(point, b); near+far < f.Shape.Distance(a, b)*(1+1e-7) {
				from, to := drawnAt(f, d, &vertices[e.index(k, d.Cells)]), drawnAt(f, d, &vertices[e.index(k+1, d.Cells)])
				_, height = f.Shape.Drop(from.Add(to.Sub(from).Scale(near / (near + far))))
				return height, true
			}
		}
	}
	return 0, false
}

// flight wanders over a world, diving and climbing, with a jump to somewhere else now and then.
type flight struct {
	random            *rand.Rand
	shape             *terrain.Shape
	point             terrain.Vec
	altitude, heading float64
}

func (f *flight) next(p *ground.Planet, frame int) View {
	if frame%60 == 0 {
		f.point, f.altitude = f.shape.Scatter(f.random.Float64(), 0.1+0.7*f.random.Float64()), math.Pow(900, f.random.Float64())+2
	}
	f.heading += 30 * f.random.NormFloat64()
	f.altitude = min(max(f.altitude*math.Exp(0.3*f.random.NormFloat64()), 2), 1000)
	here := f.shape.FrameAt(f.point)
	if ahead := here.At(20*math.Sin(f.heading*exact.Degree), 20*math.Cos(f.heading*exact.Degree)); f.shape.Contains(ahead) {
		f.point = ahead
	}
	return viewFrom(p, f.shape.Place(f.point), f.altitude, f.heading, -80*f.random.Float64())
}

func TestRandomFlightsCoverTheGroundOnceWithoutCracks(t *testing.T) {
	for seed, kind := range allShapes {
		t.Run(string(kind), func(t *testing.T) {
			p := compile(t, hills(kind))
			r := newHarness(t, Config{MemoryBudget: 24 << 20}, p)
			path := flight{random: rand.New(rand.NewPCG(uint64(seed), 9)), shape: p.Snapshot().Shape()}
			var v View
			seen := 0
			for frame := range 180 {
				v = path.next(p, frame)
				if frame%15 == 7 {
					b := stamp(uint64(frame), path.shape.Place(path.point), 150, -40)
					b.LevelsFromMax = frame % 2
					if err := p.EditBrushes(nil, []*brushes.Brush{b}); err != nil {
						t.Fatal(err)
					}
				}
				f := &r.tick(v, 0.08).Planets[0]
				checkLeaves(t, r)
				seen += checkCover(t, r, f, v, true)
				checkSeams(t, r, f)
				if f.Stats.Triangles > v.Quality.Triangles {
					t.Fatalf("%d triangles are drawn", f.Stats.Triangles)
				}
				r.work(r.random.IntN(14))
			}
			checkCover(t, r, r.settle(v), v, false)
			if seen < 500 {
				t.Errorf("only %d rays met drawn ground", seen)
			}
		})
	}
}

func TestSkirtsReachOverFineOnlyBrushesAtACubeCorner(t *testing.T) {
	corner := terrain.Place{35.264, 45}
	for _, height := range []float64{70, -70} {
		b := stamp(0, corner, 900, height)
		b.LevelsFromMax = 1
		p := compile(t, hills(terrain.Sphere), b)
		r, widest := newHarness(t, Config{}, p), 0.0
		for _, heading := range []float64{0, 120, 240} {
			f := r.settle(viewFrom(p, corner, 30, heading, -30))
			for range 8 {
				widest = max(widest, checkSeams(t, r, f))
			}
		}
		if widest < 50 {
			t.Errorf("the widest step between levels was only %g m", widest)
		}
	}
}

func TestSkirtsAreShallowOnOrdinaryGround(t *testing.T) {
	p := compile(t, hills(terrain.Sphere))
	f := newHarness(t, Config{}, p).settle(viewFrom(p, terrain.Place{35, 45}, 20, 0, -20))
	for _, d := range f.Chunks {
		if float64(d.Skirt) > d.Bounds.Radius/10 {
			t.Errorf("%v is %g m wide and has a skirt of %g m", d.Chunk, 2*d.Bounds.Radius, d.Skirt)
		}
	}
}

func TestTheGroundUnderfootIsDrawnInAFineOnlyPitOrOnSuchAPeak(t *testing.T) {
	at := terrain.Place{20, 30}
	for _, height := range []float64{-250, 250} {
		b := stamp(0, at, 500, height)
		b.LevelsFromMax = 1
		p := compile(t, hills(terrain.Sphere), b)
		r := newHarness(t, Config{}, p)
		for _, pitch := range []float64{-90, -45} {
			v := viewFrom(p, at, 10, 0, pitch)
			if f := r.settle(v); checkCover(t, r, f, v, false) == 0 || int(f.Chunks[0].Chunk.Level) != f.Shape.MaxLevel() {
				t.Errorf("with a stamp of %g m, the nearest chunk is %v", height, f.Chunks[0].Chunk)
			}
		}
	}
}

// meetsDrawn reports whether a ray meets the front of a drawn triangle, and whether that is a skirt's.
func meetsDrawn(r *harness, f *PlanetFrame, ray ground.Ray) (meets, skirt bool) {
	for k := range f.Chunks {
		d := &f.Chunks[k]
		if d.Bounds.Center.Sub(ray.Origin).Cross(ray.Direction.Unit()).Len() > d.Bounds.Radius+float64(d.Skirt) {
			continue
		}
		mesh := r.meshes[d.Buffer]
		corners := make([]terrain.Vec, len(mesh.Vertices))
		for n := range corners {
			corners[n] = drawnAt(f, d, &mesh.Vertices[n]).Sub(ray.Origin)
		}
		for n := 0; n < len(mesh.Indices); n += 3 {
			a, b, c := corners[mesh.Indices[n]], corners[mesh.Indices[n+1]], corners[mesh.Indices[n+2]]
			if max(ray.Direction.Dot(a.Cross(b)), ray.Direction.Dot(b.Cross(c)), ray.Direction.Dot(c.Cross(a))) <= 0 && a.Dot(ray.Direction) > 0 {
				return true, n >= d.GroundIndexCount
			}
		}
	}
	return false, false
}

func TestASkirtInSightIsDrawnThoughItsGroundIsNot(t *testing.T) {
	at, skirts := terrain.Place{20, 30}, 0
	pit := stamp(0, at, 900, -250)
	pit.LevelsFromMax = 1
	p := compile(t, hills(terrain.Sphere), pit)
	r := newHarness(t, Config{}, p)
	for heading := 0.0; heading < 360; heading += 45 {
		v := viewFrom(p, at, 60, heading, 0)
		v.FOV, v.Quality.PostPixels = 10, 60
		meets, skirt := meetsDrawn(r, r.settle(v), rayThrough(v, 0, 0))
		if !meets {
			t.Errorf("toward %g° there is a gap in the wall of the pit", heading)
		}
		if skirt {
			skirts++
		}
	}
	if skirts == 0 {
		t.Error("no ray met a skirt")
	}
}
