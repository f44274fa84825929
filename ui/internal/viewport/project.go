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
	return v.projectAt(points, v.session.Heights(points, v.visibleSpacing()))
}

// Drape is ProjectAll onto the meshes that are on the screen, so its cost does not grow with the brushes under the points.
// Its results move as finer meshes arrive, which suits outlines and not handles. Where no mesh is drawn, it samples the ground.
func (v *Viewport) Drape(points []terrain.Vec) []Projection {
	if v.DrawnHeight == nil {
		return v.ProjectAll(points)
	}
	heights := make([]float64, len(points))
	var undrawn []terrain.Vec
	var indexes []int
	for i, point := range points {
		var ok bool
		if heights[i], ok = v.DrawnHeight(v.session.Ground(), point); !ok {
			undrawn, indexes = append(undrawn, point), append(indexes, i)
		}
	}
	for k, height := range v.session.Heights(undrawn, v.visibleSpacing()) {
		heights[indexes[k]] = height
	}
	return v.projectAt(points, heights)
}

// projectAt projects points of the smooth surface at the given heights, or at sea level as Project does.
func (v *Viewport) projectAt(points []terrain.Vec, heights []float64) []Projection {
	s, eye, sea := v.session.Shape(), v.Camera.Eye, v.session.Snapshot().Settings().Sea()
	if _, eyeHeight := s.Drop(eye); sea != nil && eyeHeight <= *sea {
		sea = nil
	}
	project := v.projector()
	projected := make([]Projection, len(points))
	for i, height := range heights {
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
