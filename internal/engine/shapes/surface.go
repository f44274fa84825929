package shapes

import "example.com/planetview/terrain"

// Curvature holds the principal curvatures of a surface, eastward and northward, in 1/m. Each is positive where the
// surface falls away from someone who stands on it.
type Curvature struct{ East, North float64 }

// Flat reports whether the surface is a plane.
func (c Curvature) Flat() bool { return c.East == 0 && c.North == 0 }

// Developable reports whether the surface unrolls onto a plane without stretching: its Gaussian curvature is zero.
func (c Curvature) Developable() bool { return c.East == 0 || c.North == 0 }

// Convex reports whether the surface falls away in every direction, so that a horizon closes round every viewer.
func (c Curvature) Convex() bool { return c.East > 0 && c.North > 0 }

// Concave reports whether the surface rises in some direction, so that far ground is seen overhead.
func (c Curvature) Concave() bool { return c.East < 0 || c.North < 0 }

// Isotropic reports whether the surface curves alike in every direction.
func (c Curvature) Isotropic() bool { return c.East == c.North }

// Rim is the boundary of a surface: the points whose length is Distance, when only the components for which Axes is 1
// are counted.
type Rim struct {
	Axes     terrain.Vec
	Distance float64
}

// Past returns how far a point lies beyond the rim, and 0 for one within it.
func (r Rim) Past(point terrain.Vec) float64 {
	counted := terrain.Vec{X: point.X * r.Axes.X, Y: point.Y * r.Axes.Y, Z: point.Z * r.Axes.Z}
	return max(counted.Len()-r.Distance, 0)
}

// Vertical returns the coefficients from which kernels and shaders compute the vertical: on every shape, up is
// point × (x, y, x), component by component, plus (0, offsetY, 0).
func Vertical(s *terrain.Shape) (x, y, offsetY float64) {
	scale := s.Up(terrain.Vec{X: 1, Y: 1})
	offsetY = s.Up(terrain.Vec{}).Y
	return scale.X, scale.Y - offsetY, offsetY
}

// ballOccludes reports whether the line of sight passes clearly inside a ball about the centre, and nearer the centre
// than both of its ends.
func ballOccludes(radius float64, eye, position terrain.Vec) bool {
	sight := position.Sub(eye)
	nearest := eye.Add(sight.Scale(max(0, min(-eye.Dot(sight)/sight.Dot(sight), 1))))
	return nearest.Len() < min(position.Len(), eye.Len(), radius)*0.998
}
