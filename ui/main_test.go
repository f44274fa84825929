package ui_test

import (
	"context"
	"fmt"
	"image"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/testing/xtest"
	"example.com/planetview/render"
	"example.com/planetview/terrain"
	"example.com/planetview/ui"
	"example.com/planetview/ui/internal/editor"
	"example.com/planetview/ui/internal/screen"
	"example.com/planetview/ui/internal/uitest"
)

// editVariable makes the test program the editor, on the file that it names.
const editVariable = "PLANETVIEW_TEST_EDIT"

func TestMain(m *testing.M) {
	file, editing := os.LookupEnv(editVariable)
	if !editing {
		xtest.Main(m)
	}
	if err := ui.Run(context.Background(), ui.Options{File: file}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

// plains is the height of all the ground of uitest.Small.
const plains = 10

// startSmall opens uitest.Small with more lines, and looks down on its origin from 300 m.
func startSmall(t *testing.T, more string) *uitest.Window {
	t.Helper()
	w := uitest.Start(t, uitest.Options{Project: uitest.SmallProject + more, View: render.Biomes})
	w.LookDown(terrain.Place{}, 300+plains)
	return w
}

func placeAt(w *uitest.Window, pixel image.Point) terrain.Place {
	return uitest.Get(w, func(e *editor.Editor) terrain.Place { return e.Viewport.Pick(screen.Point(vec(pixel))).Place })
}

func sample(w *uitest.Window, at terrain.Place) ground.Sample {
	return uitest.Get(w, func(e *editor.Editor) ground.Sample { return e.Session.Snapshot().Sample(at) })
}

// last returns the brush that applies last.
func last(t *testing.T, w *uitest.Window) *brushes.Brush {
	t.Helper()
	list := w.Brushes()
	if len(list) == 0 {
		t.Fatal("there is no brush")
	}
	return list[len(list)-1]
}

func names(list []*brushes.Brush) (names []string) {
	for _, b := range list {
		names = append(names, b.Name)
	}
	return names
}

func wantNames(t *testing.T, what string, list []*brushes.Brush, want ...string) {
	t.Helper()
	if got := names(list); !slices.Equal(got, want) {
		t.Fatalf("%s: %q, want %q", what, got, want)
	}
}

func wantSelected(t *testing.T, w *uitest.Window, want ...string) {
	t.Helper()
	wantNames(t, "selected", uitest.Get(w, func(e *editor.Editor) []*brushes.Brush { return e.Selection.Brushes() }), want...)
}

func wantSteps(t *testing.T, w *uitest.Window, want int) {
	t.Helper()
	if steps := w.UndoSteps(); len(steps) != want {
		t.Fatalf("the undo steps are %q, want %d", steps, want)
	}
}

func wantNear(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v ± %v", what, got, want, tolerance)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// difference is the mean difference of two pictures' channels within a rectangle, 0..255.
func difference(a, b *image.RGBA, r image.Rectangle) float64 {
	var sum float64
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for i := a.PixOffset(r.Min.X, y); i < a.PixOffset(r.Max.X, y); i++ {
			if i%4 != 3 {
				sum += math.Abs(float64(a.Pix[i]) - float64(b.Pix[i]))
			}
		}
	}
	return sum / float64(3*r.Dx()*r.Dy())
}

func around(at image.Point, reach int) image.Rectangle { return image.Rectangle{at, at}.Inset(-reach) }

func vec(p image.Point) imgui.Vec2 { return imgui.Vec2{X: float32(p.X), Y: float32(p.Y)} }
