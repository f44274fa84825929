package editor

import (
	"math"
	"time"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/camera"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/widget"
)

// Pointer is the mouse over the viewport, and the ground under it.
type Pointer struct {
	At     imgui.Vec2
	Mods   input.Mods
	Double bool // the second click of a double click
	Spot
}

type pointerState struct {
	at   imgui.Vec2
	mods input.Mods
	over bool // over the viewport, and not over a control

	held    uint8 // a bit for each button that went down in the viewport
	pressAt imgui.Vec2
	pressed time.Time
	double  bool
	moved   bool // it has left the place of the press
	spent   bool // the press has been used up, and its release is no click
	drag    *Drag
	ground  *ground.Snapshot        // at the press
	steer   func(pixels imgui.Vec2) // moves the camera
}

// Pointer returns the mouse. It is on the ground only while it is over the viewport or drags in it.
func (e *Editor) Pointer() Pointer {
	s := &e.pointer
	p := Pointer{At: s.at, Mods: s.mods, Double: s.double}
	if steering := s.moved && s.steer != nil || e.Walking(); !steering && (s.over || s.held != 0) {
		p.Spot = e.Pick(s.at)
	}
	return p
}

// Mods returns the modifier keys that are held.
func (e *Editor) Mods() input.Mods { return e.pointer.mods }

// Hover says whether the pointer is over the viewport itself.
func (e *Editor) Hover(over bool) { e.pointer.over = over }

// Hovering reports whether the pointer is over the viewport with no button down.
func (e *Editor) Hovering() bool { return e.pointer.over && e.pointer.held == 0 }

// Grabbed reports whether the viewport has the mouse, wherever it is.
func (e *Editor) Grabbed() bool { return e.pointer.held != 0 || e.Walking() }

// Pressing reports whether a button is down in the viewport, and may yet turn out to be a click.
func (e *Editor) Pressing() bool { return e.pointer.held != 0 && !e.pointer.moved }

// Dragging reports whether a tool's drag is under way.
func (e *Editor) Dragging() bool { return e.pointer.drag != nil && e.pointer.moved }

// Stroking reports whether a drag wants every position of the pointer, not only the latest.
func (e *Editor) Stroking() bool { return e.pointer.drag != nil && e.pointer.drag.EveryMove }

// Track takes the pointer's position and the modifiers from any event.
func (e *Editor) Track(event input.Event) {
	s := &e.pointer
	at := imgui.Vec2{X: float32(event.X), Y: float32(event.Y)}
	step := at.Minus(s.at)
	s.at, s.mods = at, event.Mods
	if step == (imgui.Vec2{}) {
		return
	}
	if e.Walking() {
		e.look(step)
		return
	}
	if s.held == 0 {
		return
	}
	if !s.moved {
		if step = at.Minus(s.pressAt); !beyondClick(step) {
			return
		}
		s.moved, s.pressed = true, time.Time{}
	}
	switch {
	case s.drag != nil && s.drag.Move != nil:
		s.drag.Move(e.Pointer())
	case s.steer != nil:
		e.takeCamera()
		s.steer(step)
	}
}

// ForgetClick keeps the next click from making a double click with the last.
func (e *Editor) ForgetClick() { e.pointer.pressed = time.Time{} }

func beyondClick(step imgui.Vec2) bool {
	return math.Hypot(float64(step.X), float64(step.Y)) > float64(widget.Px(4))
}

// Press takes a button that went down over the viewport.
func (e *Editor) Press(event input.Event) {
	const doubleClick = 400 * time.Millisecond
	s := &e.pointer
	first := s.held == 0
	s.held |= 1 << event.Button
	if !first || e.Walking() {
		s.spent = true
		return
	}
	s.double = !s.double && event.Time.Sub(s.pressed) < doubleClick && !beyondClick(s.at.Minus(s.pressAt))
	s.pressAt, s.pressed, s.moved, s.spent, s.steer, s.ground = s.at, event.Time, false, false, nil, e.Snapshot()
	p := e.Pointer()
	turning := event.Button == input.Middle || p.Mods.Has(input.Alt)
	switch {
	case event.Button == input.Right:
		s.steer = e.look
	case turning && p.Mods.Has(input.Shift):
		s.steer, s.spent = e.panner(p), true
	case turning:
		s.steer, s.spent = e.orbiter(p), true
	default:
		if s.drag = e.Handler(e.tool.Name).Press(e, p); s.drag == nil {
			s.steer = e.panner(p)
		} else {
			s.moved, e.motion.flight = s.drag.Stroke, nil
		}
	}
}

