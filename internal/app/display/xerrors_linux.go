//go:build cgo

package display

// #cgo LDFLAGS: -lX11
// #include <X11/Xlib.h>
//
// static XErrorHandler fatalHandler;
//
// static int ignoreBadWindow(Display *display, XErrorEvent *error) {
//     return error->error_code == BadWindow ? 0 : fatalHandler(display, error);
// }
//
// static void ignoreBadWindows(void) { fatalHandler = XSetErrorHandler(ignoreBadWindow); }
import "C"

// GLFW answers a drag, or a request for the clipboard, by writing to the other program's window. If that has closed
// meanwhile, Xlib's own handler would end this program, unsaved work and all.
func init() { C.ignoreBadWindows() }
