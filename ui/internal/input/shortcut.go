package input

import (
	"runtime"
	"strings"
)

// Shortcut is a key with modifiers, written as in "Ctrl+Shift+Z", "F1" or "[": Ctrl, then Alt, then Shift.
type Shortcut string

// Shortcut returns the key and the modifiers of a KeyDown event.
func (e Event) Shortcut() Shortcut {
	var text string
	for _, m := range []struct {
		mod  Mods
		name string
	}{{Ctrl, "Ctrl+"}, {Alt, "Alt+"}, {Shift, "Shift+"}} {
		if e.Mods.Has(m.mod) {
			text += m.name
		}
	}
	return Shortcut(text + e.Name)
}

// String returns the shortcut for display, with the names of the modifiers on the user's system.
func (s Shortcut) String() string {
	if runtime.GOOS == "darwin" {
		return strings.NewReplacer("Ctrl", "Cmd", "Alt", "Option").Replace(string(s))
	}
	return string(s)
}
