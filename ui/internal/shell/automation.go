package shell

import (
	"image"
	"sync"
	"time"

	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/input"
)

// callQueue holds the functions that tests have asked the UI thread to call.
type callQueue struct {
	lock    sync.Mutex
	waiting []func()
	ready   []func() // queued before the latest poll for events
}

// Call has the UI thread call f once it has handled all the input that was sent before now. It causes no frame. Any
// goroutine may call it; the other methods of this file are for use within f.
func (s *Shell) Call(f func()) {
	s.calls.lock.Lock()
	s.calls.waiting = append(s.calls.waiting, f)
	s.calls.lock.Unlock()
	s.system.interrupt()
}

func (p *callQueue) busy() bool { return len(p.ready) > 0 }

func (p *callQueue) run(s *Shell) {
	for _, f := range p.ready {
		f()
	}
	p.lock.Lock()
	p.ready, p.waiting = p.waiting, nil
	p.lock.Unlock()
	if p.busy() {
		s.window.GetCursorPos() // a round trip to the X server, which delivers all earlier events first
	}
}

// Editor returns the editor's parts.
func (s *Shell) Editor() *editor.Editor { return s.editor }

// Inject handles events at once, as if the window had reported them.
func (s *Shell) Inject(events ...input.Event) {
	for i := range events {
		events[i].Time = time.Now()
	}
	s.dispatch(events)
	s.flushPointerMove()
	s.system.Wake()
}

// Idle reports whether nothing is moving, loading, baking or waiting to be drawn.
func (s *Shell) Idle() bool {
	e := s.editor
	baking, _ := e.Session.Ground().Baking()
	return s.frameState.due.IsZero() && !s.system.woken.Load() && e.Frame.Pending == 0 &&
		(baking == 0 || e.Session.BakingPaused()) && e.Tasks.Idle()
}

// Screenshot draws a frame and returns it.
func (s *Shell) Screenshot() (picture *image.RGBA) {
	s.frameState.onScreenshot = func(taken *image.RGBA) { picture = taken }
	s.frame()
	return picture
}

// ResetDoubleClick keeps the next click from forming a double click with the last, as a pause would.
func (s *Shell) ResetDoubleClick() {
	s.editor.Mouse.ResetDoubleClick()
	s.input.clock = s.input.clock.Add(-time.Second)
}

// Resize asks for another size of window.
func (s *Shell) Resize(width, height int) { s.window.SetSize(width, height) }

// Clipboard returns the text on the system's clipboard.
func (s *Shell) Clipboard() string { return s.system.Text() }

// Title returns the window's title.
func (s *Shell) Title() string { return s.title }
