// Package shell is the editor's window: its event loop, the dispatch of input, and the menu bar, toolbar, status bar
// and docks around the viewport.
package shell

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/internal/app/display"
	"example.com/planetview/render"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/glfwinput"
	"example.com/planetview/ui/internal/prefs"
	"example.com/planetview/ui/internal/screen"
	"example.com/planetview/ui/internal/task"
	"example.com/planetview/ui/internal/widget"
)

// The range of the interface's scale.
const (
	MinScale = 0.75
	MaxScale = 4.0
)

// Options says what the window starts with.
type Options struct {
	File, Planet string
	Home         string  // the folder for preferences and recovery files
	Scale        float32 // 0 takes the preference, or else the screen's
	// Alert, if set, shows the user why no window can open.
	Alert func(error)
	// Steady keeps the first quality whatever frames cost, and compiles no shader ahead. It is for tests.
	Steady bool
	// NoScene leaves the viewport blank, and streams no ground. It is for tests that look at no picture.
	NoScene bool
	// Started, if set, is given the shell just before its first frame.
	Started func(*Shell)
}

// Shell is the running window.
type Shell struct {
	options  Options
	window   *display.Window
	renderer *render.Renderer
	system   *system
	queue    *glfwinput.Queue
	gui      *widget.Context
	editor   *editor.Editor
	log      graphicsLog

	input      imguiInput
	frameState frameState
	calls      callQueue
	title      string
	waiting    bool // the thread is in GLFW's wait for events
}

// Run opens the window and serves it until the user quits or ctx ends. It must be called on the main thread.
func Run(ctx context.Context, o Options) (err error) {
	s := &Shell{options: o, system: &system{}}
	s.editor = editor.New(s.system, prefs.Load(o.Home))
	// Read the file first, so that the window responds as soon as it appears.
	if err := s.open(); err != nil {
		return err
	}
	s.log = newGraphicsLog(o.Home)
	if s.window, err = display.Open(display.Options{Width: 640, Height: 400, Hidden: true}); err != nil {
		return s.failToStart(err)
	}
	defer s.window.Close()
	if s.renderer, err = render.New(); err != nil {
		return s.failToStart(err)
	}
	defer s.renderer.Close()
	s.log.add("%s (%s)", s.renderer.Device(), s.renderer.Driver())
	s.show()
	s.editor.Chooser.Owner = s.window.DialogOptions()
	s.editor.View.AutoQuality = s.editor.Prefs.Quality == ""
	s.editor.Viewport.DrawnHeight = s.renderer.DrawnHeight
	s.renderer.OnWake(s.system.Wake)
	s.renderer.OnPanic(s.editor.Tasks.ForwardPanic)
	s.editor.View.Quality = cmp.Or(s.editor.Prefs.Quality, s.renderer.DefaultQuality())
	s.system.attach(s.window, s.renderer)
	defer s.system.detach()
	s.createContext()
	defer func() { s.gui.Close() }()
	defer func() {
		if value := recover(); value != nil {
			err = s.reportPanic(value)
		}
	}()
	defer context.AfterFunc(ctx, s.system.Wake)()
	if o.Started != nil {
		o.Started(s)
	}
	for !s.editor.Files.Done() && ctx.Err() == nil {
		s.iterate()
	}
	return s.finish(ctx)
}

func (s *Shell) open() error {
	e := s.editor
	err := e.Files.OpenAtStart(s.options.File, func() error {
		if s.options.Planet == "" {
			return nil
		}
		return e.Navigator.StartAt(s.options.Planet)
	})
	if err != nil {
		e.Close()
	}
	return err
}

// show sizes the window to fit the screen, installs its callbacks, and then shows it.
func (s *Shell) show() {
	w := s.window
	points, _ := w.GetSize()
	pixels, _ := w.GetFramebufferSize()
	scale := float64(s.scale()) * float64(points) / float64(max(pixels, 1))
	width, height := int(float64(s.editor.Prefs.Window[0])*scale), int(float64(s.editor.Prefs.Window[1])*scale)
	w.Place(image.Pt(width, height))
	s.queue = glfwinput.Listen(w.Window)
	if runtime.GOOS != "linux" {
		s.queue.OnRefresh = s.redrawWhileWaiting
	}
	w.Show()
	s.updateTitle()
	glfw.SwapInterval(1)
	s.system.Wake()
}

