package uitest

import (
	"fmt"
	"image"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/camera"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/shell"
	"example.com/planetview/ui/internal/viewport"
	"example.com/planetview/ui/internal/widget"
)

// NeedXdotool skips a test on systems that have no X11. On Linux a missing xdotool is a failure.
func NeedXdotool(t testing.TB) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("driving the window needs X11")
	}
}

// Xdotool runs xdotool on the tests' display, and returns what it prints.
func Xdotool(t testing.TB, words ...any) string {
	t.Helper()
	args := make([]string, len(words))
	for i, word := range words {
		args[i] = fmt.Sprint(word)
	}
	out, err := exec.Command("xdotool", args...).CombinedOutput()
	if err != nil {
		t.Fatalf("xdotool %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return strings.TrimSpace(string(out))
}

// Send runs xdotool. With no window manager the window lies at the screen's corner, so their pixels are the same.
func (w *Window) Send(words ...any) {
	w.t.Helper()
	Xdotool(w.t, words...)
}

// Keys presses keys in turn, spelled as for xdotool: "ctrl+shift+z", "Return".
func (w *Window) Keys(keys ...string) {
	w.t.Helper()
	words := []any{"key", "--delay", 4}
	for _, key := range keys {
		words = append(words, key)
	}
	w.Send(words...)
}

// Type types text, with Return for each line break.
func (w *Window) Type(text string) {
	w.t.Helper()
	for line := range strings.Lines(text) {
		line, broken := strings.CutSuffix(line, "\n")
		if w.Send("type", "--delay", 4, "--", line); broken {
			w.Keys("Return")
		}
	}
}

// Holding holds a key down during f.
func (w *Window) Holding(key string, f func()) {
	w.t.Helper()
	w.Send("keydown", key)
	defer w.Send("keyup", key)
	f()
}

// Find returns the middle of a control, after scrolling to it.
func (w *Window) Find(name string) image.Point {
	w.t.Helper()
	for range 60 {
		at := middle(w.Rect(name))
		clip := Get(w, func(*editor.Editor) widget.Rect { return widget.WindowOf(name) })
		r := pixels(clip)
		if at.In(r) || r.Empty() {
			return at
		}
		wheel := 5
		if at.Y < r.Min.Y {
			wheel = 4
		}
		w.Send("mousemove", r.Max.X-3, middle(r).Y, "click", "--delay", 0, wheel)
	}
	w.t.Fatalf("scrolling does not bring %q into sight", name)
	return image.Point{}
}

func pixels(r widget.Rect) image.Rectangle {
	return image.Rect(int(r.Min.X), int(r.Min.Y), int(r.Max.X), int(r.Max.Y))
}

func middle(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

// Click clicks controls in turn: "menu.File", "file.save".
func (w *Window) Click(names ...string) {
	w.t.Helper()
	for _, name := range names {
		w.ClickAt(w.Find(name))
	}
}

// ClickAt clicks a pixel. It never makes a double click with the click before it.
func (w *Window) ClickAt(at image.Point) {
	w.t.Helper()
	w.Shell((*shell.Shell).ResetDoubleClick)
	w.Send("mousemove", at.X, at.Y, "click", "--delay", 0, 1)
}

// DoubleClickAt double clicks a pixel.
func (w *Window) DoubleClickAt(at image.Point) {
	w.t.Helper()
	w.Shell((*shell.Shell).ResetDoubleClick)
	w.Send("mousemove", at.X, at.Y, "click", "--repeat", 2, "--delay", 0, 1)
}

// RightClick clicks a control with the right button.
func (w *Window) RightClick(name string) {
	w.t.Helper()
	at := w.Find(name)
	w.Send("mousemove", at.X, at.Y, "click", "--delay", 0, 3)
}

// Hover moves the pointer to a pixel.
func (w *Window) Hover(at image.Point) {
	w.t.Helper()
	w.Send("mousemove", at.X, at.Y)
}

// Enter types a value into a field.
func (w *Window) Enter(name, value string) {
	w.t.Helper()
	w.Click(name)
	w.Type(value + "\n")
}

// Choose picks an option of a drop-down list.
func (w *Window) Choose(name, option string) {
	w.t.Helper()
	w.Click(name, name+"/"+option)
}

// Drag drags with the left button through some pixels, in short steps.
func (w *Window) Drag(through ...image.Point) {
	w.t.Helper()
	w.DragWith(1, through...)
}

// DragWith is Drag with another button: 2 is the middle one, 3 the right.
func (w *Window) DragWith(button int, through ...image.Point) {
	w.t.Helper()
	w.Shell((*shell.Shell).ResetDoubleClick)
	words := []any{"mousemove", through[0].X, through[0].Y, "mousedown", button}
	for i, to := range through[1:] {
		const steps = 4
		for step := 1; step <= steps; step++ {
			at := through[i].Add(to.Sub(through[i]).Mul(step).Div(steps))
			words = append(words, "mousemove", at.X, at.Y)
		}
	}
	w.Send(append(words, "mouseup", button)...)
}

// ViewportPixel returns the pixel at an offset from the middle of the viewport.
func (w *Window) ViewportPixel(right, down int) image.Point {
	w.t.Helper()
	return middle(w.Rect("viewport")).Add(image.Pt(right, down))
}

// PixelOf returns the pixel at which the ground at a place appears.
func (w *Window) PixelOf(place terrain.Place) image.Point {
	w.t.Helper()
	at := Get(w, func(e *editor.Editor) viewport.Projection { return e.Viewport.Project(e.Session.Shape().Point(place)) })
	if !at.Visible {
		w.t.Fatalf("%v is out of sight", place)
	}
	return image.Pt(int(at.Pixel.X+0.5), int(at.Pixel.Y+0.5))
}

// LookDown puts the camera at a height over a place, with north up.
func (w *Window) LookDown(at terrain.Place, height float64) {
	w.t.Helper()
	w.Do(func(e *editor.Editor) {
		e.Viewport.Camera = camera.At(e.Session.Shape(), e.Session.Shape().Point(at), height, 0, -90)
	})
}
