package viewport

import (
	"math"

	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/screen"
)

// Projection is where a point of the ground, or of the sea above it, appears on screen.
type Projection struct {
	Pixel    screen.Point
	Position terrain.Vec // in the planet's space
	// Visible is false behind the camera, beyond the horizon and far outside the viewport. Terrain does not occlude.
	Visible bool
}

// Project lifts a point of the smooth surface to the ground, or to sea level if that is higher and the camera is above
// it, and projects it to the screen.
func (v *Viewport) Project(point terrain.Vec) Projection {
	return v.ProjectAll([]terrain.Vec{point})[0]
}

// ProjectAll is Project for a batch of points.
func (v *Viewport) ProjectAll(points []terrain.Vec) []Projection {
	s, eye, sea := v.session.Shape(), v.Camera.Eye, v.session.Snapshot().Settings().Sea()
	if _, eyeHeight := s.Drop(eye); sea != nil && eyeHeight <= *sea {
		sea = nil
	}
	project := v.projector()
	projected := make([]Projection, len(points))
	for i, height := range v.session.Heights(points, v.visibleSpacing()) {
		if sea != nil {
			height = max(height, *sea)
		}
		projected[i] = project(s.Lift(points[i], height))
	}
	return projected
}

// ProjectPosition projects a position in the planet's space.
func (v *Viewport) ProjectPosition(position terrain.Vec) Projection { return v.projector()(position) }

func (v *Viewport) projector() func(position terrain.Vec) Projection {
	s, eye := v.session.Shape(), v.Camera.Eye
	forward, right, top := v.Camera.Axes(s)
	center, pixelSize := v.Rect.Center(), v.PixelSize(1)
	guardBand := v.Rect.Inset(-8*v.Rect.Size().X, -8*v.Rect.Size().Y)
	return func(position terrain.Vec) Projection {
		p, offset := Projection{Position: position}, position.Sub(eye)
		if depth := offset.Dot(forward) * pixelSize; depth > 0 {
			p.Pixel = center.Plus(screen.Point{X: float32(offset.Dot(right) / depth), Y: float32(-offset.Dot(top) / depth)})
			p.Visible = guardBand.Contains(p.Pixel) && !shapes.Of(s).Occludes(eye, position)
		}
		return p
	}
}

// visibleSpacing returns a function that gives, for a point of the smooth surface, the post spacing below which detail
// moves the ground there by a pixel or two.
func (v *Viewport) visibleSpacing() func(terrain.Vec) float64 {
	const pixels = 8
	nadir, altitude, perMetre := v.Nadir(), math.Abs(v.Altitude()), pixels*v.PixelSize(1)
	return func(point terrain.Vec) float64 { return perMetre * max(altitude, point.Sub(nadir).Len()) }
}
