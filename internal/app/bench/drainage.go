package bench

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/drainage"
	"example.com/planetview/terrain"
)

// inlandSite is land on earth-size, far from the preset's brushes.
var inlandSite = terrain.Place{30.12, 159.28}

// drainedEarth returns the released earth-size with the default drainage, not yet baked. It is never scaled down, since a coarser
// grid only leaves more for each view to refine.
func (s *session) drainedEarth() (*project.Planet, error) {
	p, err := s.preset("earth-size")
	if err != nil {
		return nil, err
	}
	settings := *p.Settings()
	settings.Drainage = new(terrain.NewDrainage())
	return p, p.SetSettings("Drainage", &settings)
}

// side is count for the side of a square grid.
func (s *session) side(usual int) int { return int(math.Sqrt(float64(s.count(usual * usual)))) }

func (s *session) drainage() error {
	if err := s.routing(); err != nil {
		return err
	}
	var p *project.Planet
	took, err := medianOf(s.count(3), func() (_ time.Duration, err error) {
		if p, err = s.drainedEarth(); err != nil {
			return 0, err
		}
		return cpuTimeOf(func() error { _, err := p.Ground().Exact(s.ctx); return err })
	})
	if err != nil {
		return err
	}
	s.addTime("bake", "the whole drainage bake of earth-size; processor time", took, atMost(600))

	// Each row has places of its own, so that none finds the valleys that another worked out.
	land := landPicker{p.Ground().Snapshot(), rand.New(rand.NewPCG(1, 2))}
	s.drainedChunks(land)
	s.coldSamples(land)
	if err := s.jumps(p.Ground(), land); err != nil {
		return err
	}
	if err := s.drainedCache(p); err != nil {
		return err
	}
	return s.geographyDrag(p)
}

// routing times the middle of a bake, on a planet with no sea, where every node takes part.
func (s *session) routing() error {
	const millionNodes = 409 // cells along a face's edge
	p, err := s.preset("earth-size")
	if err != nil {
		return err
	}
	base, settings := p.Ground().Snapshot(), *p.Settings()
	settings.Drainage = new(terrain.NewDrainage())
	settings.Drainage.Resolution = new(s.side(millionNodes))
	routeAndErode := drainage.PrepareRouting(s.ctx, drainage.NewConfig(&settings, p.Shape()),
		func(points []terrain.Vec, _ float64, out drainage.Base) {
			millimetres := make([]int32, len(points))
			base.SampleHeights(points, len(points), 0, millimetres)
			for i, height := range millimetres {
				out.Heights[i] = float64(height) / 1000
			}
			batch.Filled(out.Erosion, len(out.Erosion), 1)
			batch.Filled(out.Runoff, len(out.Runoff), drainage.EvenRunoff)
		})
	took, err := medianOf(s.count(3), func() (time.Duration, error) {
		return cpuTimeOf(func() error { routeAndErode(); return s.ctx.Err() })
	})
	if err == nil {
		s.addTime("routing", "routing with hollows and one erosion pass, over a million nodes of land; processor time", took, atMost(80))
	}
	return err
}

// landPicker picks random places on land, without working out any valley.
type landPicker struct {
	*ground.Snapshot
	random *rand.Rand
}

func (l landPicker) pick(n int) (places []terrain.Place) {
	for len(places) < n {
		var sample [1]ground.Sample
		point := l.Shape().Scatter(l.random.Float64(), l.random.Float64())
		if l.SampleOverview([]terrain.Vec{point}, 1, sample[:]); !sample[0].HasWater {
			places = append(places, l.Shape().Place(point))
		}
	}
	return places
}

