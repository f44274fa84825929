//go:build cgo

package display

import (
	"os"

	"github.com/ncruces/zenity"
)

// DialogOptions returns the options that make the program own a system dialog, which then stays in front of it.
func (w *Window) DialogOptions() []zenity.Option { return []zenity.Option{zenity.Attach(os.Getpid())} }
