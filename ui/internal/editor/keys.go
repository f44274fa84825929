package editor

import (
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"example.com/planetview/ui/internal/camera"
	"example.com/planetview/ui/internal/input"
)

// thrusts are the movement keys, by position.
var thrusts = map[glfw.Key]camera.Thrust{
	glfw.KeyW: {Forward: 1}, glfw.KeyS: {Forward: -1}, glfw.KeyD: {Right: 1}, glfw.KeyA: {Right: -1},
	glfw.KeyUp: {Forward: 1}, glfw.KeyDown: {Forward: -1}, glfw.KeyRight: {Right: 1}, glfw.KeyLeft: {Right: -1},
	glfw.KeyE: {Up: 1}, glfw.KeyQ: {Up: -1},
}

// KeyDown takes a key that no field or dialog wants.
func (e *Editor) KeyDown(key input.Event) {
	_, moves := thrusts[key.Key]
	moves = moves && !key.Mods.Has(input.Ctrl|input.Alt)
	steering := e.pointer.held&(1<<input.Right) != 0 || e.Walking()
	switch {
	case moves && steering:
		e.hold(key)
	case key.Key == glfw.KeySpace && e.Walking():
		e.motion.jump = true
	case key.Name == "Esc":
		e.escape()
	case !e.Walking() && e.Handler(e.tool.Name).Key(e, key.Shortcut()):
	case e.Shortcut(key):
	case key.Name == "Enter" && !key.Repeat && len(e.banners) > 0:
		e.Answer(e.banners[0].Name, e.banners[0].Buttons[0])
	case moves:
		e.hold(key)
	}
}

// escape backs out of one thing: a drag, walking, what the tool is doing, a floating dialog, the tool, the selection.
func (e *Editor) escape() {
	switch {
	case e.cancelDrag():
	case e.Walking():
		e.StopWalking()
	case e.Handler(e.tool.Name).Key(e, "Esc"):
	case e.Dialog() != nil:
		e.CloseDialog(e.Dialog().Name)
	case e.tool != tools[0]:
		e.UseTool(tools[0].Name)
	default:
		e.Select()
	}
}

func (e *Editor) hold(key input.Event) {
	if _, held := e.motion.keys[key.Key]; held {
		return
	}
	e.move(key.Time)
	if e.motion.keys == nil {
		e.motion.keys = map[glfw.Key]time.Time{}
	}
	e.motion.keys[key.Key], e.pointer.spent = key.Time, true
}

// KeyUp takes any key that came up.
func (e *Editor) KeyUp(key input.Event) {
	// A press and a release that a slow frame delivered together still move the camera.
	const shortest = 40 * time.Millisecond
	if since, held := e.motion.keys[key.Key]; held {
		if key.Time.Sub(since) < shortest {
			e.motion.clock = key.Time.Add(-shortest)
		}
		e.move(key.Time)
		delete(e.motion.keys, key.Key)
	}
}

// Blur lets go of everything when the window loses the keyboard.
func (e *Editor) Blur() {
	clear(e.motion.keys)
	e.FinishDrag()
	e.StopWalking()
}