// drainedChunks times squares of four chunks, each built once before so that its reaches are known.
func (s *session) drainedChunks(land landPicker) {
	shape, v := land.Shape(), new(vertices)
	side := (terrain.ChunkPosts - 1) * shape.Spacing(shape.MaxLevel())
	var times []time.Duration
	for _, at := range land.pick(s.count(100)) {
		frame, chunks := shape.Frame(at), make([]terrain.ChunkID, 4)
		for k := range chunks {
			chunks[k], _, _ = shape.Locate(shape.Point(shape.Place(frame.At(side*float64(k%2), side*float64(k/2)))), shape.MaxLevel())
			v.build(land.Snapshot, chunks[k])
		}
		times = append(times, medianTimes(3, len(chunks), func(k int) { v.build(land.Snapshot, chunks[k]) })...)
	}
	s.addTime("chunk", "a finest chunk of land, its neighbours' reaches known; mean", mean(times), atMost(0.35))
}

func (s *session) coldSamples(land landPicker) {
	places := land.pick(s.count(200))
	times := medianTimes(1, len(places), func(i int) { land.Sample(places[i]) })
	s.addTime("sample", "one sample at a new place on land; mean", mean(times), atMost(5))
}

// jumps moves one viewport from orbit to one new place after another.
func (s *session) jumps(planet *ground.Planet, land landPicker) error {
	v := s.viewport(planet, lookAt(land.Snapshot, inlandSite, orbit*land.Shape().Radius(), 90))
	defer v.Close()
	if _, err := v.settle(); err != nil {
		return err
	}
	places := land.pick(s.count(9))
	times := make([]time.Duration, len(places))
	for i, at := range places {
		var err error
		if times[i], err = timed(func() error { v.view = lookAt(land.Snapshot, at, 500, 45); _, err := v.settle(); return err }); err != nil {
			return err
		}
	}
	s.addTime("jump", "a jump to a new place on land at 500 m, until the view is complete; mean", mean(times), atMost(250))
	return nil
}

func (s *session) drainedCache(p *project.Planet) error {
	size, took, err := s.timeCache(p)
	if err == nil {
		s.addTime("open_cache", "opening its cache", took, atMost(100))
		s.add(Row{Name: "cache_size", Work: "the size of that cache", Value: float64(size) / megabyte, Unit: "MB", Target: atMost(16)})
	}
	return err
}

// timeCache writes the cache of a planet's project, and returns its size and how long it takes to open.
func (s *session) timeCache(p *project.Planet) (size int, opening time.Duration, err error) {
	var compiled bytes.Buffer
	if err := p.Document().Scene().Write(s.ctx, &compiled); err != nil {
		return 0, 0, err
	}
	path := filepath.Join(s.folder, "cache.pvc")
	if err := os.WriteFile(path, compiled.Bytes(), 0o600); err != nil {
		return 0, 0, err
	}
	opening, err = medianOf(s.count(3), func() (time.Duration, error) {
		runtime.GC()
		return timed(func() error { _, err := ground.Open(path); return err })
	})
	return compiled.Len(), opening, err
}

// geographyDrag drags a range across a continent with the baker running, as it does in the editor, so each step's
// preview competes with the view.
func (s *session) geographyDrag(p *project.Planet) error {
	const radius, step, distance = 300e3, 20e3, 2000e3
	b := brushes.New()
	b.At, b.Radius, b.HeightDelta, b.Stage = new(inlandSite), radius, 2500, brushes.Geography
	added, err := p.Add("Range", &b)
	if err != nil {
		return err
	}
	snapshot, err := p.Ground().Exact(s.ctx)
	if err != nil {
		return err
	}
	v := s.viewport(p.Ground(), lookAt(snapshot, inlandSite, distance, 90))
	defer v.Close()
	if _, err := v.settle(); err != nil {
		return err
	}
	p.Ground().BakeInBackground(true)
	defer p.Ground().BakeInBackground(false)
	p.Document().BeginDrag("Move")
	frame, east := p.Shape().Frame(inlandSite), 0.0
	took, err := medianOf(s.count(11), func() (time.Duration, error) {
		east += step
		return v.timeBakedEdit(func() error { return move(p, added[0], p.Shape().Place(frame.At(east, 0))) })
	})
	if err == nil {
		s.addTime("preview", "a step of dragging a geography brush of radius 300 km, seen from 2,000 km, until the preview shows", took, atMost(40))
	}
	return errors.Join(err, p.Document().End())
}
