package shell

import (
	"image"
	"math"
	"runtime"
	"time"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/notify"
	"example.com/planetview/ui/internal/screen"
)

// imguiInput is the state of the mouse and the modifiers as ImGui is told it.
//
// ImGui sees only the state of the devices at each pass, so a press and a release between two passes would be lost.
// The shell therefore runs passes between events, which is cheap, and draws only the last.
type imguiInput struct {
	size    image.Point // of the framebuffer in the last pass
	at      imgui.Vec2
	mods    input.Mods
	buttons uint8
	moved   bool      // the pointer has moved since the last pass
	clock   time.Time // of the last pass
}

// editingKeys are the keys that ImGui's text fields use, by their names in shortcuts.
var editingKeys = map[string]int{
	"Tab": imgui.KeyTab, "Left": imgui.KeyLeftArrow, "Right": imgui.KeyRightArrow, "Up": imgui.KeyUpArrow,
	"Down": imgui.KeyDownArrow, "PageUp": imgui.KeyPageUp, "PageDown": imgui.KeyPageDown, "Home": imgui.KeyHome,
	"End": imgui.KeyEnd, "Insert": imgui.KeyInsert, "Delete": imgui.KeyDelete, "Backspace": imgui.KeyBackspace,
	"Enter": imgui.KeyEnter, "Esc": imgui.KeyEscape,
	"A": imgui.KeyA, "C": imgui.KeyC, "V": imgui.KeyV, "X": imgui.KeyX, "Y": imgui.KeyY, "Z": imgui.KeyZ,
}

// noPointer is the position by which ImGui is told that there is no pointer.
var noPointer = imgui.Vec2{X: -math.MaxFloat32, Y: -math.MaxFloat32}

func (s *Shell) dispatch(events []input.Event) {
	e := s.editor
	for i, event := range events {
		if e.Files.Done() {
			return
		}
		if event.Kind == input.Move && i+1 < len(events) && events[i+1].Kind == input.Move && !e.Mouse.NeedsEveryMove() {
			continue
		}
		if event.Kind != input.Refresh {
			e.Notices.ExpireToast()
		}
		if at := (imgui.Vec2{X: float32(event.X), Y: float32(event.Y)}); at != s.input.at && event.Kind != input.Refresh {
			s.input.at, s.input.moved = at, true
		}
		s.input.mods = event.Mods
		e.Mouse.Move(event)
		s.handle(event)
	}
}

func (s *Shell) handle(event input.Event) {
	e := s.editor
	switch event.Kind {
	case input.Press:
		s.press(event)
	case input.Release:
		s.release(event)
	case input.Wheel:
		s.flushPointerMove()
		if e.Mouse.Captured() || e.Mouse.Hovering() {
			e.Mouse.Wheel(event)
		} else {
			imgui.CurrentIO().AddMouseWheelDelta(float32(event.WheelX), float32(event.WheelY))
			s.runUntilStable()
		}
	case input.KeyDown:
		s.keyDown(event)
	case input.KeyUp:
		e.Keyboard.KeyUp(event)
	case input.Char:
		if imgui.CurrentIO().WantTextInput() {
			imgui.CurrentIO().AddInputCharacters(string(event.Char))
			s.pass()
		}
	case input.Drop:
		s.flushPointerMove() // a handler may ask what lies under the pointer
		e.Files.Drop(event.Paths)
	case input.Leave:
		if s.input.buttons == 0 {
			s.input.at, s.input.moved = noPointer, true
		}
	case input.Blur:
		e.Keyboard.Blur()
	case input.Close:
		s.commitTextEdit()
		e.Files.Quit()
	}
}

func (s *Shell) press(event input.Event) {
	e := s.editor
	s.flushPointerMove()
	first := s.input.buttons == 0
	toViewport := e.Mouse.Captured() || first && e.Mouse.Hovering()
	// A click elsewhere commits the text that is being edited, as an undo step of its own.
	if toViewport {
		s.commitTextEdit()
	}
	s.input.buttons |= 1 << event.Button
	if first && !imgui.CurrentIO().WantTextInput() {
		e.Session.BeginGesture()
	}
	if toViewport {
		e.Mouse.Press(event)
		return
	}
	s.runUntilStable()
	if first {
		e.Session.BeginGesture()
	}
}

func (s *Shell) release(event input.Event) {
	e := s.editor
	s.flushPointerMove()
	s.input.buttons &^= 1 << event.Button
	e.Mouse.Release(event)
	if s.input.buttons == 0 {
		e.Session.EndGesture()
	}
	s.runUntilStable()
}

