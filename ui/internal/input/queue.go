package input

import (
	"os"
	"runtime"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// Queue collects a window's events. It belongs to the main thread.
type Queue struct {
	events []Event
	x, y   float64
	mods   Mods

	// On X11, GLFW drops the second of two presses of a key within a millisecond, as a macro may send them. These let
	// the press be made up when its release comes.
	released map[glfw.Key]bool // up since the window last got the keyboard
	chord    Mods              // those held when the last key went down
}

// Listen starts to collect the events of a window.
func Listen(w *glfw.Window) *Queue {
	q := &Queue{released: map[glfw.Key]bool{}}
	// Sticky keys pass on a release that had no press. An input method repeats releases, so with one they stay off.
	if runtime.GOOS == "linux" && os.Getenv("XMODIFIERS") == "" {
		w.SetInputMode(glfw.StickyKeysMode, glfw.True)
	}
	point := func(x, y float64) {
		width, _ := w.GetSize()
		pixels, _ := w.GetFramebufferSize()
		density := float64(max(pixels, 1)) / float64(max(width, 1))
		q.x, q.y = x*density, y*density
	}
	point(w.GetCursorPos())
	q.add(Event{Kind: Move})

	w.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) {
		point(x, y)
		q.add(Event{Kind: Move})
	})
	w.SetMouseButtonCallback(func(_ *glfw.Window, b glfw.MouseButton, action glfw.Action, mods glfw.ModifierKey) {
		q.mods = modsOf(mods)
		kind := Press
		if action == glfw.Release {
			kind = Release
		}
		if b <= Middle {
			q.add(Event{Kind: kind, Button: b})
		}
	})
	w.SetScrollCallback(func(_ *glfw.Window, x, y float64) { q.add(Event{Kind: Wheel, WheelX: x, WheelY: y}) })
	w.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, scancode int, action glfw.Action, mods glfw.ModifierKey) {
		q.key(key, scancode, action, mods)
	})
	w.SetCharCallback(func(_ *glfw.Window, char rune) { q.add(Event{Kind: Char, Char: char}) })
	w.SetDropCallback(func(_ *glfw.Window, paths []string) { q.add(Event{Kind: Drop, Paths: paths}) })
	w.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		if clear(q.released); !focused {
			q.mods = 0
			q.add(Event{Kind: Blur})
		}
	})
	w.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) {
		if clear(q.released); !entered {
			q.add(Event{Kind: Leave})
		}
	})
	w.SetCloseCallback(func(w *glfw.Window) {
		w.SetShouldClose(false)
		q.add(Event{Kind: Close})
	})
	w.SetRefreshCallback(func(*glfw.Window) { q.add(Event{Kind: Refresh}) })
	w.SetFramebufferSizeCallback(func(*glfw.Window, int, int) { q.add(Event{Kind: Refresh}) })
	w.SetContentScaleCallback(func(*glfw.Window, float32, float32) { q.add(Event{Kind: Refresh}) })
	return q
}

var modifierKeys = map[glfw.Key]glfw.ModifierKey{
	glfw.KeyLeftControl: glfw.ModControl, glfw.KeyRightControl: glfw.ModControl,
	glfw.KeyLeftShift: glfw.ModShift, glfw.KeyRightShift: glfw.ModShift,
	glfw.KeyLeftAlt: glfw.ModAlt, glfw.KeyLeftSuper: glfw.ModSuper, glfw.KeyRightSuper: glfw.ModSuper,
}

func (q *Queue) key(key glfw.Key, scancode int, action glfw.Action, mods glfw.ModifierKey) {
	// X11 reports the modifiers as they were before the event, even the event of a modifier itself.
	e := Event{Kind: KeyDown, Key: key, Repeat: action == glfw.Repeat}
	if action == glfw.Release {
		e.Kind, mods = KeyUp, mods&^modifierKeys[key]
	} else {
		mods |= modifierKeys[key]
	}
	if key != glfw.KeyUnknown {
		e.Name = keyName(key, glfw.GetKeyName(key, scancode))
	}
	if e.Kind == KeyUp && q.released[key] && key != glfw.KeyUnknown {
		q.mods = q.chord
		q.add(Event{Kind: KeyDown, Key: key, Name: e.Name})
	}
	q.mods, q.released[key] = modsOf(mods), e.Kind == KeyUp
	if e.Kind == KeyDown {
		q.chord = q.mods
	}
	q.add(e)
}

func modsOf(held glfw.ModifierKey) (mods Mods) {
	command := glfw.ModControl
	if runtime.GOOS == "darwin" {
		command |= glfw.ModSuper
	}
	for key, mod := range map[glfw.ModifierKey]Mods{command: Ctrl, glfw.ModShift: Shift, glfw.ModAlt: Alt} {
		if held&key != 0 {
			mods |= mod
		}
	}
	return mods
}

func (q *Queue) add(e Event) {
	e.X, e.Y, e.Mods, e.Time = q.x, q.y, q.mods, time.Now()
	q.events = append(q.events, e)
}

// Take returns the events since the last call, oldest first.
func (q *Queue) Take() []Event {
	events := q.events
	q.events = nil
	return events
}
