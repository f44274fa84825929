//go:build cgo

package render

import (
	"testing"

	"example.com/planetview/internal/app/display"
	"example.com/planetview/internal/base/glcount"
	"example.com/planetview/internal/testing/xtest"
	"example.com/planetview/render/internal/gpu"
)

func TestMain(m *testing.M) { xtest.Main(m) }

// testWindow is opened once, and lasts as long as the X server.
var testWindow *display.Window

// newTestRenderer returns a renderer whose every OpenGL call is checked, and which must free all that it made.
func newTestRenderer(t testing.TB) *Renderer {
	t.Helper()
	var r *Renderer
	var err error
	before := glcount.Live
	xtest.Do(func() {
		if testWindow == nil {
			if testWindow, err = display.Open(display.Options{Width: 160, Height: 120}); err != nil {
				return
			}
		}
		if r, err = New(); err == nil {
			r.scene.unpaced = true
			gpu.CheckEveryCall(func(message string) { t.Errorf("OpenGL: %s", message) })
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := r.Err(); err != nil {
			t.Error(err)
		}
		xtest.Do(r.Close)
		if leaked := glcount.Live - before; leaked != 0 {
			t.Errorf("%d OpenGL objects leaked", leaked)
		}
	})
	return r
}
