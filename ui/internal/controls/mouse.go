// Package controls routes the viewport's mouse and keyboard input to the active tool or the camera.
package controls

import (
	"time"

	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/navigation"
	"example.com/planetview/ui/internal/overlay"
	"example.com/planetview/ui/internal/screen"
	"example.com/planetview/ui/internal/session"
	"example.com/planetview/ui/internal/tool"
	"example.com/planetview/ui/internal/viewport"
)

// Mouse turns mouse events into a tool's clicks and drags, or into camera movement.
type Mouse struct {
	// OverViewport is true while the pointer is over the viewport and not over a control. The window sets it.
	OverViewport bool

	session   *session.Session
	view      *viewport.Viewport
	navigator *navigation.Navigator
	tools     *tool.Box

	pixel   screen.Point
	mods    input.Mods
	buttons uint8 // a bit for each held button that was pressed in the viewport

	// The rest describes the latest press.
	pressPixel screen.Point
	pressTime  time.Time
	double     bool
	moved      bool // the pointer has passed the drag threshold
	consumed   bool // the release is not a click
	toolDrag   *tool.Drag
	cameraDrag navigation.Drag
}

const (
	dragThreshold   = 4 // dp
	doubleClickTime = 400 * time.Millisecond
)

// NewMouse returns a mouse with no button down.
func NewMouse(s *session.Session, v *viewport.Viewport, n *navigation.Navigator, tools *tool.Box) *Mouse {
	return &Mouse{session: s, view: v, navigator: n, tools: tools}
}

// Pointer returns the mouse's state. It hits the ground only while it is over the viewport or a tool drags it.
func (m *Mouse) Pointer() tool.Pointer {
	p := tool.Pointer{Pixel: m.pixel, Mods: m.mods, Double: m.double, Hovering: m.Hovering(), Dragging: m.toolDrag != nil && m.moved}
	if movingCamera := m.moved && m.cameraDrag != nil || m.navigator.Walking(); !movingCamera && (m.OverViewport || m.buttons != 0) {
		p.Hit = m.view.Pick(m.pixel)
	}
	return p
}

// Mods returns the modifier keys that are held.
func (m *Mouse) Mods() input.Mods { return m.mods }

// Hovering reports whether the pointer is over the viewport with no button down.
func (m *Mouse) Hovering() bool { return m.OverViewport && m.buttons == 0 }

// Captured reports whether the viewport receives the mouse's events wherever the pointer is.
func (m *Mouse) Captured() bool { return m.buttons != 0 || m.navigator.Walking() }

// NeedsEveryMove reports whether consecutive moves must not be coalesced: a press may yet be a click, or a drag asks so.
func (m *Mouse) NeedsEveryMove() bool {
	return m.buttons != 0 && !m.moved || m.toolDrag != nil && m.toolDrag.EveryMove
}

// mouseLook reports whether the mouse turns the camera, so that the keys and the wheel belong to flying or walking.
func (m *Mouse) mouseLook() bool { return m.buttons&(1<<input.Right) != 0 || m.navigator.Walking() }

// ResetDoubleClick keeps the next click from forming a double click with the last.
func (m *Mouse) ResetDoubleClick() { m.pressTime = time.Time{} }

func (m *Mouse) pastThreshold(offset screen.Point) bool {
	return offset.Len() > float64(m.view.Scale.Px(dragThreshold))
}

// Move takes the pointer's position and the modifiers from an event of any kind. It must precede the event's handler.
func (m *Mouse) Move(event input.Event) {
	pixel := screen.Point{X: float32(event.X), Y: float32(event.Y)}
	step := pixel.Minus(m.pixel)
	m.pixel, m.mods, m.navigator.Boost = pixel, event.Mods, event.Mods.Has(input.Shift)
	if step == (screen.Point{}) {
		return
	}
	if m.navigator.Walking() {
		m.navigator.Look(pixel, step)
		return
	}
	if m.buttons == 0 {
		return
	}
	if !m.moved {
		if step = pixel.Minus(m.pressPixel); !m.pastThreshold(step) {
			return
		}
		m.moved = true
		m.ResetDoubleClick()
	}
	switch {
	case m.toolDrag != nil && m.toolDrag.Move != nil:
		m.toolDrag.Move(m.Pointer())
	case m.cameraDrag != nil:
		m.navigator.CancelFlight()
		m.cameraDrag(pixel, step)
	}
}

