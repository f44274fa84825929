package editor

import (
	"time"

	"example.com/planetview/ground"
	"example.com/planetview/ui/internal/camera"
)

// walkingSpeed is a brisk walk, in metres a second.
const walkingSpeed = 4.5

// Walking reports whether the camera is on foot.
func (e *Editor) Walking() bool { return e.motion.walker != nil }

// Walk stands the camera on the ground in the middle of the view, or else beneath it.
func (e *Editor) Walk() {
	s, point := e.Shape(), e.Beneath()
	if middle := e.Pick(e.Viewport.Center()); middle.OnGround && e.Camera.Altitude(e.World()) > 10 {
		point = middle.Point
	}
	if !s.Contains(point) {
		e.Say("There is no ground here to walk on")
		return
	}
	m := &e.motion
	m.walker, m.flight, m.clock = ground.NewWalker(e.Snapshot(), s.Place(point)), nil, time.Now()
	e.Camera.MoveTo(s, m.walker.Eye())
	e.Camera.Pitch, e.Camera.Roll = 0, 0
	e.System.CapturePointer(true)
}

// StopWalking frees the camera where it stands.
func (e *Editor) StopWalking() {
	if e.Walking() {
		e.motion.walker = nil
		e.System.CapturePointer(false)
		e.Camera.KeepAboveGround(e.World())
	}
}

func (e *Editor) walk(thrust camera.Thrust, pace, seconds float64) {
	m := &e.motion
	_, right, _ := e.Camera.Axes(e.Shape())
	way := e.Camera.Ahead.Scale(thrust.Forward).Add(right.Scale(thrust.Right)).Unit()
	// After a rest the clock is old; a jump starts now.
	if m.jump {
		seconds = min(seconds, 1.0/60)
	}
	m.walker.Step(e.Snapshot(), ground.WalkInput{Velocity: way.Scale(walkingSpeed * pace), Jump: m.jump}, seconds)
	m.jump = false
	if eye := m.walker.Eye(); eye.Sub(e.Camera.Eye).Len() > 1e-6 {
		e.Camera.MoveTo(e.Shape(), eye)
	}
}
