// Package input is the editor's input events and shortcuts. Each event carries the modifiers and the pointer position
// that it had, so that a slow frame loses or reorders nothing.
package input

import "time"

// Kind tells what an event reports.
type Kind uint8

// The kinds of event.
const (
	Move Kind = iota
	Press
	Release
	Wheel
	KeyDown
	KeyUp
	Char
	Drop    // files were dropped on the window
	Blur    // the window lost the keyboard focus
	Leave   // the pointer left the window
	Close   // the user asked to close the window
	Refresh // the window was resized or uncovered
)

// Button is a mouse button, numbered as GLFW and ImGui number them.
type Button int

// The buttons.
const (
	Left Button = iota
	Right
	Middle
)

// Mods is a set of held modifier keys.
type Mods uint8

// The modifiers. Ctrl is Cmd on macOS.
const (
	Ctrl Mods = 1 << iota
	Shift
	Alt
)

// Has reports whether any of the other modifiers is held.
func (m Mods) Has(other Mods) bool { return m&other != 0 }

// Event is one thing that the user did.
type Event struct {
	Kind Kind
	Time time.Time
	X, Y float64 // the pointer, in framebuffer pixels from the top left
	Mods Mods

	Button         Button
	WheelX, WheelY float64 // notches
	Key            Key     // by position
	Name           string  // by the key's label in the current layout, as in a Shortcut
	Repeat         bool
	Char           rune
	Paths          []string
}
