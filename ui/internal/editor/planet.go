package editor

import (
	"math"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/internal/app/project"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/camera"
)

// shown is the current planet as the camera last saw it.
type shown struct {
	shape    *terrain.Shape
	revision uint64
}

// Planets lists the scene's planets.
func (e *Editor) Planets() []*ground.Planet {
	if e.Doc == nil {
		return e.cache.Planets
	}
	return e.Doc.Scene().Planets
}

// Ground returns the current planet: the one that the camera, the tools and the panels work on.
func (e *Editor) Ground() *ground.Planet { return e.planet }

// Planet returns the current planet in the document, or nil while a cache is being viewed.
func (e *Editor) Planet() *project.Planet {
	if e.Doc == nil {
		return nil
	}
	list := e.Doc.Planets()
	return list[max(0, slices.IndexFunc(list, func(p *project.Planet) bool { return p.Ground() == e.planet }))]
}

// Snapshot returns the current planet's ground as it is now.
func (e *Editor) Snapshot() *ground.Snapshot { return e.planet.Snapshot() }

// Shape returns the current planet's shape.
func (e *Editor) Shape() *terrain.Shape { return e.shown.shape }

// Height returns the height of the ground at a point of the smooth surface.
func (e *Editor) Height(point terrain.Vec) float64 {
	return e.picker.sample(e.Snapshot(), point).Height
}

// Sample returns the ground at a point of the smooth surface.
func (e *Editor) Sample(point terrain.Vec) ground.Sample { return e.picker.sample(e.Snapshot(), point) }

// World returns the current planet as the camera sees it.
func (e *Editor) World() camera.World { return camera.World{Shape: e.Shape(), Height: e.Height} }

func origin(p *ground.Planet) terrain.Vec { return vector.Of(p.Snapshot().Settings().Position) }

// enter makes a planet the current one, and leaves the camera to the caller.
func (e *Editor) enter(p *ground.Planet) {
	e.planet, e.shown = p, shown{p.Snapshot().Shape(), p.Snapshot().Revision()}
	e.picker, e.motion.flight, e.Group = newPicker(), nil, ""
	e.Select()
}

// switchTo makes another planet the current one without moving the view.
func (e *Editor) switchTo(p *ground.Planet) {
	e.FinishDrag()
	e.StopWalking()
	e.Handler(e.tool.Name).Leave(e)
	e.Camera = e.Camera.Rebase(e.Shape(), p.Snapshot().Shape(), origin(p).Sub(origin(e.planet)))
	e.enter(p)
}

// Visit makes a planet the current one, and flies to it.
func (e *Editor) Visit(p *ground.Planet) {
	if p != e.planet {
		e.switchTo(p)
	}
	e.FlyTo(e.overview())
}

// follow keeps the camera sensible when an edit, an undo or a reload has changed the planet under it.
func (e *Editor) follow() {
	for _, p := range e.Planets() {
		p.OnPanic(e.Crash)
	}
	if planets := e.Planets(); !slices.Contains(planets, e.planet) {
		e.StopWalking()
		e.enter(planets[0])
		e.Camera = e.overview()
		return
	}
	snapshot, before := e.Snapshot(), e.shown
	e.shown = shown{snapshot.Shape(), snapshot.Revision()}
	switch was, is := before.shape, e.shown.shape; {
	case was.Kind() != is.Kind() || was.Outside() != is.Outside():
		e.StopWalking()
		e.Camera, e.motion.flight = e.overview(), nil
	case was.Radius() != is.Radius():
		e.StopWalking()
		e.Camera.Eye, e.motion.flight = e.Camera.Eye.Scale(is.Radius()/was.Radius()), nil
		e.Camera.KeepAboveGround(e.World())
	case before.revision != e.shown.revision && !e.Walking() && e.pointer.drag == nil:
		e.Camera.KeepAboveGround(e.World())
	}
}

// overview is the first view of a planet. It has the origin of places in its middle or, if that is under the sea, the
// nearest dry land.
func (e *Editor) overview() camera.Camera {
	snapshot, s := e.Snapshot(), e.Shape()
	frame := s.Frame(terrain.Place{})
	points := []terrain.Vec{frame.Origin}
	if shapes.Of(s).Wraps() {
		// Eastward and westward by turns, ever farther.
		for step := 1.0; step < 24; step++ {
			points = append(points, frame.At(step*math.Pi/24*s.Radius(), 0), frame.At(-step*math.Pi/24*s.Radius(), 0))
		}
	}
	samples := make([]ground.Sample, len(points))
	snapshot.SamplePoints(points, 0, samples)
	dry := slices.IndexFunc(samples, func(s ground.Sample) bool { return !s.HasWater && !s.Hole })
	return camera.Overview(e.World(), points[max(dry, 0)])
}

// nearestOther returns the planet, other than the current one, whose surface is nearest the camera, and how near.
func (e *Editor) nearestOther() (nearest *ground.Planet, distance float64) {
	eye, distance := e.Camera.Eye.Add(origin(e.planet)), math.Inf(1)
	for _, p := range e.Planets() {
		if d := gap(p, eye); p != e.planet && d < distance {
			nearest, distance = p, d
		}
	}
	return nearest, distance
}

// gap is about how far a position in the scene is from a planet's surface.
func gap(p *ground.Planet, position terrain.Vec) float64 {
	return max(0, position.Sub(origin(p)).Len()-p.Snapshot().Shape().Radius())
}

// PlanetAt returns another planet that is seen at the pointer, or nil.
func (e *Editor) PlanetAt(p Pointer) *ground.Planet {
	eye, ray := e.Camera.Eye.Add(origin(e.planet)), e.Camera.Ray(e.Shape(), e.screen(p.At))
	for _, other := range e.Planets() {
		to := origin(other).Sub(eye)
		reach := max(other.Snapshot().Shape().Radius(), 0.01*to.Len())
		if other != e.planet && to.Dot(ray) > 0 && to.Cross(ray).Len() < reach {
			return other
		}
	}
	return nil
}

// StartAt puts the camera over the planet of a name.
func (e *Editor) StartAt(name string) error {
	p, err := (&ground.Scene{Planets: e.Planets()}).Planet(name)
	if err == nil {
		e.enter(p)
		e.Camera = e.overview()
	}
	return err
}
