package kernel

// SplatWidth is the width of the patch that Splat changes.
const SplatWidth = 8

// Splat adds amount × weights to the patch at the start of a grid whose rows are stride apart. Hydraulic erosion spreads
// a droplet's deposit with it.
func Splat(grid []float32, stride int, weights [][SplatWidth]float32, amount float32) {
	_ = grid[(len(weights)-1)*stride+SplatWidth-1]
	if splatSIMD(grid, stride, weights, amount) {
		return
	}
	for y := range weights {
		row := (*[SplatWidth]float32)(grid[y*stride:])
		for x, w := range &weights[y] {
			row[x] += float32(w * amount)
		}
	}
}
