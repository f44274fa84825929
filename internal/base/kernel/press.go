package kernel

// PressWidth is the width of the patch that Press changes.
const PressWidth = 8

// Press adds amount × weights to the patch at the start of a grid whose rows are stride apart.
func Press(grid []float32, stride int, weights [][PressWidth]float32, amount float32) {
	_ = grid[(len(weights)-1)*stride+PressWidth-1]
	if pressVector(grid, stride, weights, amount) {
		return
	}
	for y := range weights {
		row := (*[PressWidth]float32)(grid[y*stride:])
		for x, w := range &weights[y] {
			row[x] += float32(w * amount)
		}
	}
}