// Release takes a button that came up, anywhere.
func (e *Editor) Release(event input.Event) {
	s := &e.pointer
	if s.held&(1<<event.Button) == 0 {
		return
	}
	clicked := !s.moved && !s.spent && !e.Walking()
	if event.Button == input.Left {
		e.FinishDrag()
		if clicked {
			e.Handler(e.tool.Name).Click(e, e.Pointer())
		}
	}
	if s.held &^= 1 << event.Button; s.held == 0 {
		s.steer, s.moved = nil, false
		e.System.CapturePointer(e.Walking())
		e.Camera.KeepAboveGround(e.World())
	}
}

// lookRate is degrees of turn for a designed pixel.
const lookRate = 0.18

func (e *Editor) look(pixels imgui.Vec2) {
	if !e.Viewport.Contains(e.pointer.at) {
		e.System.CapturePointer(true)
	}
	rate := lookRate / float64(widget.Scale())
	e.Camera.Look(e.Shape(), float64(pixels.X)*rate, -float64(pixels.Y)*rate)
}

func (e *Editor) panner(p Pointer) func(imgui.Vec2) {
	distance := e.ViewDistance()
	if p.OnGround {
		distance = min(p.Distance, 8*distance)
	} else {
		distance = min(distance, 1.5*math.Abs(e.Camera.Altitude(e.World()))+20)
	}
	return func(pixels imgui.Vec2) {
		step := camera.Screen{X: float64(pixels.X) / e.halfHeight(), Y: -float64(pixels.Y) / e.halfHeight()}
		e.Camera.Drag(e.World(), step, distance)
	}
}

// orbiter circles the ground in the middle of the view, or else under the pointer, or else looks round.
func (e *Editor) orbiter(p Pointer) func(imgui.Vec2) {
	pivot := e.Pick(e.Viewport.Center())
	if !pivot.OnGround {
		pivot = p.Spot
	}
	if !pivot.OnGround {
		return e.look
	}
	return func(pixels imgui.Vec2) {
		rate := 0.3 / float64(widget.Scale())
		e.Camera.Orbit(e.World(), pivot.Position, float64(pixels.X)*rate, -float64(pixels.Y)*rate)
	}
}

// Wheel takes a turn of the wheel, or two fingers on a trackpad, over the viewport.
func (e *Editor) Wheel(event input.Event) {
	notches := max(-5, min(event.WheelY, 5))
	if e.pointer.held&(1<<input.Right) != 0 || e.Walking() {
		e.motion.pace = max(1.0/16, min(e.motion.pace*math.Pow(1.25, notches), 16))
		e.Say("Speed × " + widget.Quantity(widget.Tidy(e.motion.pace), ""))
		return
	}
	if e.pointer.held != 0 {
		return
	}
	e.takeCamera()
	p, swipe := e.Pointer(), imgui.Vec2{X: float32(event.WheelX), Y: float32(notches)}.Times(widget.Px(20))
	switch {
	case event.Mods.Has(input.Shift):
		e.panner(p)(swipe)
	case event.Mods.Has(input.Alt):
		e.orbiter(p)(swipe)
	default:
		e.Camera.Zoom(e.World(), e.zoomTarget(p), notches)
	}
}

// zoomTarget is the ground under the pointer, or else in the middle of the view, or else beneath or ahead of the eye.
func (e *Editor) zoomTarget(p Pointer) terrain.Vec {
	if p.OnGround {
		return p.Position
	}
	if middle := e.Pick(e.Viewport.Center()); middle.OnGround {
		return middle.Position
	}
	altitude := math.Abs(e.Camera.Altitude(e.World()))
	return e.Camera.Eye.Add(e.Camera.Ray(e.Shape(), e.screen(p.At)).Scale(altitude + 10))
}
