package stream

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// hills returns a small rolling world of some shape: 24 roots and 4 levels as a sphere.
func hills(kind terrain.ShapeKind) *terrain.Planet {
	p := terrain.NewPlanet()
	p.Shape, p.Radius, p.Length, p.MaxLevel = kind, 1300, 1500, new(3)
	layer := terrain.NewLayer()
	layer.Amplitude, layer.Wavelength, layer.Octaves = 90, 700, 5
	p.Layers = []terrain.Layer{layer}
	return &p
}

var allShapes = []terrain.ShapeKind{terrain.Sphere, terrain.Ring, terrain.Flat}

func compile(t testing.TB, settings *terrain.Planet, list ...*brushes.Brush) *ground.Planet {
	t.Helper()
	p, err := ground.Compile(settings, list)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func stamp(serial uint64, at terrain.Place, radius, height float64) *brushes.Brush {
	b := brushes.New()
	b.Serial, b.At, b.Radius, b.HeightDelta = serial, &at, radius, height
	return &b
}

// viewFrom looks from an altitude above the ground at a place. A pitch of −90 looks down.
func viewFrom(p *ground.Planet, at terrain.Place, altitude, heading, pitch float64) View {
	s := p.Snapshot()
	f := s.Shape().Frame(at)
	level := f.North.Scale(math.Cos(heading * exact.Degree)).Add(f.East.Scale(math.Sin(heading * exact.Degree)))
	sin, cos := math.Sincos(pitch * exact.Degree)
	offset := s.Settings().Position
	return View{
		Position: s.Shape().Lift(f.Origin, s.Sample(at).Height+altitude).Add(vector.Of(offset)),
		Forward:  level.Scale(cos).Add(f.Up.Scale(sin)), Up: f.Up.Scale(cos).Sub(level.Scale(sin)),
		FOV: 60, Width: 640, Height: 360, Quality: testQuality,
	}
}

var testQuality = Quality{PostPixels: 8, Triangles: 300_000, FarTexels: 128, FoliageRange: 200, FoliageCount: 2000}

// rayThrough returns the ray through a place on the screen, in −1..1 each way.
func rayThrough(v View, x, y float64) ground.Ray {
	tan := math.Tan(v.FOV / 2 * exact.Degree)
	right := v.Forward.Cross(v.Up).Scale(x * tan * float64(v.Width) / float64(v.Height))
	return ground.Ray{Origin: v.Position, Direction: v.Forward.Add(right).Add(v.Up.Scale(y * tan))}
}

// fakeUploader is an Uploader that keeps copies, and fails the test when it is misused.
type fakeUploader struct {
	t         testing.TB
	last      Buffer
	meshes    map[Buffer]*Mesh
	instances map[Buffer][]Instance
}

func (m *fakeUploader) UploadMesh(mesh *Mesh) Buffer {
	kept := *mesh
	kept.Vertices, kept.Cover = slices.Clone(mesh.Vertices), slices.Clone(mesh.Cover)
	if kept.Indices == nil {
		kept.Indices = Indices(mesh.Cells)
	}
	m.last++
	m.meshes[m.last] = &kept
	return m.last
}

func (m *fakeUploader) UploadInstances(list []Instance) Buffer {
	m.last++
	m.instances[m.last] = slices.Clone(list)
	return m.last
}

func (m *fakeUploader) Release(b Buffer) {
	if m.meshes[b] == nil && m.instances[b] == nil {
		m.t.Errorf("buffer %d is released, but not held", b)
	}
	delete(m.meshes, b)
	delete(m.instances, b)
}

// harness is a Streamer whose jobs run only when the test says, in a seeded random order.
type harness struct {
	*Streamer
	fakeUploader
	scene  []*ground.Planet
	tasks  []func()
	random *rand.Rand
}

func newHarness(t testing.TB, config Config, planets ...*ground.Planet) *harness {
	r := &harness{scene: planets, random: rand.New(rand.NewPCG(1, 2))}
	r.fakeUploader = fakeUploader{t: t, meshes: map[Buffer]*Mesh{}, instances: map[Buffer][]Instance{}}
	config.Uploader, config.Executor = &r.fakeUploader, func(task func()) { r.tasks = append(r.tasks, task) }
	if config.Workers == 0 {
		config.Workers = 8
	}
	r.Streamer = New(config)
	t.Cleanup(func() {
		r.Close()
		if left := len(r.meshes) + len(r.instances); left > 0 {
			t.Errorf("%d buffers are still held after Close", left)
		}
	})
	return r
}

// work finishes up to so many jobs.
func (r *harness) work(jobs int) {
	for ; jobs > 0 && len(r.tasks) > 0; jobs-- {
		k := r.random.IntN(len(r.tasks))
		task := r.tasks[k]
		r.tasks = slices.Delete(r.tasks, k, k+1)
		task()
	}
}

// tick is Update without the clock: there is always time to upload, and edits have always paused.
func (r *harness) tick(v View, seconds float64) *Frame {
	f := r.step(r.scene, v, stepOptions{seconds: seconds, uploadBudget: time.Hour, editsPaused: true})
	for _, p := range f.Planets {
		for _, d := range p.Chunks {
			if r.meshes[d.Buffer] == nil {
				r.t.Fatalf("chunk %v is drawn from buffer %d, which is not held", d.Chunk, d.Buffer)
			}
		}
	}
	return f
}

// runUntilIdle runs frames until nothing is left to do, and calls each, which may be nil, on every one.
func (r *harness) runUntilIdle(v View, jobsAFrame int, each func(*Frame)) *Frame {
	r.t.Helper()
	for range 3000 {
		f := r.tick(v, 0.1)
		if each != nil {
			each(f)
		}
		if f.Complete && !f.Animating {
			return f
		}
		if !f.Animating && len(r.tasks) == 0 && len(r.pool.results) == 0 {
			r.t.Fatal("the frame is incomplete, yet nothing would wake the caller")
		}
		r.work(jobsAFrame)
	}
	r.t.Fatal("the streamer never comes to rest")
	return nil
}

func (r *harness) settle(v View) *PlanetFrame {
	r.t.Helper()
	return &r.runUntilIdle(v, math.MaxInt, nil).Planets[0]
}

// covering counts the drawn chunks that lie over a point.
func covering(f *PlanetFrame, point terrain.Vec) (count int) {
	for _, d := range f.Chunks {
		if c, _, _ := f.Shape.Locate(point, int(d.Chunk.Level)); c == d.Chunk && !d.Hidden {
			count++
		}
	}
	return count
}

// drawnAt returns where the vertex shader puts a vertex, in the planet's space.
func drawnAt(f *PlanetFrame, d *Draw, v *Vertex) terrain.Vec {
	offset := terrain.Vec{X: float64(v.Morph[0]), Y: float64(v.Morph[1]), Z: float64(v.Morph[2])}
	p := d.Origin.Add(vector.FromFloat32(v.Position)).Add(offset.Scale(float64(d.Morph*d.MorphScale) / math.MaxInt16))
	point, _ := f.Shape.Drop(p)
	return p.Sub(f.Shape.Up(point).Scale(float64(d.Skirt) * float64(v.Coarse[3]) / math.MaxInt8))
}

func buffers(f *PlanetFrame) map[terrain.ChunkID]Buffer {
	all := map[terrain.ChunkID]Buffer{}
	for _, d := range f.Chunks {
		all[d.Chunk] = d.Buffer
	}
	return all
}
