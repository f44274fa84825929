// Package uitest runs the real editor in a real window for tests. It finds controls by name, and sends input through
// the X server with xdotool, as a user's mouse and keyboard would.
//
// A package that uses it has `func TestMain(m *testing.M) { xtest.Main(m) }`. Its tests run one at a time.
package uitest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"image"
	"image/jpeg"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"runtime/pprof"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/glcount"
	"example.com/planetview/internal/testing/xtest"
	"example.com/planetview/render"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/notify"
	"example.com/planetview/ui/internal/prefs"
	"example.com/planetview/ui/internal/shell"
	"example.com/planetview/ui/internal/widget"
)

// Timeout is how long any step may take, allowing for a busy machine and the race detector.
const Timeout = 3 * time.Minute

// SmallProject opens and draws quickly: a small level planet with no sea, whose second biome only brushes place.
const SmallProject = `format = 1

[[planet]]
name = "Small"
radius = 1000.0
tile_size = 1600.0
max_level = 3

[planet.sky]
air = 0.0

[[planet.biome]]
name = "Plains"
base_height = 10.0

[[planet.biome]]
name = "Desert"
natural = false
material = { color = [0.9, 0.7, 0.3] }
`

// Options says how the editor starts.
type Options struct {
	// Project is the text of a project to open. It is written to world.toml in a new folder.
	Project string
	// File is a path to open instead. With neither, the editor starts on the sample planet.
	File          string
	Home          string      // for preferences and recovery files; a new folder if ""
	Width, Height int         // in dp; 1000 × 640 if 0
	Scale         float32     // 1 if 0
	View          render.View // lit if ""; any other is several times quicker to draw
	NoScene       bool        // the viewport stays blank
}

// Window is a running editor. Its methods are for the test's goroutine, and end the test if they fail.
type Window struct {
	File, Home string

	t          testing.TB
	shell      *shell.Shell
	stop       context.CancelFunc
	ended      chan struct{}
	err        error // set once ended is closed
	errChecked bool  // WaitForExit has returned err to the test
}

// Start opens the editor. When the test ends it is closed, and must have made no OpenGL error and leaked nothing.
func Start(t testing.TB, o Options) *Window {
	t.Helper()
	NeedXdotool(t)
	t.Setenv("PLANETVIEW_GL_CHECK", "1")
	w := &Window{File: o.File, Home: o.Home, t: t, ended: make(chan struct{})}
	if w.Home == "" {
		w.Home = t.TempDir()
	}
	if o.Project != "" {
		w.File = filepath.Join(t.TempDir(), "world.toml")
		w.check(os.WriteFile(w.File, []byte(o.Project), 0o644))
	}
	p := prefs.Load(w.Home)
	if p.BuiltinFileDialog, p.Window = true, [2]int{o.Width, o.Height}; o.Width == 0 {
		p.Window = [2]int{1000, 640}
	}
	w.check(p.Save())
	Xdotool(t, "mousemove", 2, 2)

	var ctx context.Context
	ctx, w.stop = context.WithCancel(context.Background())
	started := make(chan *shell.Shell, 1)
	options := shell.Options{File: w.File, Home: w.Home, Scale: max(o.Scale, 1), Steady: true, NoScene: o.NoScene}
	options.Started = func(s *shell.Shell) {
		s.Editor().View.View = cmp.Or(o.View, render.Lit)
		started <- s
	}
	go xtest.Do(func() {
		defer close(w.ended)
		w.err = shell.Run(ctx, options)
	})
	select {
	case w.shell = <-started:
	case <-w.ended:
		t.Fatalf("the editor did not start: %v", w.err)
	}
	t.Cleanup(w.close)
	w.Sync()
	return w
}

func (w *Window) close() {
	w.stop()
	<-w.ended
	if w.err != nil && !w.errChecked && !errors.Is(w.err, context.Canceled) {
		report, _ := os.ReadFile(filepath.Join(w.Home, "crash.txt")) // there is one only after a panic
		w.t.Errorf("%v\n%s", w.err, report)
	}
	if n := glcount.Live; n != 0 {
		w.t.Errorf("%d OpenGL objects leaked", n)
	}
	if w.t.Failed() { // the test may have stopped with something held
		Xdotool(w.t, "mouseup", 1, "mouseup", 2, "mouseup", 3, "keyup", "ctrl", "shift", "alt")
	}
}

// WaitForExit waits for the editor to quit, and returns its error.
func (w *Window) WaitForExit() error {
	w.t.Helper()
	select {
	case <-w.ended:
	case <-time.After(Timeout):
		w.t.Fatal("the editor did not quit")
	}
	w.errChecked = true
	return w.err
}

func (w *Window) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

