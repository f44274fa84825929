//go:build cgo

package display

// Importing C has gpu_windows.c compiled.

import "C"

import (
	"unsafe"

	"github.com/ncruces/zenity"
)

// DialogOptions returns the options that make the window own a system dialog, which then stays in front of it.
func (w *Window) DialogOptions() []zenity.Option {
	return []zenity.Option{zenity.Attach(uintptr(unsafe.Pointer(w.GetWin32Window())))}
}
