// Package editor is the state that every part of the window shares: the open file, the camera, the selection and the
// tool in hand. Panels, tools and commands live in packages of their own and register here. All of it belongs to the
// window's thread; Post is the way in from any other.
package editor

import (
	"sync"
	"time"

	"example.com/planetview/ground"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/render"
	"example.com/planetview/ui/internal/camera"
	"example.com/planetview/ui/internal/widget"
)

// System is what the editor needs from the window that shows it.
type System interface {
	widget.Textures
	// Wake asks for a frame. Any goroutine may call it.
	Wake()
	Clipboard() string
	SetClipboard(text string)
	// CapturePointer hides the pointer and frees it from the screen's edges, or gives it back.
	CapturePointer(on bool)
}

// Editor is one open window's state.
type Editor struct {
	System System
	Prefs  *Prefs
	// Doc is the open project, or nil while a cache is being viewed.
	Doc *project.Document
	// Camera is in the current planet's own space.
	Camera   camera.Camera
	View     View
	Viewport widget.Rect
	// Frame describes the last frame that was drawn.
	Frame Frame
	// Group is the outliner group that takes new brushes.
	Group string

	cache     *ground.Scene
	cachePath string
	planet    *ground.Planet
	unbaked   map[*ground.Planet]bool
	shown     shown
	selection selection
	pointer   pointerState
	motion    motion
	gesture   gesture
	picker    picker
	tool      *Tool
	handlers  map[*Tool]Handler
	panels    map[*Panel]Content
	dialogs   []*Dialog
	banners   []*Banner
	toast     Toast
	tasks     []*Task
	deferred  []func()
	wakeAt    time.Time
	quit      bool

	posted struct {
		sync.Mutex
		work []func()
		doc  *project.Document // for Rescue, which any goroutine may call
	}
}

// Frame is what drawing a frame found and cost.
type Frame struct {
	render.Stats
	Number   int
	Time     time.Duration
	Device   string
	Software bool
}

// New returns an editor with nothing open. Open or NewProject must succeed before any other use.
func New(system System, prefs *Prefs) *Editor {
	e := &Editor{System: system, Prefs: prefs, View: defaultView(), panels: map[*Panel]Content{}}
	e.motion.pace = 1
	return e
}

// Post has the window's thread call f before its next frame. Any goroutine may call it.
func (e *Editor) Post(f func()) {
	e.posted.Lock()
	e.posted.work = append(e.posted.work, f)
	e.posted.Unlock()
	e.System.Wake()
}

// Poll takes in what other goroutines and other programs have done.
func (e *Editor) Poll() {
	e.posted.Lock()
	work := e.posted.work
	e.posted.work = nil
	e.posted.Unlock()
	for _, f := range work {
		f()
	}
	if e.Doc != nil && !e.gesture.open {
		for _, notice := range e.Doc.Poll() {
			e.notice(notice)
		}
	}
	e.follow()
}

// WakeIn asks for a frame after a delay, or at once for 0. The wish lasts until the next frame.
func (e *Editor) WakeIn(delay time.Duration) {
	if at := time.Now().Add(delay); e.wakeAt.IsZero() || at.Before(e.wakeAt) {
		e.wakeAt = at
	}
}

// TakeWake returns the earliest time that WakeIn has asked for, or the zero time, and forgets it.
func (e *Editor) TakeWake() time.Time {
	at := e.wakeAt
	e.wakeAt = time.Time{}
	return at
}

// Quit ends the editor, after asking about running tasks and unsaved changes.
func (e *Editor) Quit() {
	quit := func() { e.AfterSaving("quitting", func() { e.quit = true }) }
	if len(e.tasks) == 0 {
		quit()
		return
	}
	e.Ask(&Dialog{
		Name: "busy", Title: "Quit now?", Text: e.tasks[0].Label + " has not finished, and will be cancelled.",
		Buttons: []Button{{Label: "Wait"}, {Label: "Quit", Do: quit}},
	})
}

// Done reports whether the user has quit.
func (e *Editor) Done() bool { return e.quit }

// Rescue writes unsaved work to the recovery file at once. Any goroutine may call it.
func (e *Editor) Rescue() error {
	e.posted.Lock()
	doc := e.posted.doc
	e.posted.Unlock()
	if doc == nil {
		return nil
	}
	return doc.WriteRecovery()
}

// Close stops the tasks and closes the document, which deletes its recovery file.
func (e *Editor) Close() {
	e.StopTasks()
	if e.Doc != nil {
		e.Doc.Close()
	}
}