func (s *Shell) scale() float32 {
	scale := s.options.Scale
	if scale == 0 {
		scale = s.editor.Prefs.Scale
	}
	if scale == 0 {
		scale, _ = s.window.GetContentScale()
	}
	return max(MinScale, min(scale, MaxScale))
}

func (s *Shell) createContext() {
	s.gui = widget.NewContext(s.scale(), s.system)
	io := imgui.CurrentIO()
	io.SetBackendFlags(imgui.BackendFlagsRendererHasVtxOffset | imgui.BackendFlagsHasMouseCursors)
	io.SetClipboard(imguiClipboard{s.system})
	s.editor.Viewport.Scale = screen.Scale(widget.Scale())
	for _, key := range editingKeys {
		io.KeyMap(key, key)
	}
	s.runUntilStable() // input is hit-tested against the last layout, so there must be one
}

func (s *Shell) updateTitle() {
	e := s.editor
	title := e.Session.FileName()
	if e.Session.Doc == nil {
		title += " (viewing)"
	} else if e.Session.Doc.Dirty() {
		title += " *"
	}
	if title += " - planetview"; title != s.title {
		s.title = title
		s.window.SetTitle(title)
	}
}

// iterate is one turn of the event loop: it waits until there is work, and does it.
func (s *Shell) iterate() {
	due := s.frameState.due
	next := due
	if next.IsZero() {
		next = s.frameState.warmUpDue
	}
	s.waiting = true
	switch wait := time.Until(next); {
	case s.system.woken.Load() || s.calls.busy() || !next.IsZero() && wait <= 0:
		glfw.PollEvents()
	case next.IsZero():
		glfw.WaitEvents()
	default:
		glfw.WaitEventsTimeout(wait.Seconds())
	}
	s.waiting = false
	events := s.queue.Take()
	if s.system.woken.Swap(false) || len(events) > 0 || !due.IsZero() && !time.Now().Before(due) {
		s.editor.Poll()
		if widget.Scale() != s.scale() {
			s.gui.Close()
			s.createContext()
		}
		s.dispatch(events)
		if !s.editor.Files.Done() {
			s.frame()
		}
	} else {
		s.warmUp()
	}
	s.calls.run(s)
}

// redrawWhileWaiting draws a frame from within the wait for events. Windows and macOS do not return from that wait while
// the user drags the window's edge.
func (s *Shell) redrawWhileWaiting() {
	if s.waiting {
		s.waiting = false
		s.frame()
		s.waiting = true
	}
}

func (s *Shell) finish(ctx context.Context) error {
	e := s.editor
	if width, height := s.window.GetFramebufferSize(); width > 0 && height > 0 {
		e.Prefs.Window = [2]int{int(float32(width) / s.scale()), int(float32(height) / s.scale())}
	}
	_ = e.Prefs.Save() // a read-only home folder is no reason to fail
	e.Mouse.CommitDrag()
	if doc := e.Session.Doc; doc != nil {
		doc.NoteMissingFiles()
	}
	if !e.Files.Done() && e.Session.Dirty() {
		e.Tasks.StopAll()
		return errors.Join(ctx.Err(), e.Session.WriteRecovery())
	}
	e.Close()
	return nil
}

// reportPanic saves the user's work after a panic, writes the stack to crash.txt, and returns an error that says so.
func (s *Shell) reportPanic(value any) error {
	cause, ok := value.(task.Panic)
	if !ok {
		cause = task.Panic{Cause: fmt.Sprint(value), Stack: debug.Stack()}
	}
	outcome := "unsaved work will be offered when the file is next opened"
	if err := s.editor.Session.WriteRecovery(); err != nil {
		outcome = "the recovery file could not be written: " + err.Error()
	}
	report := filepath.Join(s.options.Home, "crash.txt")
	if os.MkdirAll(s.options.Home, 0o755) == nil && os.WriteFile(report, append([]byte(cause.Cause+"\n\n"), cause.Stack...), 0o644) == nil {
		outcome += "; details are in " + report
	}
	return fmt.Errorf("the editor stopped on a fault of its own (%s); %s", cause.Cause, outcome)
}
