// Package viewport relates pixels to the ground: the camera and its rectangle of the window, picking and projection.
package viewport

import (
	"math"

	"example.com/planetview/ground"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/camera"
	"example.com/planetview/ui/internal/screen"
	"example.com/planetview/ui/internal/session"
)

// Viewport is a view of the session's current planet.
type Viewport struct {
	// Camera is in the current planet's own space.
	Camera camera.Camera
	Rect   screen.Rect
	Scale  screen.Scale
	// PickSnapshot, if set, is picked in place of the latest snapshot. A drag sets it to the ground at the press, so that
	// its own edits do not move the point under the pointer.
	PickSnapshot *ground.Snapshot
	// DrawnHeight gives the height of the ground on the screen. While it is nil, the ground hides nothing.
	DrawnHeight func(planet *ground.Planet, point terrain.Vec) (height float64, ok bool)

	session *session.Session
	picks   pickCache
}

// New returns a viewport with an empty rectangle, at a scale of 1.
func New(s *session.Session) *Viewport {
	return &Viewport{Scale: 1, session: s, picks: pickCache{hits: map[screen.Point]Hit{}}}
}

// World returns the current planet in the form that the camera needs.
func (v *Viewport) World() camera.World {
	return camera.World{Shape: v.session.Shape(), Height: v.session.Height}
}

// Nadir returns the point of the smooth surface directly below the camera.
func (v *Viewport) Nadir() terrain.Vec {
	point, _ := v.session.Shape().Drop(v.Camera.Eye)
	return point
}

// Altitude returns the camera's height above the ground, in metres. From high up it leaves out detail that is too small
// to matter.
func (v *Viewport) Altitude() float64 {
	const spacings = 100 // in the altitude
	s := v.session.Shape()
	nadir, eye := s.Drop(v.Camera.Eye)
	// Finer levels lie well within a spacing of the coarsest, so this is a lower bound.
	least := eye - v.session.SampleCoarsely(nadir, math.Inf(1)).Height - s.Spacing(0)
	return eye - v.session.SampleCoarsely(nadir, least/spacings).Height
}

// Heading returns the camera's bearing, in degrees clockwise from north.
func (v *Viewport) Heading() float64 { return v.Camera.Heading(v.session.Shape()) }

// ScenePosition returns the camera's position in the space that all planets share.
func (v *Viewport) ScenePosition() terrain.Vec { return v.Camera.Eye.Add(Center(v.session.Ground())) }

// Center returns a planet's position in the scene.
func Center(p *ground.Planet) terrain.Vec { return vector.Of(p.Snapshot().Settings().Position) }

func (v *Viewport) halfHeight() float64 { return max(float64(v.Rect.Size().Y), 2) / 2 }

// Normalize converts an offset in pixels to the camera's screen units.
func (v *Viewport) Normalize(offset screen.Point) camera.Screen {
	return camera.Screen{X: float64(offset.X) / v.halfHeight(), Y: -float64(offset.Y) / v.halfHeight()}
}

// Ray returns the unit direction of the view ray through a pixel.
func (v *Viewport) Ray(pixel screen.Point) terrain.Vec {
	return v.Camera.Ray(v.session.Shape(), v.Normalize(pixel.Minus(v.Rect.Center())))
}

// PixelSize returns the metres that one pixel spans at a distance from the camera.
func (v *Viewport) PixelSize(distance float64) float64 {
	return distance * v.Camera.TanHalfFOV() / v.halfHeight()
}

// ViewDistance estimates the distance to the ground in view, in metres: that at the viewport's centre, but at most
// 4 × altitude + 20.
func (v *Viewport) ViewDistance() float64 {
	distance := 4*max(math.Abs(v.Altitude()), camera.MinAltitude) + 20
	if hit := v.PickCenter(); hit.OnGround {
		distance = min(hit.Distance, distance)
	}
	return distance
}
