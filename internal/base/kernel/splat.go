package kernel

// SplatWidth is the width of the patches that Splat changes.
const SplatWidth = 8

// A Patch is a part of a grid, and what Splat adds to it.
type Patch struct {
	Corner  uint32 // the index in the grid of its first sample
	Weights uint32 // the index of the weights of its first row
	Amount  float32
}

// Splat adds amount × weights to each patch in turn. A patch has so many rows, and the grid's are stride apart. Hydraulic
// erosion spreads the droplets' deposits with it.
func Splat(grid []float32, stride, rows int, weights [][SplatWidth]float32, patches []Patch) {
	var corner, first uint32
	for i := range patches {
		corner, first = max(corner, patches[i].Corner), max(first, patches[i].Weights)
	}
	_, _ = grid[int(corner)+(rows-1)*stride+SplatWidth-1], weights[int(first)+rows-1]
	if len(patches) == 0 || splatSIMD(grid, stride, rows, weights, patches) {
		return
	}
	for _, p := range patches {
		for y := range rows {
			row := (*[SplatWidth]float32)(grid[int(p.Corner)+y*stride:])
			for x, w := range &weights[int(p.Weights)+y] {
				row[x] += float32(w * p.Amount)
			}
		}
	}
}
