package ground

import (
	"context"
	"errors"
	"math"
	"runtime/debug"
	"sync/atomic"

	"example.com/planetview/internal/engine/pipeline"
	"example.com/planetview/terrain"
)

// baker runs the jobs of every stage that bakes. They run one at a time, in order, since each may read the last.
type baker struct {
	semaphore chan struct{}  // holds a token while a job runs
	progress  *atomic.Uint64 // the bits of a float64

	// The planet's mutex guards these.
	background bool
	mode       pipeline.BakeMode  // of the background goroutine
	stop       context.CancelFunc // of the background goroutine; nil when none runs
	job        pipeline.Job       // nil when none runs
	cancelJob  context.CancelFunc
	onPanic    func(value any, stack []byte)
}

func newBaker() baker {
	return baker{semaphore: make(chan struct{}, 1), progress: new(atomic.Uint64), mode: pipeline.PreviewsFirst}
}

// Exact bakes the drainage and every filter that are pending, and returns a snapshot with none.
func (p *Planet) Exact(ctx context.Context) (*Snapshot, error) {
	for {
		s := p.Snapshot()
		if s.world.PendingBakes() == 0 {
			return s, nil
		}
		if err := p.bakeNext(ctx, pipeline.NoPreviews); err != nil {
			return nil, err
		}
	}
}

// ExactAt is Exact for a caller that only samples some points on a level. It leaves pending the filters that cannot affect
// those, so elsewhere the snapshot may be approximate.
func (p *Planet) ExactAt(ctx context.Context, points []terrain.Vec, level int) (*Snapshot, error) {
	for {
		s := p.Snapshot()
		if s.world.AwaitsWideBakes() {
			if err := p.bakeNext(ctx, pipeline.NoPreviews); err != nil {
				return nil, err
			}
			continue
		}
		pending := s.world.SurfaceBakesFor(points, level)
		if len(pending) == 0 {
			return s, nil
		}
		for _, primitive := range pending {
			if err := p.bake(ctx, func(w *pipeline.World) pipeline.Job { return w.SurfaceBake(primitive) }); err != nil {
				return nil, err
			}
		}
	}
}

// BakeCostAt is BakeCost for ExactAt.
func (s *Snapshot) BakeCostAt(points []terrain.Vec, level int) (seconds, bytes float64) {
	seconds, bytes = s.world.BakeCost()
	surfaceSeconds, surfaceBytes := s.world.Brushes.BakeCost(false)
	neededSeconds, neededBytes := s.world.Brushes.CostOf(s.world.SurfaceBakesFor(points, level))
	return seconds - surfaceSeconds + neededSeconds, bytes - surfaceBytes + neededBytes
}

// Preview is a quick stand-in for Exact: it bakes the pending planet-wide stages on coarse grids, as a drag does. Filters
// that come after such a stage are left pending, and the snapshot is Approximate.
func (p *Planet) Preview(ctx context.Context) (*Snapshot, error) {
	for {
		s := p.Snapshot()
		if s.world.NextBake(pipeline.PreviewsOnly) == nil {
			return s, nil
		}
		if err := p.bakeNext(ctx, pipeline.PreviewsOnly); err != nil {
			return nil, err
		}
	}
}

// BakeInBackground turns on or off the baking of drainage and filters as they become pending. Turning it off cancels
// the bake that is running, and the last results stay.
func (p *Planet) BakeInBackground(on bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.baker.background = on
	if !on && p.baker.stop != nil {
		p.baker.stop()
		p.baker.stop = nil
	}
	p.updateBaker()
}

// SetDragging says that edits are coming in quick succession, or have stopped. Meanwhile the background only previews
// the drainage. The full bakes of a drag's passing states would delay the previews, and push the state before the drag
// out of the cache that makes an undo instant. The journal also reports only the stretch of a river or a road whose ground
// changes, so posts beside the rest of it may stay marked as approximate.
func (p *Planet) SetDragging(on bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.baker.mode = pipeline.PreviewsFirst; on {
		p.baker.mode = pipeline.PreviewsOnly
	}
	p.updateBaker()
}

// Baking returns how many bakes are pending, of drainage or of filters, and how far the first has come, from 0 to 1.
func (p *Planet) Baking() (pending int, progress float64) {
	return p.Snapshot().world.PendingBakes(), math.Float64frombits(p.baker.progress.Load())
}

// OnPanic sets the function that is told when baking in the background panics, so that work can be saved first.
// Without one, the panic ends the program as usual.
func (p *Planet) OnPanic(report func(value any, stack []byte)) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.baker.onPanic = report
}

func (p *Planet) reportPanic() {
	p.mutex.Lock()
	report := p.baker.onPanic
	p.mutex.Unlock()
	if report == nil {
		return
	}
	if value := recover(); value != nil {
		report(value, debug.Stack())
	}
}

// updateBaker cancels a job that the newest snapshot has no use for, and starts the next in the background if none
// runs there. The mutex must be held.
func (p *Planet) updateBaker() {
	world, b := p.Snapshot().world, &p.baker
	if b.job != nil && b.job.Obsolete(world) {
		b.cancelJob()
	}
	if !b.background || b.stop != nil || world.NextBake(b.mode) == nil {
		return
	}
	ctx, stop := context.WithCancel(context.Background())
	b.stop = stop
	mode := b.mode
	go func() {
		defer stop()
		defer p.reportPanic()
		_ = p.bakeNext(ctx, mode) // it fails only when stopped
		p.mutex.Lock()
		defer p.mutex.Unlock()
		if ctx.Err() == nil {
			b.stop = nil
			p.updateBaker()
		}
	}()
}

// bakeNext runs the first pending job, if there still is one once no other runs.
func (p *Planet) bakeNext(ctx context.Context, mode pipeline.BakeMode) error {
	return p.bake(ctx, func(w *pipeline.World) pipeline.Job { return w.NextBake(mode) })
}

// bake runs the job that pick returns for the newest world, if any, once no other runs.
func (p *Planet) bake(ctx context.Context, pick func(*pipeline.World) pipeline.Job) error {
	select {
	case p.baker.semaphore <- struct{}{}:
		defer func() { <-p.baker.semaphore }()
	case <-ctx.Done():
		return ctx.Err()
	}
	job := pick(p.Snapshot().world)
	if job == nil {
		return nil
	}
	jobCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	p.setJob(job, cancel)
	err := job.Run(jobCtx, func(done float64) { p.baker.progress.Store(math.Float64bits(done)) })
	p.setJob(nil, nil)
	if err != nil {
		return ctx.Err() // nil when only this job was cancelled
	}
	_ = p.publish(func(next *Snapshot) error {
		if !job.Commit(next.world) {
			return errObsolete
		}
		return nil
	})
	return nil
}

var errObsolete = errors.New("the planet has changed since the job started")

func (p *Planet) setJob(job pipeline.Job, cancel context.CancelFunc) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.baker.job, p.baker.cancelJob = job, cancel
	p.baker.progress.Store(0)
	if job != nil && job.Obsolete(p.Snapshot().world) { // an edit came between choosing the job and now
		cancel()
	}
}
