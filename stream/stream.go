// Package stream decides which chunks of a scene's planets a camera needs, builds their meshes on workers, and keeps
// them within budgets of triangles, memory and time. It knows no renderer: meshes go to an Uploader, and each frame
// gives a list of what to draw.
package stream

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"time"

	"example.com/planetview/ground"
)

// Config sets up a Streamer. Only Uploader is needed.
type Config struct {
	Uploader Uploader
	Workers  int // jobs at a time; by default one less than the processors, and at least 2
	// Executor runs a task some time later, on any goroutine, and must not wait for it. By default each worker is a
	// goroutine; give one to use an engine's own job system, or to step the work in a test.
	Executor func(task func())

	MemoryBudget int64 // bytes of buffers and posts; 256 MiB by default
	// UploadBudget is the time that one Update spends on uploads. By default it is 2 ms, and up to 10 ms when frames are slow.
	UploadBudget time.Duration

	// Wake is called, on any goroutine, when another Update would make progress.
	Wake func()
	// OnPanic is called on a worker that panicked, which then goes on. Without it the panic ends the program.
	OnPanic func(value any, stack []byte)
}

const (
	defaultMemoryBudget = 256 << 20
	// editPause is how long after the last edit work that is out of sight starts again.
	editPause = 200 * time.Millisecond
)

// Streamer streams the planets of one scene for one camera. Its methods are for one goroutine.
type Streamer struct {
	config  Config
	store   store
	pool    *pool
	planets []*planet
	results []func() // collected, and waiting for upload time

	view              View // the last that was not frozen
	onstage, offstage selection
	agenda            agenda
	editedAt          time.Time
	pause             *time.Timer
	frame             Frame

	worlds   []*world // scratch
	outlooks []*outlook
	nearest  []uint64 // the bits of a leaf's distance above its index, which sort quicker than the leaves
}

// New returns a Streamer with nothing resident.
func New(config Config) *Streamer {
	config.Workers = cmp.Or(config.Workers, max(runtime.GOMAXPROCS(0)-1, 2))
	config.MemoryBudget = cmp.Or(config.MemoryBudget, defaultMemoryBudget)
	s := &Streamer{config: config, store: store{uploader: config.Uploader, frame: 1}}
	s.pool = newPool(&config)
	s.pause = time.AfterFunc(editPause, s.pool.wake)
	s.pause.Stop()
	return s
}

// Close drops the queued work and releases every buffer. Wake is not called once it has returned.
func (s *Streamer) Close() {
	s.pause.Stop()
	s.pool.close()
	s.follow(nil)
	s.results = nil
}

// Update uploads what the workers have finished, selects for a view, and gives them what it lacks. It never waits for
// them. A planet is known by its pointer from one call to the next; seconds is the time since the last.
func (s *Streamer) Update(planets []*ground.Planet, view View, seconds float64) *Frame {
	if !(seconds > 0) {
		seconds = 0
	}
	seconds = min(seconds, longestStep)
	uploads := s.config.UploadBudget
	if uploads == 0 {
		uploads = min(max(time.Duration(seconds/4*float64(time.Second)), 2*time.Millisecond), 10*time.Millisecond)
	}
	return s.step(planets, view, pace{seconds: seconds, uploads: uploads})
}

// Settle waits until a view is fully streamed and nothing is easing any more, and returns that frame. It shows the
// planets' snapshots as they come, and so does not wait for their filters.
func (s *Streamer) Settle(ctx context.Context, planets []*ground.Planet, view View) (*Frame, error) {
	for {
		frame := s.step(planets, view, pace{seconds: sinkSeconds, uploads: time.Hour, paused: true, afresh: true})
		if err := cmp.Or(s.pool.failed(), ctx.Err()); err != nil {
			return nil, err
		}
		switch {
		case frame.Animating:
		case frame.Complete:
			return frame, nil
		default:
			select {
			case <-s.pool.landed:
			case <-ctx.Done():
			}
		}
	}
}

// longestStep is the most seconds that one frame eases by, so that the first after a rest does not jump.
const longestStep = 0.1

// pace is how far one step goes.
type pace struct {
	seconds float64
	uploads time.Duration
	paused  bool // edits count as having paused
	afresh  bool // what was selected before does not count, so that one view always gives one picture
}

func (s *Streamer) step(planets []*ground.Planet, view View, p pace) *Frame {
	if !view.Frozen || s.view.Quality == (Quality{}) {
		s.view = view
		s.view.Quality = cmp.Or(view.Quality, Low)
	}
	s.frame = Frame{Planets: s.frame.Planets}
	s.land(p.uploads)
	s.follow(planets)
	for _, planet := range s.planets {
		if planet.catchUp(s, p.seconds) {
			s.editedAt = time.Now()
			s.pause.Reset(editPause)
		}
	}

	s.agenda = agenda{queue: s.agenda.queue, editing: !p.paused && time.Since(s.editedAt) < editPause}
	s.store.frame++
	s.selectTiles(&s.offstage, p, func(p *planet) *world { return p.coming })
	s.selectTiles(&s.onstage, p, func(p *planet) *world { return p.shown })
	s.listDraws(p.seconds)
	s.agenda.queue = s.pool.replace(s.agenda.queue)
	s.tidy()
	return &s.frame
}

// land uploads results for as long as the budget lasts, and always at least one.
func (s *Streamer) land(budget time.Duration) {
	s.results = s.pool.collect(s.results)
	start, done := time.Now(), 0
	for done < len(s.results) && (done == 0 || time.Since(start) < budget) {
		s.results[done]()
		done++
	}
	s.results = slices.Delete(s.results, 0, done)
}

// follow makes the Streamer's planets those given, and keeps what it has of the ones that it knows.
func (s *Streamer) follow(planets []*ground.Planet) {
	if slices.EqualFunc(s.planets, planets, func(p *planet, source *ground.Planet) bool { return p.source == source }) {
		return
	}
	old := s.planets
	s.planets = make([]*planet, len(planets))
	for k, source := range planets {
		if at := slices.IndexFunc(old, func(p *planet) bool { return p.source == source }); at >= 0 {
			s.planets[k] = old[at]
			old = slices.Delete(old, at, at+1)
		} else {
			s.planets[k] = newPlanet(&s.store, source)
		}
	}
	for _, p := range old {
		p.close()
	}
}

// tidy keeps to the memory budget, and sums the frame up.
func (s *Streamer) tidy() {
	f := &s.frame
	s.worlds = s.worlds[:0]
	for _, p := range s.planets {
		s.worlds = append(s.worlds, p.shown)
		if p.coming != nil {
			s.worlds = append(s.worlds, p.coming)
		}
		// A planet that is behind with nothing left to build catches up in the next frame.
		f.Animating = f.Animating || p.behind() && s.agenda.pending == 0
	}
	var far int64
	for _, w := range s.worlds {
		far += w.farBytes()
	}
	s.store.trim(s.worlds, s.tileBudget(far))
	clear(s.worlds)

	f.Animating = f.Animating || len(s.results) > 0
	f.Pending, f.Complete = s.agenda.pending, s.agenda.pending == 0 && !slices.ContainsFunc(s.planets, (*planet).behind)
	f.Built, f.Resident, f.Bytes = s.store.built, s.store.resident, s.store.bytes+far
}

// tileBudget returns what the far planets leave of the memory budget, and at least half of it.
func (s *Streamer) tileBudget(far int64) int64 {
	return max(s.config.MemoryBudget-far, s.config.MemoryBudget/2)
}
