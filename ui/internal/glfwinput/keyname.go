package glfwinput

import (
	"fmt"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
)

var keyNames = map[glfw.Key]string{
	glfw.KeyEscape: "Esc", glfw.KeyEnter: "Enter", glfw.KeyKPEnter: "Enter", glfw.KeyTab: "Tab", glfw.KeySpace: "Space",
	glfw.KeyBackspace: "Backspace", glfw.KeyDelete: "Delete", glfw.KeyInsert: "Insert", glfw.KeyHome: "Home",
	glfw.KeyEnd: "End", glfw.KeyPageUp: "PageUp", glfw.KeyPageDown: "PageDown",
	glfw.KeyLeft: "Left", glfw.KeyRight: "Right", glfw.KeyUp: "Up", glfw.KeyDown: "Down",
}

// keyName names a key for shortcuts, given its position and its label in the current layout. Latin letters are named by
// label and the rest by position, so that digits need no Shift on AZERTY, brackets need no AltGr, and a Cyrillic layout
// still has Ctrl+Z.
func keyName(key glfw.Key, printed string) string {
	printed = strings.ToUpper(printed)
	switch isLetterKey := key >= glfw.KeyA && key <= glfw.KeyZ; {
	case len(printed) == 1 && (printed >= "A" && printed <= "Z" || isLetterKey):
		return printed
	case key >= glfw.KeyF1 && key <= glfw.KeyF25:
		return fmt.Sprint("F", int(key-glfw.KeyF1)+1)
	case key > glfw.KeySpace && key <= glfw.KeyGraveAccent:
		return string(rune(key))
	}
	return keyNames[key]
}
