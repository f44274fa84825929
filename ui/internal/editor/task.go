package editor

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync/atomic"
	"time"
)

// Task is work on another goroutine. The status bar shows its progress, with a button that cancels it.
type Task struct {
	Label string
	// Cancel asks it to stop.
	Cancel   func()
	permille atomic.Int32
	ended    chan struct{}
}

// Progress returns how much is done, 0..1.
func (t *Task) Progress() float64 { return float64(t.permille.Load()) / 1000 }

// Start runs work on a goroutine of its own, where it must not touch the editor or the document. Afterwards, on the
// window's thread, done is called if it succeeded and an alert is shown if it failed. Done may be nil.
func (e *Editor) Start(label string, work func(ctx context.Context, progress func(fraction float64)) error, done func()) *Task {
	ctx, cancel := context.WithCancel(context.Background())
	t := &Task{Label: label, Cancel: cancel, ended: make(chan struct{})}
	e.tasks = append(e.tasks, t)
	e.Go(func() {
		defer close(t.ended)
		defer cancel()
		err := work(ctx, func(fraction float64) {
			if now := int32(1000 * fraction); t.permille.Swap(now)/20 != now/20 {
				e.System.Wake()
			}
		})
		e.Post(func() {
			e.tasks = slices.DeleteFunc(slices.Clone(e.tasks), func(other *Task) bool { return other == t })
			switch {
			case errors.Is(err, context.Canceled):
				e.Say(label + ": cancelled")
			case err != nil:
				e.Alert(label+" failed", err)
			case done != nil:
				done()
			}
		})
	})
	return t
}

// Tasks lists the tasks that are running.
func (e *Editor) Tasks() []*Task { return e.tasks }

// StopTasks cancels every task and waits for it, so that none leaves half a file.
func (e *Editor) StopTasks() {
	for _, t := range e.tasks {
		t.Cancel()
		<-t.ended
	}
}

// ProgressInterval is how often progress that nobody reports is looked at.
const ProgressInterval = 250 * time.Millisecond

// PauseBaking cancels the baking of the current planet's filters, or lets it go on.
func (e *Editor) PauseBaking(paused bool) {
	if paused != e.BakingPaused() {
		e.unbaked[e.planet] = paused
		e.planet.BakeInBackground(!paused)
	}
}

// BakingPaused reports whether the user has cancelled the current planet's baking.
func (e *Editor) BakingPaused() bool { return e.unbaked[e.planet] }

// Go runs f on a goroutine that the user does not see. A panic in it saves the recovery file and ends the editor.
func (e *Editor) Go(f func()) {
	go func() {
		defer func() {
			if value := recover(); value != nil {
				e.Crash(value, debug.Stack())
			}
		}()
		f()
	}()
}

// Fault is a panic that was caught on another goroutine.
type Fault struct {
	Cause string
	Stack []byte
}

// Crash saves the recovery file, and passes a worker's panic on to the window's thread. Any goroutine may call it.
func (e *Editor) Crash(value any, stack []byte) {
	_ = e.Rescue() // the window's thread tries again, and reports a failure
	e.Post(func() { panic(Fault{fmt.Sprint(value), stack}) })
}
