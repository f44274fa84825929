package ground

import (
	"context"
	"errors"
	"math"
	"runtime/debug"
	"sync/atomic"

	"example.com/planetview/internal/engine/primitive"
	"example.com/planetview/terrain"
)

// baker is the state of a planet's filter baking. Filters bake one at a time, in order, since each may read the last.
type baker struct {
	turn     chan struct{}  // holds a token while a filter bakes
	progress *atomic.Uint64 // the bits of a float64

	// The planet's mutex guards these.
	background bool
	stop       context.CancelFunc // of the background goroutine; nil when none runs
	running    *bakeJob
	onPanic    func(value any, stack []byte)
}

type bakeJob struct {
	filter *primitive.Primitive
	base   uint64
	cancel context.CancelFunc
}

func newBaker() baker { return baker{turn: make(chan struct{}, 1), progress: new(atomic.Uint64)} }

// Exact bakes every pending filter, and returns a snapshot with none.
func (p *Planet) Exact(ctx context.Context) (*Snapshot, error) {
	for {
		s := p.Snapshot()
		if pending, _ := s.brushes().Pending(); pending == 0 {
			return s, nil
		}
		if err := p.bakeNext(ctx); err != nil {
			return nil, err
		}
	}
}

// BakeInBackground turns on or off the baking of filters as they become pending. Turning it off cancels the bake that
// is running, and the last outcomes stay.
func (p *Planet) BakeInBackground(on bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.baker.background = on
	if !on && p.baker.stop != nil {
		p.baker.stop()
		p.baker.stop = nil
	}
	p.steerBaker()
}

// Baking returns how many filters are pending, and how far the first has come, from 0 to 1.
func (p *Planet) Baking() (pending int, progress float64) {
	pending, _ = p.Snapshot().brushes().Pending()
	return pending, math.Float64frombits(p.baker.progress.Load())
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

// steerBaker starts the background goroutine when there is work for it, and stops a bake whose filter has gone. A
// filter that was merely edited bakes on: its outcome is nearer the truth than the last, and during a drag nothing
// would show otherwise. The mutex must be held.
func (p *Planet) steerBaker() {
	s, b := p.Snapshot(), &p.baker
	if job := b.running; job != nil && (job.base != s.baseKey || s.brushes().Current(job.filter) == nil) {
		job.cancel()
	}
	if pending, _ := s.brushes().Pending(); pending == 0 || !b.background || b.stop != nil {
		return
	}
	ctx, stop := context.WithCancel(context.Background())
	b.stop = stop
	go func() {
		defer stop()
		defer p.reportPanic()
		_, _ = p.Exact(ctx) // it fails only when stopped
		p.mutex.Lock()
		defer p.mutex.Unlock()
		if ctx.Err() == nil {
			b.stop = nil
			p.steerBaker()
		}
	}()
}

// bakeNext bakes the first pending filter, if there still is one when its turn comes.
func (p *Planet) bakeNext(ctx context.Context) error {
	select {
	case p.baker.turn <- struct{}{}:
		defer func() { <-p.baker.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	jobCtx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := p.Snapshot()
	_, filter := s.brushes().Pending()
	if filter == nil {
		return nil
	}
	p.setRunning(&bakeJob{filter, s.baseKey, cancel})
	input := s.brushes().Input(filter, s.baseKey)
	outcome, err := s.bake(jobCtx, filter, input, func(done float64) { p.baker.progress.Store(math.Float64bits(done)) })
	p.setRunning(nil)
	if err != nil {
		return ctx.Err() // nil when only this job was overtaken
	}
	overtaken := errors.New("the filter has changed")
	_ = p.publish(func(next *Snapshot) error {
		now := next.brushes().Current(filter)
		if now == nil || !now.Pending() || next.Shape() != s.Shape() {
			return overtaken
		}
		_, first := next.brushes().Pending()
		exact := first == now && (next.Revision() == s.Revision()+1 || next.brushes().Input(now, next.baseKey) == input)
		next.take(next.brushes().WithOutcome(now, outcome, exact))
		return nil
	})
	return nil
}

func (p *Planet) setRunning(job *bakeJob) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.baker.running = job
	p.baker.progress.Store(0)
}

// bake runs a filter, unless the outcome for this very input is remembered, as it is after an undo.
func (s *Snapshot) bake(ctx context.Context, filter *primitive.Primitive, input uint64, progress func(float64)) (*primitive.Outcome, error) {
	if outcome, ok := s.memo.outcomes.get(input); ok {
		return outcome, nil
	}
	outcome, err := filter.Bake(ctx, s.Shape(), input, func(points []terrain.Vec, heights []float64) {
		e := s.evaluator(len(points), s.Shape().MaxLevel())
		defer e.release()
		for i, point := range points {
			e.SetPoint(i, point)
		}
		e.gather(filter.Reads)
		e.run()
		copy(heights, e.Height)
	}, progress)
	if err == nil {
		s.memo.outcomes.put(input, outcome, outcome.Bytes())
	}
	return outcome, err
}
