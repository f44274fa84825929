package navigation

import (
	"math"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/camera"
	"example.com/planetview/ui/internal/viewport"
)

// planetState is the current planet as it was when the camera was last adjusted to it.
type planetState struct {
	planet   *ground.Planet
	shape    *terrain.Shape
	revision uint64
}

func (n *Navigator) currentState() planetState {
	snapshot := n.session.Snapshot()
	return planetState{n.session.Ground(), snapshot.Shape(), snapshot.Revision()}
}

// TrackPlanet adjusts the camera after the session has changed. Another planet or kind of shape resets it to the
// overview, another radius scales its position, and any other edit lifts it out of the ground.
func (n *Navigator) TrackPlanet() {
	was, is := n.tracked, n.currentState()
	n.tracked = is
	switch {
	case was.planet != is.planet || was.shape.Kind() != is.shape.Kind() || was.shape.Outside() != is.shape.Outside():
		n.StopWalking()
		n.view.Camera, n.flight = n.overview(), nil
	case was.shape.Radius() != is.shape.Radius():
		n.StopWalking()
		n.view.Camera.Eye, n.flight = n.view.Camera.Eye.Scale(is.shape.Radius()/was.shape.Radius()), nil
		n.KeepAboveGround()
	case was.revision != is.revision && !n.Walking() && n.view.PickSnapshot == nil: // not during a tool's drag
		n.KeepAboveGround()
	}
}

func (n *Navigator) setPlanet(p *ground.Planet) {
	n.session.SetPlanet(p)
	n.tracked, n.flight = n.currentState(), nil
}

// StartAt makes the named planet current, and puts the camera at its overview without a flight.
func (n *Navigator) StartAt(name string) error {
	p, err := (&ground.Scene{Planets: n.session.Planets()}).Planet(name)
	if err == nil {
		n.setPlanet(p)
		n.view.Camera = n.overview()
	}
	return err
}

// FlyToPlanet makes a planet current, and flies to its overview.
func (n *Navigator) FlyToPlanet(p *ground.Planet) {
	n.switchTo(p)
	n.FlyTo(n.overview())
}

// switchTo makes a planet current without changing what the camera sees.
func (n *Navigator) switchTo(p *ground.Planet) {
	from := n.session.Ground()
	if p == from {
		return
	}
	if n.BeforeSwitch != nil {
		n.BeforeSwitch()
	}
	n.StopWalking()
	n.view.Camera = n.view.Camera.Rebase(n.session.Shape(), p.Snapshot().Shape(), viewport.Center(p).Sub(viewport.Center(from)))
	n.setPlanet(p)
}

// overview returns the initial view of the current planet. It is centred on the place (0, 0) or, if that is under water,
// on the nearest dry land to the east or west.
func (n *Navigator) overview() camera.Camera {
	s := n.session.Shape()
	frame := s.Frame(terrain.Place{})
	points := []terrain.Vec{frame.Origin}
	if shapes.Of(s).Wraps() {
		for step := 1.0; step < 24; step++ {
			points = append(points, frame.At(step*math.Pi/24*s.Radius(), 0), frame.At(-step*math.Pi/24*s.Radius(), 0))
		}
	}
	samples := make([]ground.Sample, len(points))
	n.session.Snapshot().SamplePoints(points, 0, samples)
	dry := slices.IndexFunc(samples, func(s ground.Sample) bool { return !s.HasWater && !s.Hole })
	return camera.Overview(n.view.World(), points[max(dry, 0)])
}

// fly moves by the keys. Another planet becomes current once the camera is within two of its radii, and less than half
// as far from it as from the current one.
func (n *Navigator) fly(moveInput camera.MoveInput, speed, seconds float64) {
	other, distance := n.nearestOtherPlanet()
	n.view.Camera.Fly(n.view.World(), moveInput, speed, distance, seconds)
	if other != nil && distance < 2*other.Snapshot().Shape().Radius() && 2*distance < n.distanceTo(n.session.Ground()) {
		n.switchTo(other)
		n.notices.ShowToast("Arrived at " + other.Snapshot().Settings().Name)
	}
}

// nearestOtherPlanet returns nil and +Inf if there is only one planet.
func (n *Navigator) nearestOtherPlanet() (nearest *ground.Planet, distance float64) {
	distance = math.Inf(1)
	for _, p := range n.session.Planets() {
		if d := n.distanceTo(p); p != n.session.Ground() && d < distance {
			nearest, distance = p, d
		}
	}
	return nearest, distance
}

// distanceTo returns the metres from the camera to a sphere of a planet's radius, or 0 inside it.
func (n *Navigator) distanceTo(p *ground.Planet) float64 {
	return max(0, n.view.ScenePosition().Sub(viewport.Center(p)).Len()-p.Snapshot().Shape().Radius())
}