func (s *Shell) keyDown(key input.Event) {
	e := s.editor
	if key.Name == "" {
		return
	}
	s.flushPointerMove()
	typing, dialog := imgui.CurrentIO().WantTextInput(), e.Notices.TopDialog()
	modal := dialog != nil && !dialog.Modeless
	_, edits := editingKeys[key.Name]
	switch {
	case typing && edits:
		s.sendKey(key)
		if dialog != nil && dialog.SubmitOnEnter && (key.Name == "Enter" || key.Name == "Esc") {
			s.dialogKey(dialog, key)
		}
	case key.Name == "Esc" && s.gui.MenuOpen():
		s.sendKey(key)
	case modal && !typing:
		s.dialogKey(dialog, key)
	case !typing:
		e.Keyboard.KeyDown(key)
	case !modal && (key.Mods == input.Ctrl || key.Mods == input.Ctrl|input.Shift || key.Key.IsFunction()):
		s.commitTextEdit()
		e.Commands.RunShortcut(key)
	default:
		return // the text arrives in a Char event
	}
	s.runUntilStable()
}

func (s *Shell) dialogKey(d *notify.Dialog, key input.Event) {
	switch {
	case key.Repeat:
	case key.Name == "Esc" || key.Name == "F1" && d.Name == "keys":
		s.editor.Notices.CloseDialog(d.Name)
	case key.Name == "Enter" && len(d.Buttons) > 0:
		s.editor.Notices.Press(d.Name, d.Buttons[0])
	}
}

// sendKey gives ImGui one press and release of a key. Key repeat comes from the system, so a slow frame adds none.
func (s *Shell) sendKey(key input.Event) {
	imgui.CurrentIO().KeyPress(editingKeys[key.Name])
	s.pass()
	imgui.CurrentIO().KeyRelease(editingKeys[key.Name])
	s.pass()
}

func (s *Shell) commitTextEdit() {
	if imgui.CurrentIO().WantTextInput() {
		imgui.ClearActiveID()
		s.runUntilStable()
	}
}

// flushPointerMove runs the passes that ImGui needs to see a move of the pointer.
func (s *Shell) flushPointerMove() {
	if s.input.moved {
		s.pass()
		s.pass() // a control that overlaps another is hovered only from the second pass
	}
}

// runUntilStable runs the passes that ImGui needs to open a popup, size it and move the keyboard focus.
func (s *Shell) runUntilStable() {
	s.pass()
	for range 4 {
		if s.pass(); !s.gui.NeedsPass() {
			break
		}
	}
}

// pass runs the whole UI once, with the input as it is now.
func (s *Shell) pass() {
	io, f, e := imgui.CurrentIO(), &s.input, s.editor
	f.size = image.Pt(s.window.GetFramebufferSize())
	io.SetDisplaySize(imgui.Vec2{X: float32(max(f.size.X, 1)), Y: float32(max(f.size.Y, 1))})
	now := time.Now()
	io.SetDeltaTime(float32(max(1e-5, min(now.Sub(f.clock).Seconds(), 1))))
	f.clock, f.moved = now, false

	// While the viewport has captured the mouse, ImGui does not see it.
	at, buttons := f.at, f.buttons
	if e.Mouse.Captured() {
		at, buttons = noPointer, 0
	}
	io.SetMousePosition(at)
	for b := range 3 {
		io.SetMouseButtonDown(b, buttons&(1<<b) != 0)
	}
	command := io.KeyCtrl
	if runtime.GOOS == "darwin" {
		command = io.KeySuper
	}
	const firstModifier = 100 // any key index that editingKeys leaves free
	for i, set := range []func(left, right int){command, io.KeyShift, io.KeyAlt} {
		if io.KeyRelease(firstModifier + i); f.mods.Has(1 << i) {
			io.KeyPress(firstModifier + i)
		}
		set(firstModifier+i, firstModifier+i)
	}

	s.gui.BeginPass()
	e.Mouse.OverViewport = !io.WantCaptureMouse() && e.Viewport.Rect.Contains(screen.Point(f.at)) && (e.Mouse.Captured() || f.buttons == 0)
	s.layout()
	s.gui.EndPass()
	refused := !e.Notices.Check(s.gui.TakeParseError())
	if e.Loop.RunDeferred() || refused {
		s.pass()
	}
}
