package editor

import (
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/camera"
	"example.com/planetview/ui/internal/input"
)

// motion is whatever moves the camera as time passes.
type motion struct {
	clock  time.Time              // up to when it has been applied
	keys   map[glfw.Key]time.Time // movement keys that are down, and since when
	pace   float64
	flight *camera.Flight
	walker *ground.Walker
	jump   bool
	ticked time.Time
}

// longestStep keeps a stall from throwing the camera far, in seconds.
const longestStep = 0.5

// Tick advances whatever moves to the present, and asks for another frame while anything does.
func (e *Editor) Tick() {
	now := time.Now()
	seconds := min(now.Sub(e.motion.ticked).Seconds(), 0.1)
	e.motion.ticked = now
	e.move(now)
	if d := e.pointer.drag; d != nil && d.Tick != nil {
		d.Tick(seconds)
		e.WakeIn(15 * time.Millisecond)
	}
	if e.View.Animate {
		e.View.Time += seconds
		e.WakeIn(0)
	}
}

func (e *Editor) move(until time.Time) {
	m := &e.motion
	seconds := max(0, min(until.Sub(m.clock).Seconds(), longestStep))
	m.clock = until
	var thrust camera.Thrust
	for key := range m.keys {
		t := thrusts[key]
		thrust = camera.Thrust{Forward: thrust.Forward + t.Forward, Right: thrust.Right + t.Right, Up: thrust.Up + t.Up}
	}
	pace := m.pace
	if e.pointer.mods.Has(input.Shift) {
		pace *= 3
	}
	before := e.Camera
	switch {
	case m.walker != nil:
		e.walk(thrust, pace, seconds)
	case thrust != camera.Thrust{}:
		m.flight = nil
		e.fly(thrust, pace, seconds)
	case m.flight != nil:
		var arrived bool
		if e.Camera, arrived = m.flight.Step(e.World(), seconds); arrived {
			m.flight = nil
		}
	}
	if m.flight == nil {
		e.Camera.Level(seconds)
	}
	if len(m.keys) > 0 || m.flight != nil || e.Camera != before || e.Camera.Roll != 0 {
		e.WakeIn(0)
	}
}

// fly moves by the keys. Coming near another planet makes it the current one.
func (e *Editor) fly(thrust camera.Thrust, pace, seconds float64) {
	other, distance := e.nearestOther()
	e.Camera.Fly(e.World(), thrust, pace, distance, seconds)
	if other != nil && distance < 2*other.Snapshot().Shape().Radius() && 2*distance < gap(e.planet, e.Camera.Eye.Add(origin(e.planet))) {
		e.switchTo(other)
		e.Say("Arrived at " + other.Snapshot().Settings().Name)
	}
}

// takeCamera stops a flight, because the user has taken over.
func (e *Editor) takeCamera() { e.motion.flight = nil }

// FlyTo moves the camera smoothly to another view of the current planet.
func (e *Editor) FlyTo(view camera.Camera) {
	e.StopWalking()
	e.motion.flight, e.motion.clock = &camera.Flight{From: e.Camera, To: view}, time.Now()
	e.WakeIn(0)
}

// Show flies to where the ground within a radius of a point fills the view.
func (e *Editor) Show(point terrain.Vec, radius float64) {
	e.FlyTo(e.Camera.Framing(e.World(), point, radius))
}

// ShowWhole flies out until the whole planet is in view.
func (e *Editor) ShowWhole() {
	point, _ := e.Shape().Drop(e.Camera.Eye)
	if shapes.Of(e.Shape()).HasRim() {
		point = e.Shape().Point(terrain.Place{})
	}
	e.FlyTo(camera.Overview(e.World(), point))
}

// Beneath returns the point of the smooth surface under the camera.
func (e *Editor) Beneath() terrain.Vec {
	point, _ := e.Shape().Drop(e.Camera.Eye)
	return point
}

// Bookmark returns the present view.
func (e *Editor) Bookmark(name string) Bookmark {
	s := e.Shape()
	point, height := s.Drop(e.Camera.Eye)
	return Bookmark{name, e.Snapshot().Settings().Name, s.Place(point), height, e.Camera.Heading(s), e.Camera.Pitch}
}

// Recall flies to a bookmarked view.
func (e *Editor) Recall(b Bookmark) {
	for _, p := range e.Planets() {
		if p.Snapshot().Settings().Name == b.Planet && p != e.planet {
			e.switchTo(p)
		}
	}
	view := camera.At(e.Shape(), e.Shape().Point(b.At), b.Height, b.Heading, b.Pitch)
	view.KeepAboveGround(e.World())
	e.FlyTo(view)
}
