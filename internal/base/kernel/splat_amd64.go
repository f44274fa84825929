//go:build !purego

package kernel

func splatSIMD(grid []float32, stride, rows int, weights [][SplatWidth]float32, patches []Patch) (done bool) {
	if current == Scalar {
		return false
	}
	splatAVX(&grid[0], stride, rows, &weights[0][0], &patches[0].Corner, len(patches))
	return true
}

//go:noescape
func splatAVX(grid *float32, stride, rows int, weights *float32, patches *uint32, count int)
