//go:build cgo

// Package display opens a window with an OpenGL 4.1 core context, or says in one sentence why it cannot.
//
// Everything here must run on the main thread, to which importing the package ties the main goroutine.
package display

import (
	"errors"
	"io"
	"log"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// The reasons why no window opens.
var (
	ErrNoDisplay = errors.New("there is no display to draw on: run this on a desktop, " +
		"or put `xvfb-run -a` before the command (Debian packages xvfb and xauth)")
	ErrOldOpenGL = errors.New("OpenGL 4.1 is not available: update the graphics driver, " +
		"or install Mesa (Debian package libgl1-mesa-dri) and set LIBGL_ALWAYS_SOFTWARE=1")
)

func init() { runtime.LockOSThread() }

// Options describes the window to open. Its size is in screen units, and grows with the monitor's scale.
type Options struct {
	Width, Height int
	Hidden        bool // only its context is wanted
}

// Window is an open window.
type Window struct{ *glfw.Window }

// openWindows counts the users of GLFW, which is terminated after the last.
var openWindows int

// Open makes a window and makes its context current.
func Open(o Options) (*Window, error) {
	// The binding logs platform errors instead of returning them.
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)

	if openWindows == 0 && !start() {
		return nil, ErrNoDisplay
	}
	openWindows++
	window := create(o)
	if window == nil {
		release()
		return nil, ErrOldOpenGL
	}
	window.MakeContextCurrent()
	return &Window{window}, nil
}

// Close destroys the window and its context.
func (w *Window) Close() {
	w.Destroy()
	release()
}

func release() {
	if openWindows--; openWindows == 0 {
		glfw.Terminate()
	}
}

// start initialises GLFW. With no display Init reports success, and the call after it panics.
func start() (ok bool) {
	defer func() { ok = recover() == nil && ok }()
	if glfw.Init() != nil {
		return false
	}
	glfw.GetMonitors()
	return true
}

// create returns nil when the driver cannot give the context, which the binding reports by an error or a panic.
func create(o Options) (window *glfw.Window) {
	defer func() {
		if recover() != nil {
			window = nil
		}
	}()
	glfw.DefaultWindowHints()
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.DepthBits, 0)
	glfw.WindowHint(glfw.StencilBits, 0)
	glfw.WindowHintString(glfw.X11ClassName, "planetview")
	glfw.WindowHintString(glfw.X11InstanceName, "planetview")
	glfw.WindowHint(glfw.CocoaGraphicsSwitching, glfw.False) // keeps a Mac on its discrete GPU
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)          // also when it is dragged to another
	if o.Hidden {
		glfw.WindowHint(glfw.Visible, glfw.False)
	}
	window, err := glfw.CreateWindow(max(o.Width, 1), max(o.Height, 1), "", nil, nil)
	if err != nil {
		return nil
	}
	return window
}
