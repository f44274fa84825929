package shell

import (
	"image"
	"sync"
	"time"

	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/input"
)

// probes are calls from whatever drives the editor from outside: tests, and the maker of the manual's pictures.
type probes struct {
	lock    sync.Mutex
	waiting []func()
	ready   []func() // the window system has been asked for its events since these came
}

// Probe has the window's thread call f once it has handled all the input that was sent before now. It causes no frame.
// Any goroutine may call it; the methods below are for f.
func (s *Shell) Probe(f func()) {
	s.probes.lock.Lock()
	s.probes.waiting = append(s.probes.waiting, f)
	s.probes.lock.Unlock()
	s.system.interrupt()
}

func (p *probes) busy() bool { return len(p.ready) > 0 }

func (p *probes) serve(s *Shell) {
	for _, f := range p.ready {
		f()
	}
	p.lock.Lock()
	p.ready, p.waiting = p.waiting, nil
	p.lock.Unlock()
	if p.busy() {
		s.window.GetCursorPos() // a round trip, which earlier events cannot overtake
	}
}

// Editor returns the editor's state.
func (s *Shell) Editor() *editor.Editor { return s.editor }

// Inject handles events at once, as if the window had reported them.
func (s *Shell) Inject(events ...input.Event) {
	for i := range events {
		events[i].Time = time.Now()
	}
	s.route(events)
	s.catchUp()
	s.system.Wake()
}

// Resting reports whether nothing is moving, loading, baking or waiting to be drawn.
func (s *Shell) Resting() bool {
	e := s.editor
	baking, _ := e.Session.Ground().Baking()
	return s.frames.due.IsZero() && !s.system.woken.Load() && e.Frame.Pending == 0 && (baking == 0 || e.Session.BakingPaused()) && len(e.Tasks.Running()) == 0
}

// Photograph draws a frame and returns it.
func (s *Shell) Photograph() (picture *image.RGBA) {
	s.frames.photograph = func(taken *image.RGBA) { picture = taken }
	s.frame()
	return picture
}

// ForgetClick keeps the next click from making a double click with the last, as a pause would.
func (s *Shell) ForgetClick() {
	s.editor.Mouse.ResetDoubleClick()
	s.feed.clock = s.feed.clock.Add(-time.Second)
}

// Resize asks for another size of window.
func (s *Shell) Resize(width, height int) { s.window.SetSize(width, height) }

// Clipboard returns the text on the system's clipboard.
func (s *Shell) Clipboard() string { return s.system.Text() }

// Title returns the window's title.
func (s *Shell) Title() string { return s.title }
