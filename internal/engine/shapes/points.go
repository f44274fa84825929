package shapes

// Points is a batch of points or positions as a structure of arrays. Its slices have one length.
type Points struct{ X, Y, Z []float64 }

// Slice returns the points from low up to, but not including, high.
func (p Points) Slice(low, high int) Points {
	return Points{p.X[low:high], p.Y[low:high], p.Z[low:high]}
}
