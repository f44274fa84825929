//go:build cgo && !windows && !darwin

package display

import "github.com/ncruces/zenity"

// DialogOptions returns no option: the dialog is another program's window, which the desktop places.
func (w *Window) DialogOptions() []zenity.Option { return nil }
