package navigation

import (
	"math"

	"example.com/planetview/ui/internal/screen"
	"example.com/planetview/ui/internal/viewport"
)

// Drag moves the camera by a step of the pointer, in pixels. Pointer is its position after the step.
type Drag func(pointer, step screen.Point)

// Degrees of rotation per dp of pointer movement.
const (
	lookRate  = 0.18
	orbitRate = 0.3
)

// Look is the Drag that turns the camera in place. It captures the pointer once that leaves the viewport.
func (n *Navigator) Look(pointer, step screen.Point) {
	if !n.view.Rect.Contains(pointer) {
		n.capturePointer(true)
	}
	rate := lookRate / float64(n.view.Scale)
	n.view.Camera.Look(n.session.Shape(), float64(step.X)*rate, -float64(step.Y)*rate)
}

// Pan returns the Drag that keeps the grabbed ground under the pointer.
func (n *Navigator) Pan(grabbed viewport.Hit) Drag {
	v := n.view
	distance := v.ViewDistance()
	if grabbed.OnGround {
		distance = min(grabbed.Distance, 8*distance)
	} else {
		distance = min(distance, 1.5*math.Abs(v.Altitude())+20)
	}
	return func(_, step screen.Point) { v.Camera.Pan(v.World(), v.Normalize(step), distance) }
}

// Orbit returns the Drag that orbits the ground at the viewport's centre, or else the grabbed ground. With neither it
// returns Look.
func (n *Navigator) Orbit(grabbed viewport.Hit) Drag {
	v := n.view
	pivot := v.PickCenter()
	if !pivot.OnGround {
		pivot = grabbed
	}
	if !pivot.OnGround {
		return n.Look
	}
	return func(_, step screen.Point) {
		rate := orbitRate / float64(v.Scale)
		v.Camera.Orbit(v.World(), pivot.Position, float64(step.X)*rate, -float64(step.Y)*rate)
	}
}

// EndDrag is called when the last button is released.
func (n *Navigator) EndDrag() {
	n.capturePointer(n.Walking())
	n.KeepAboveGround()
}

// Zoom moves by notches of the wheel toward the ground under the pointer, or else that at the viewport's centre, or else
// along the pointer's ray.
func (n *Navigator) Zoom(pointer screen.Point, target viewport.Hit, notches float64) {
	v := n.view
	if !target.OnGround {
		target = v.PickCenter()
	}
	if !target.OnGround {
		target.Position = v.Camera.Eye.Add(v.Ray(pointer).Scale(math.Abs(v.Altitude()) + 10))
	}
	v.Camera.Zoom(v.World(), target.Position, notches)
}
