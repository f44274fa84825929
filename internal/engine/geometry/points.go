// Package geometry is what the evaluator needs of a world's shape beyond terrain.Shape: its conversions for many points
// at once, and the measurements that brushes take.
package geometry

import "example.com/planetview/terrain"

// Points is a batch of positions in metres. Its slices have one length.
type Points struct{ X, Y, Z []float64 }

// Slice returns the points from low up to, but not including, high.
func (p Points) Slice(low, high int) Points {
	return Points{p.X[low:high], p.Y[low:high], p.Z[low:high]}
}

// Vertical returns the terms from which the kernels work out the vertical: on every shape, up is point × (x, y, x),
// component by component, plus (0, offsetY, 0).
func Vertical(s *terrain.Shape) (x, y, offsetY float64) {
	scale := s.Up(terrain.Vec{X: 1, Y: 1})
	offsetY = s.Up(terrain.Vec{}).Y
	return scale.X, scale.Y - offsetY, offsetY
}
