// Package task runs the editor's background work, and delivers its results and panics to the UI thread.
package task

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync/atomic"

	"example.com/planetview/ui/internal/eventloop"
	"example.com/planetview/ui/internal/notify"
)

// Task is background work that the status bar shows, with a progress bar and a cancel button.
type Task struct {
	Label string
	// Cancel cancels the work's context.
	Cancel   func()
	permille atomic.Int32
	ended    chan struct{}
}

// Progress returns the fraction that is done, 0..1.
func (t *Task) Progress() float64 { return float64(t.permille.Load()) / 1000 }

// Runner starts background work. The work must not touch the document or any UI state.
type Runner struct {
	loop          *eventloop.Loop
	notices       *notify.Center
	writeRecovery func() error
	running       []*Task
	unfinished    int // calls of Go
}

// NewRunner returns a runner. WriteRecovery is called on the goroutine that panicked, to save the user's work.
func NewRunner(loop *eventloop.Loop, notices *notify.Center, writeRecovery func() error) *Runner {
	return &Runner{loop: loop, notices: notices, writeRecovery: writeRecovery}
}

// Start runs work as a Task. When it ends, the UI thread calls done (which may be nil) if it succeeded, and otherwise
// tells the user that it failed or was cancelled.
func (r *Runner) Start(label string, work func(ctx context.Context, progress func(fraction float64)) error, done func()) *Task {
	ctx, cancel := context.WithCancel(context.Background())
	t := &Task{Label: label, Cancel: cancel, ended: make(chan struct{})}
	r.running = append(r.running, t)
	r.Go(func() func() {
		defer close(t.ended)
		defer cancel()
		err := work(ctx, func(fraction float64) {
			if now := int32(1000 * fraction); t.permille.Swap(now)/20 != now/20 { // redraw every 2%
				r.loop.Wake()
			}
		})
		return func() {
			r.running = slices.DeleteFunc(slices.Clone(r.running), func(other *Task) bool { return other == t })
			switch {
			case errors.Is(err, context.Canceled):
				r.notices.ShowToast(label + ": cancelled")
			case err != nil:
				r.notices.Alert(label+" failed", err)
			case done != nil:
				done()
			}
		}
	})
	return t
}

// Running lists the tasks that have not finished.
func (r *Runner) Running() []*Task { return r.running }

// StopAll cancels every task and waits for it, so that none leaves a partial file.
func (r *Runner) StopAll() {
	for _, t := range r.running {
		t.Cancel()
		<-t.ended
	}
}

// Go runs work on a new goroutine without showing it, and then calls the function that it returns on the UI thread.
func (r *Runner) Go(work func() (done func())) {
	r.unfinished++
	go func() {
		defer func() {
			if value := recover(); value != nil {
				r.ForwardPanic(value, debug.Stack())
			}
		}()
		done := work()
		r.loop.Post(func() {
			r.unfinished--
			done()
		})
	}()
}

// Idle reports whether all work has ended, shown or not.
func (r *Runner) Idle() bool { return r.unfinished == 0 }

// Panic is a panic that was recovered on another goroutine.
type Panic struct {
	Cause string
	Stack []byte
}

// ForwardPanic writes the recovery file, and then panics on the UI thread with a Panic, which ends the editor. Any
// goroutine may call it.
func (r *Runner) ForwardPanic(value any, stack []byte) {
	_ = r.writeRecovery() // the UI thread tries again, and reports a failure
	r.loop.Post(func() { panic(Panic{fmt.Sprint(value), stack}) })
}
