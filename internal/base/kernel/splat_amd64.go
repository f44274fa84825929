//go:build !purego

package kernel

func splatSIMD(grid []float32, stride int, weights [][SplatWidth]float32, amount float32) (done bool) {
	if current == Scalar {
		return false
	}
	splatAVX(&grid[0], stride, &weights[0][0], len(weights), amount)
	return true
}

//go:noescape
func splatAVX(grid *float32, stride int, weights *float32, rows int, amount float32)
