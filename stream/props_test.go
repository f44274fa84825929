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

func editProps(t *testing.T, p *ground.Planet, removed, added []*terrain.Prop) {
	t.Helper()
	if err := p.EditProps(removed, added); err != nil {
		t.Fatal(err)
	}
}

func rocks(count int, scale float64, at func(i int) terrain.Place) (list []*terrain.Prop) {
	for i := range count {
		p := terrain.NewProp("builtin:rock", at(i))
		p.Scale, list = scale, append(list, &p)
	}
	return list
}

// drawnProps returns the positions of a frame's props.
func (r *harness) drawnProps(f *PlanetFrame) (positions []terrain.Vec) {
	for _, d := range f.Foliage {
		for _, in := range r.instances[d.Buffer] {
			positions = append(positions, d.Origin.Add(vector.FromFloat32(in.Position)))
		}
	}
	return positions
}

// heightAboveDrawn returns how far a position is above the drawn triangle under it, and that triangle's chunk.
func (r *harness) heightAboveDrawn(f *PlanetFrame, position terrain.Vec) (height float64, on *Draw) {
	point, _ := f.Shape.Drop(position)
	up := f.Shape.Up(point)
	for k := range f.Chunks {
		d := &f.Chunks[k]
		if c, _, _ := f.Shape.Locate(point, int(d.Chunk.Level)); c != d.Chunk {
			continue
		}
		mesh := r.meshes[d.Buffer]
		for triangle := range slices.Chunk(mesh.Indices[:d.GroundIndexCount], 3) {
			var v [3]terrain.Vec
			for i, index := range triangle {
				v[i] = d.Origin.Add(vector.FromFloat32(mesh.Vertices[index].Position)).Sub(position)
			}
			if v[0].Cross(v[1]).Dot(up) >= 0 && v[1].Cross(v[2]).Dot(up) >= 0 && v[2].Cross(v[0]).Dot(up) >= 0 {
				normal := v[1].Sub(v[0]).Cross(v[2].Sub(v[0]))
				return -v[0].Dot(normal) / up.Dot(normal), d
			}
		}
	}
	return 0, nil
}

func TestPropsStandOnWhateverLevelIsDrawn(t *testing.T) {
	for _, kind := range allShapes {
		p := compile(t, hills(kind))
		shape := p.Snapshot().Shape()
		frame := shape.Frame(terrain.Place{})
		editProps(t, p, nil, rocks(12, 30, func(i int) terrain.Place { return shape.Place(frame.At(float64(3+7*i), float64(5+4*i*i))) }))
		r, spacings := newHarness(t, Config{}, p), map[float64]bool{}
		check := func(frame *Frame) {
			f := &frame.Planets[0]
			for _, position := range r.drawnProps(f) {
				height, on := r.heightAboveDrawn(f, position)
				if on == nil {
					continue
				}
				// The grid's lines are curved and the triangles' edges straight, so beside an edge it stands on the other's plane.
				spacing := shape.Spacing(int(on.Chunk.Level)) * float64(terrain.ChunkCells/on.Cells)
				if spacings[spacing] = true; math.Abs(height) > spacing/500 {
					t.Fatalf("%s: a prop is %.3f m above %v", kind, height, on.Chunk)
				}
			}
		}
		view := viewFrom(p, terrain.Place{}, 60, 0, -35)
		view.NoFoliage, view.Quality.PostPixels = true, 16
		r.runUntilIdle(view, 16, check)
		if err := p.EditBrushes(nil, []*brushes.Brush{stamp(1, shape.Place(frame.At(0, 80)), 60, 25)}); err != nil {
			t.Fatal(err)
		}
		if f := r.runUntilIdle(view, 2, check); len(r.drawnProps(&f.Planets[0])) < 10 || len(spacings) < 3 {
			t.Errorf("%s: %d props are drawn, and were seen on %d levels", kind, len(r.drawnProps(&f.Planets[0])), len(spacings))
		}
	}
}

func TestPropsCostWhatIsInView(t *testing.T) {
	settings := terrain.NewPlanet()
	settings.Radius, settings.TileSize = 6.371e6, 1e7
	p := compile(t, &settings)
	shape, random := p.Snapshot().Shape(), rand.New(rand.NewPCG(1, 2))
	frame := shape.Frame(terrain.Place{20, 30})
	north := func(metres float64) func(int) terrain.Place {
		return func(int) terrain.Place { return shape.Place(frame.At(0, metres)) }
	}
	near, tower := rocks(1, 1, north(60)), rocks(1, 60, north(9000))
	editProps(t, p, nil, slices.Concat(near, tower, rocks(100_000, 1, func(int) terrain.Place {
		return shape.Place(frame.At(40_000*random.Float64()-20_000, 5000+40_000*random.Float64()))
	})))
	r, view := newHarness(t, Config{}, p), viewFrom(p, terrain.Place{20, 30}, 30, 0, -10)
	view.Quality.PostPixels, view.Quality.FarTexels = 12, 64
	drawn := r.drawnProps(r.settle(view))
	streamed := &r.planets[0].active.props
	if len(drawn) != 2 || len(streamed.patches) != 2 {
		t.Fatalf("%d props are drawn from %d patches, want the near one and the tower", len(drawn), len(streamed.patches))
	}
	if gap := drawn[0].Sub(p.Snapshot().PlaceProps(near)[0].Position).Len(); gap > 1e-3 {
		t.Errorf("the near one is drawn %v m from its place", gap)
	}
	tested := 0
	for range p.Snapshot().PropClusters(func(c ground.PropCluster) bool {
		tested++
		return r.planets[0].active.mayShow(c, view.Quality.propRange(312), 0)
	}) {
	}
	placed, built, moved := streamed.placed, r.residency.built, rocks(1, 1, north(70))
	editProps(t, p, near, moved)
	drawn = r.drawnProps(&r.tick(view, 0.01).Planets[0])
	if len(drawn) != 2 || drawn[0].Sub(p.Snapshot().PlaceProps(moved)[0].Position).Len() > 1e-3 {
		t.Errorf("the frame after a move has props at %v", drawn)
	}
	if r.settle(view); streamed.placed != placed+1 || r.residency.built != built || tested > 200 {
		t.Errorf("a move placed %d props and built %d chunks, and a frame tests %d clusters", streamed.placed-placed, r.residency.built-built, tested)
	}
}
