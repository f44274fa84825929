package editor

import (
	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// Sight is where a point of the ground, or the sea over it, is seen.
type Sight struct {
	At       imgui.Vec2
	Position terrain.Vec // in the planet's space
	// Seen is false behind the eye, over the horizon and far outside the viewport. Hills hide nothing.
	Seen bool
}

// Sight returns where a point of the smooth surface is seen.
func (e *Editor) Sight(point terrain.Vec) Sight { return e.Sights([]terrain.Vec{point})[0] }

// Sights is Sight for many points.
func (e *Editor) Sights(points []terrain.Vec) []Sight {
	snapshot, s, eye := e.Snapshot(), e.Shape(), e.Camera.Eye
	e.picker.fetch(snapshot, points)
	sea := snapshot.Settings().SeaLevel
	if _, eyeHeight := s.Drop(eye); sea != nil && eyeHeight <= *sea {
		sea = nil
	}
	project := e.projector()
	sights := make([]Sight, len(points))
	for i, point := range points {
		height := e.picker.samples[point].Height
		if sea != nil {
			height = max(height, *sea)
		}
		sights[i] = project(s.Lift(point, height))
	}
	return sights
}

// projector returns a function that tells where a position in the planet's space is seen from the present view.
func (e *Editor) projector() func(position terrain.Vec) Sight {
	s, eye, middle := e.Shape(), e.Camera.Eye, e.Viewport.Center()
	forward, right, top := e.Camera.Axes(s)
	pixel := e.PixelSize(1)
	surroundings := e.Viewport.Inset(-8*e.Viewport.Size().X, -8*e.Viewport.Size().Y)
	return func(position terrain.Vec) Sight {
		way := position.Sub(eye)
		depth := way.Dot(forward) * pixel
		if depth <= 0 {
			return Sight{Position: position}
		}
		at := middle.Plus(imgui.Vec2{X: float32(way.Dot(right) / depth), Y: float32(-way.Dot(top) / depth)})
		return Sight{at, position, surroundings.Contains(at) && !shapes.Of(s).Occludes(eye, position)}
	}
}
