// Package eventloop schedules work and frames on the UI thread. The editor draws a frame only when there is input or
// something has requested one.
package eventloop

import (
	"sync"
	"time"
)

// PollInterval is how often to redraw progress that has no change notification.
const PollInterval = 250 * time.Millisecond

// Loop holds what the UI thread is to do next. Wake and Post are safe on any goroutine; the rest is for the UI thread.
type Loop struct {
	wake      func()
	deferred  []func()
	nextFrame time.Time

	lock   sync.Mutex
	posted []func()
}

// New returns a loop. Wake must interrupt the UI thread's wait for events, from any goroutine.
func New(wake func()) *Loop { return &Loop{wake: wake} }

// Wake makes the UI thread run posted work and draw a frame.
func (l *Loop) Wake() { l.wake() }

// Post has the UI thread call f before its next frame.
func (l *Loop) Post(f func()) {
	l.lock.Lock()
	l.posted = append(l.posted, f)
	l.lock.Unlock()
	l.wake()
}

// RunPosted calls the functions that have been posted.
func (l *Loop) RunPosted() {
	l.lock.Lock()
	work := l.posted
	l.posted = nil
	l.lock.Unlock()
	for _, f := range work {
		f()
	}
}

// Defer calls f after the current UI pass, when it is safe to replace what the pass is drawing.
func (l *Loop) Defer(f func()) { l.deferred = append(l.deferred, f) }

// RunDeferred calls the deferred functions, and reports whether there were any.
func (l *Loop) RunDeferred() bool {
	work := l.deferred
	l.deferred = nil
	for _, f := range work {
		f()
	}
	return len(work) > 0
}

// RequestFrame asks for a frame after a delay, or at once for 0. Any earlier frame cancels the request.
func (l *Loop) RequestFrame(delay time.Duration) {
	if at := time.Now().Add(delay); l.nextFrame.IsZero() || at.Before(l.nextFrame) {
		l.nextFrame = at
	}
}

// TakeFrameRequest returns and clears the earliest requested time, which is zero if there is none.
func (l *Loop) TakeFrameRequest() time.Time {
	at := l.nextFrame
	l.nextFrame = time.Time{}
	return at
}
