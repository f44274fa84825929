//go:build cgo && linux

package display

import (
	"errors"
	"testing"

	"example.com/planetview/internal/testing/xtest"
)

func TestMain(m *testing.M) { xtest.Main(m) }

func tryToOpen() (err error) {
	xtest.Do(func() {
		var w *Window
		if w, err = Open(Options{Width: 8, Height: 8, Hidden: true}); err == nil {
			w.Close()
		}
	})
	return err
}

func TestNoDisplayIsExplained(t *testing.T) {
	t.Setenv("DISPLAY", "")
	if err := tryToOpen(); !errors.Is(err, ErrNoDisplay) {
		t.Fatalf("got %v", err)
	}
}

// Mesa reads the override once a process, so no test before this one may make a context.
func TestOldOpenGLIsExplained(t *testing.T) {
	t.Setenv("MESA_GL_VERSION_OVERRIDE", "3.3")
	if err := tryToOpen(); !errors.Is(err, ErrOldOpenGL) {
		t.Fatalf("got %v", err)
	}
}

// As when a file manager quits in the middle of a drag.
func TestAnsweringAWindowThatHasClosedDoesNotEndTheProgram(t *testing.T) {
	_ = tryToOpen() // GLFW swaps the handler of errors as it starts
	if err := xtest.SendToClosedWindow(); err != nil {
		t.Fatal(err)
	}
}