// Shell calls f on the UI thread, once all input sent so far has been handled. F must not call t.Fatal.
func (w *Window) Shell(f func(*shell.Shell)) {
	w.t.Helper()
	done := make(chan struct{})
	w.shell.Call(func() {
		f(w.shell)
		close(done)
	})
	select {
	case <-done:
	case <-w.ended:
		w.t.Fatalf("the editor has ended: %v", w.err)
	case <-time.After(Timeout):
		_ = pprof.Lookup("goroutine").WriteTo(w.t.Output(), 2) // a failed dump must not hide the failure
		w.t.Fatal("the editor does not answer; its goroutines are above")
	}
}

// Sync waits until all input sent so far has been handled.
func (w *Window) Sync() {
	w.t.Helper()
	w.Shell(func(*shell.Shell) {})
}

// Do changes the editor directly, to set a test up, and waits for a frame.
func (w *Window) Do(f func(*editor.Editor)) {
	w.t.Helper()
	w.Shell(func(s *shell.Shell) {
		f(s.Editor())
		s.Editor().Loop.Wake()
	})
	w.Sync()
}

// Get reads something from the editor, and causes no frame.
func Get[T any](w *Window, read func(*editor.Editor) T) (value T) {
	w.t.Helper()
	w.Shell(func(s *shell.Shell) { value = read(s.Editor()) })
	return value
}

// Brushes returns the current planet's brushes in order of application.
func (w *Window) Brushes() []*brushes.Brush {
	w.t.Helper()
	return Get(w, func(e *editor.Editor) []*brushes.Brush { return slices.Clone(e.Session.Planet().Brushes()) })
}

// UndoSteps returns the labels of the steps that can be undone.
func (w *Window) UndoSteps() []string {
	w.t.Helper()
	return Get(w, func(e *editor.Editor) []string {
		labels, done := e.Session.Doc.History()
		return labels[:done]
	})
}

// Toast returns the current toast.
func (w *Window) Toast() notify.Toast {
	w.t.Helper()
	return Get(w, func(e *editor.Editor) notify.Toast { return e.Notices.Toast() })
}

// Dialog returns the topmost dialog, or nil.
func (w *Window) Dialog() *notify.Dialog {
	w.t.Helper()
	return Get(w, func(e *editor.Editor) *notify.Dialog { return e.Notices.TopDialog() })
}

// WaitFor polls a condition on the UI thread until it holds.
func (w *Window) WaitFor(what string, holds func(*editor.Editor) bool) {
	w.t.Helper()
	for start := time.Now(); !Get(w, holds); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > Timeout {
			w.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// WaitIdle waits until nothing is moving, loading, baking or running in the background.
func (w *Window) WaitIdle() {
	w.t.Helper()
	w.WaitFor("the editor to rest", func(*editor.Editor) bool { return w.shell.Idle() })
}

// Rects returns where each control is now, by name.
func (w *Window) Rects() map[string]image.Rectangle {
	w.t.Helper()
	rects := map[string]image.Rectangle{}
	w.Shell(func(*shell.Shell) {
		for name, r := range widget.NamedRects() {
			rects[name] = pixels(r)
		}
	})
	return rects
}

// Names lists the controls that there are now, in order.
func (w *Window) Names() []string {
	w.t.Helper()
	return slices.Sorted(maps.Keys(w.Rects()))
}

// Has reports whether there is a control of a name now.
func (w *Window) Has(name string) bool {
	w.t.Helper()
	return Get(w, func(*editor.Editor) bool { return Shown(name) })
}

// Shown is Has for use on the UI thread.
func Shown(name string) bool {
	_, ok := widget.NamedRects()[name]
	return ok
}

// Rect returns where a control is.
func (w *Window) Rect(name string) image.Rectangle {
	w.t.Helper()
	r, ok := w.Rects()[name]
	if !ok {
		w.t.Fatalf("there is no control %q among: %s", name, strings.Join(w.Names(), ", "))
	}
	return r
}

// Screenshot draws a frame and returns the whole window.
func (w *Window) Screenshot() (picture *image.RGBA) {
	w.t.Helper()
	w.Shell(func(s *shell.Shell) { picture = s.Screenshot() })
	return picture
}

// SavingScreenshots reports whether PLANETVIEW_SHOTS names a folder for screenshots.
func SavingScreenshots() bool { return os.Getenv("PLANETVIEW_SHOTS") != "" }

// SaveScreenshot waits until the editor is idle and saves the window, if SavingScreenshots. A name that does not end in
// .jpg gets the extension .png.
func (w *Window) SaveScreenshot(name string) {
	w.t.Helper()
	if !SavingScreenshots() {
		return
	}
	w.WaitIdle()
	var data bytes.Buffer
	if filepath.Ext(name) == ".jpg" {
		w.check(jpeg.Encode(&data, w.Screenshot(), &jpeg.Options{Quality: 85}))
	} else {
		name += ".png"
		w.check(png.Encode(&data, w.Screenshot()))
	}
	folder := os.Getenv("PLANETVIEW_SHOTS")
	w.check(errors.Join(os.MkdirAll(folder, 0o755), os.WriteFile(filepath.Join(folder, name), data.Bytes(), 0o644)))
}
