//go:build !purego

package kernel

func pressVector(grid []float32, stride int, weights [][PressWidth]float32, amount float32) (done bool) {
	if current == Scalar {
		return false
	}
	pressAVX(&grid[0], stride, &weights[0][0], len(weights), amount)
	return true
}

//go:noescape
func pressAVX(grid *float32, stride int, weights *float32, rows int, amount float32)