// Press handles a button that is pressed over the viewport.
func (m *Mouse) Press(event input.Event) {
	first := m.buttons == 0
	m.buttons |= 1 << event.Button
	if !first || m.navigator.Walking() {
		m.consumed = true
		return
	}
	m.double = !m.double && event.Time.Sub(m.pressTime) < doubleClickTime && !m.pastThreshold(m.pixel.Minus(m.pressPixel))
	m.pressPixel, m.pressTime, m.moved, m.consumed, m.cameraDrag = m.pixel, event.Time, false, false, nil
	p, snapshot := m.Pointer(), m.session.Snapshot()
	forCamera := event.Button == input.Middle || p.Mods.Has(input.Alt)
	switch {
	case event.Button == input.Right:
		m.cameraDrag = m.navigator.Look
	case forCamera && p.Mods.Has(input.Shift):
		m.cameraDrag, m.consumed = m.navigator.Pan(p.Hit), true
	case forCamera:
		m.cameraDrag, m.consumed = m.navigator.Orbit(p.Hit), true
	default:
		if m.toolDrag = m.tools.ActiveHandler().Press(p); m.toolDrag == nil {
			m.cameraDrag = m.navigator.Pan(p.Hit)
		} else {
			m.moved, m.view.PickSnapshot = m.toolDrag.Immediate, snapshot
			m.navigator.CancelFlight()
		}
	}
}

// Release handles a button that is released anywhere.
func (m *Mouse) Release(event input.Event) {
	if m.buttons&(1<<event.Button) == 0 {
		return
	}
	clicked := !m.moved && !m.consumed && !m.navigator.Walking()
	if event.Button == input.Left {
		m.CommitDrag()
		if clicked {
			m.tools.ActiveHandler().Click(m.Pointer())
		}
	}
	if m.buttons &^= 1 << event.Button; m.buttons == 0 {
		m.cameraDrag, m.moved = nil, false
		m.navigator.EndDrag()
	}
}

// Wheel handles the wheel, or a two-finger swipe, over the viewport.
func (m *Mouse) Wheel(event input.Event) {
	notches := max(-5, min(event.WheelY, 5))
	if m.mouseLook() {
		m.navigator.ChangeSpeed(notches)
		return
	}
	if m.buttons != 0 {
		return
	}
	m.navigator.CancelFlight()
	p, swipe := m.Pointer(), screen.Point{X: float32(event.WheelX), Y: float32(notches)}.Times(m.view.Scale.Px(20))
	switch {
	case event.Mods.Has(input.Shift):
		m.navigator.Pan(p.Hit)(p.Pixel, swipe)
	case event.Mods.Has(input.Alt):
		m.navigator.Orbit(p.Hit)(p.Pixel, swipe)
	default:
		m.navigator.Zoom(p.Pixel, p.Hit, notches)
	}
}

// Tick advances a tool's drag by the time since the last frame, and reports whether it wants more frames.
func (m *Mouse) Tick(seconds float64) bool {
	if m.toolDrag == nil || m.toolDrag.Tick == nil {
		return false
	}
	m.toolDrag.Tick(seconds)
	return true
}

func (m *Mouse) clearDrag() { m.toolDrag, m.view.PickSnapshot, m.consumed = nil, nil, true }

// CommitDrag ends any drag, in the viewport or on a field, and keeps its edits.
func (m *Mouse) CommitDrag() {
	if d := m.toolDrag; d != nil {
		m.clearDrag()
		if d.Release != nil && m.moved {
			d.Release(m.Pointer())
		}
	}
	m.session.CommitGesture()
}

// cancelDrag ends any drag and reverts its edits. It reports whether there was one.
func (m *Mouse) cancelDrag() bool {
	if m.toolDrag == nil && !m.session.InGesture() {
		return false
	}
	m.clearDrag()
	m.session.CancelGesture()
	return true
}

// Interrupt commits any drag and leaves walk mode, so that something else can have the mouse.
func (m *Mouse) Interrupt() {
	m.CommitDrag()
	m.navigator.StopWalking()
}

// Draw draws the active tool and its drag over the viewport.
func (m *Mouse) Draw(canvas overlay.Canvas) {
	if m.navigator.Walking() {
		return
	}
	o, p := overlay.NewPainter(canvas, m.session, m.view), m.Pointer()
	m.tools.ActiveHandler().Draw(o, p)
	if p.Dragging && m.toolDrag.Draw != nil {
		m.toolDrag.Draw(o, p)
	}
	if m.buttons != 0 && m.toolDrag == nil && m.moved {
		canvas.SetCursor(overlay.CursorMove)
	}
}
