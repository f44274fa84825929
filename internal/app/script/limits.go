package script

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/metrics"
	"time"

	"go.starlark.net/starlark"

	"example.com/planetview/internal/app/script/internal/starlarkinit"
)

func init() { starlarkinit.Done() }

// Limits are the resources after which a script is stopped with ErrRanAway.
type Limits struct {
	Steps  uint64 // of the interpreter, which are the same on every machine
	Time   time.Duration
	Memory uint64 // bytes by which the program's heap may grow
}

// DefaultLimits stop an empty loop within seconds, and leave room for some hundred thousand brushes.
var DefaultLimits = Limits{Steps: 50_000_000, Time: 30 * time.Second, Memory: 1 << 30}

const (
	maxCalls = 1000 // the depth of the call stack
	maxLines = 1_000_000
	// stopGracePeriod is how long a cancelled script has to reach its next step before it is abandoned.
	stopGracePeriod = time.Second
)

var (
	// ErrRanAway is the cause of an Error that larger Limits would avoid.
	ErrRanAway = errors.New("the script ran away")

	errMemory    = fmt.Errorf("%w: it is past the limit on memory", ErrRanAway)
	errAbandoned = errors.New("it was in the middle of one long operation")
)

// supervise runs work on its own goroutine and enforces the time and memory limits. It returns even if one operation
// never ends.
func (r *run) supervise(ctx context.Context, work func(*starlark.Thread) error) error {
	ctx, release := context.WithTimeoutCause(ctx, r.Limits.Time, fmt.Errorf("%w: it is past the limit of %v", ErrRanAway, r.Limits.Time))
	defer release()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	r.ctx, r.startHeap = ctx, heapBytes()
	thread := r.newThread(stop)
	done := make(chan error, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- fmt.Errorf("internal error: %v", cause)
			}
		}()
		done <- work(thread)
	}()
	tick := time.NewTicker(5 * time.Millisecond)
	defer tick.Stop()
	for ctx.Err() == nil {
		select {
		case err := <-done:
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			return err
		case <-tick.C:
			// The slack keeps a script that is just within its limit from collecting garbage at every step.
			r.heapOverLimit.Store(heapBytes() > r.startHeap+r.Limits.Memory+r.Limits.Memory/4)
		case <-ctx.Done():
		}
	}
	thread.Cancel("stopped")
	select {
	case <-done: //nolint:errcheck // it says only that the thread was cancelled
		return context.Cause(ctx)
	case <-time.After(stopGracePeriod):
		return fmt.Errorf("%w; %w", context.Cause(ctx), errAbandoned)
	}
}

func (r *run) newThread(stop context.CancelCauseFunc) *starlark.Thread {
	thread := &starlark.Thread{Load: func(*starlark.Thread, string) (starlark.StringDict, error) {
		return nil, errors.New("a script cannot read files, and all its functions are there without load")
	}}
	halt := func(err error) {
		stop(err)
		thread.Cancel("stopped")
	}
	thread.Print = func(_ *starlark.Thread, line string) {
		if r.printed++; r.printed > maxLines {
			halt(errors.New("the script has printed past the limit of 1,000,000 lines"))
		} else if r.Print != nil {
			r.Print(line)
		}
	}
	thread.SetLocal("run", r)
	thread.SetMaxExecutionSteps(1) // so that the hook sees every step
	thread.OnMaxSteps = func(*starlark.Thread) {
		if err := r.checkStep(thread); err != nil {
			halt(err)
		}
	}
	return thread
}

func (r *run) checkStep(thread *starlark.Thread) error {
	if line := thread.DebugFrame(0).Position().Line; line != r.line.Load() {
		r.line.Store(line)
	}
	switch {
	case thread.Steps > r.Limits.Steps:
		return fmt.Errorf("%w: it is past the limit of %d steps", ErrRanAway, r.Limits.Steps)
	case thread.CallStackDepth() > maxCalls:
		return fmt.Errorf("functions call one another past the limit of %d deep", maxCalls)
	case r.heapOverLimit.Load():
		runtime.GC()
		if r.heapOverLimit.Store(false); heapBytes() > r.startHeap+r.Limits.Memory {
			return fmt.Errorf("%w, %d MiB", errMemory, r.Limits.Memory>>20)
		}
	}
	return nil
}

func heapBytes() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
