package input

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
)

func TestShortcutsGoByLetterOnEveryLayout(t *testing.T) {
	for _, c := range []struct {
		layout  string
		key     glfw.Key
		printed string
		mods    Mods
		want    Shortcut
	}{
		{"QWERTY", glfw.KeyZ, "z", Ctrl | Shift, "Ctrl+Shift+Z"},
		{"AZERTY", glfw.KeyW, "z", Ctrl, "Ctrl+Z"},
		{"AZERTY", glfw.KeyA, "q", Ctrl, "Ctrl+Q"},
		{"AZERTY", glfw.KeySemicolon, "m", 0, "M"},
		{"AZERTY", glfw.KeyM, ",", 0, ","},
		{"AZERTY", glfw.Key1, "&", 0, "1"},
		{"AZERTY", glfw.KeyLeftBracket, "^", 0, "["},
		{"Russian", glfw.KeyZ, "я", Ctrl, "Ctrl+Z"},
		{"any", glfw.KeyF1, "", 0, "F1"},
		{"any", glfw.KeyKPEnter, "", Alt, "Alt+Enter"},
	} {
		if got := (Event{Name: keyName(c.key, c.printed), Mods: c.mods}).Shortcut(); got != c.want {
			t.Errorf("%s: the key that prints %q spells %q, want %q", c.layout, c.printed, got, c.want)
		}
	}
}
