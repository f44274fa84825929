package glfwinput

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"example.com/planetview/ui/internal/input"
)

func TestShortcutsGoByLetterOnEveryLayout(t *testing.T) {
	for _, c := range []struct {
		layout  string
		key     glfw.Key
		printed string
		mods    input.Mods
		want    input.Shortcut
	}{
		{"QWERTY", glfw.KeyZ, "z", input.Ctrl | input.Shift, "Ctrl+Shift+Z"},
		{"AZERTY", glfw.KeyW, "z", input.Ctrl, "Ctrl+Z"},
		{"AZERTY", glfw.KeyA, "q", input.Ctrl, "Ctrl+Q"},
		{"AZERTY", glfw.KeySemicolon, "m", 0, "M"},
		{"AZERTY", glfw.KeyM, ",", 0, ","},
		{"AZERTY", glfw.Key1, "&", 0, "1"},
		{"AZERTY", glfw.KeyLeftBracket, "^", 0, "["},
		{"Russian", glfw.KeyZ, "я", input.Ctrl, "Ctrl+Z"},
		{"any", glfw.KeyF1, "", 0, "F1"},
		{"any", glfw.KeyKPEnter, "", input.Alt, "Alt+Enter"},
	} {
		if got := (input.Event{Name: keyName(c.key, c.printed), Mods: c.mods}).Shortcut(); got != c.want {
			t.Errorf("%s: the key that prints %q spells %q, want %q", c.layout, c.printed, got, c.want)
		}
	}
}

func TestKeyAndButtonCodesAreThoseOfGLFW(t *testing.T) {
	for ours, theirs := range map[input.Key]glfw.Key{
		input.KeyUnknown: glfw.KeyUnknown, input.KeySpace: glfw.KeySpace, input.KeyEscape: glfw.KeyEscape,
		input.KeyW: glfw.KeyW, input.KeyA: glfw.KeyA, input.KeyS: glfw.KeyS, input.KeyD: glfw.KeyD, input.KeyQ: glfw.KeyQ, input.KeyE: glfw.KeyE,
		input.KeyArrowRight: glfw.KeyRight, input.KeyArrowLeft: glfw.KeyLeft, input.KeyArrowDown: glfw.KeyDown, input.KeyArrowUp: glfw.KeyUp,
		input.KeyF1: glfw.KeyF1, input.KeyF25: glfw.KeyF25,
	} {
		if ours != input.Key(theirs) {
			t.Errorf("key %d is GLFW's %d", ours, theirs)
		}
	}
	for ours, theirs := range map[input.Button]glfw.MouseButton{
		input.Left: glfw.MouseButtonLeft, input.Right: glfw.MouseButtonRight, input.Middle: glfw.MouseButtonMiddle,
	} {
		if ours != input.Button(theirs) {
			t.Errorf("button %d is GLFW's %d", ours, theirs)
		}
	}
}
