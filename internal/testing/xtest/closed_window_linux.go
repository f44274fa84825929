//go:build cgo

package xtest

// #cgo LDFLAGS: -lX11
// #include <X11/Xlib.h>
import "C"

import "errors"

// SendToClosedWindow sends an event to a window that is gone, and waits for the server's complaint.
func SendToClosedWindow() error {
	display := C.XOpenDisplay(nil)
	if display == nil {
		return errors.New("there is no display")
	}
	defer C.XCloseDisplay(display)
	window := C.XCreateSimpleWindow(display, C.XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0)
	C.XDestroyWindow(display, window)
	C.XSendEvent(display, window, C.False, 0, &C.XEvent{C.KeyPress}) //nolint:gocritic // it reads the code that cgo generates
	C.XSync(display, C.False)
	return nil
}
