package drainage

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/shapes"
)

// Estimate is a way to answer from the coarse grid alone, for queries that scatter points over a whole planet and could
// not wait for a tile at each.
type Estimate int

// The estimates.
const (
	// Mean keeps the base's heights, which the drained ground averages to, and adds the lakes.
	Mean Estimate = iota + 1
	// Highest and Lowest give the ridges and the valley floors near a point.
	Highest
	Lowest
)

// ApplyEstimate is Apply, from the coarse grid alone.
func (n *Network) ApplyEstimate(b *batch.Batch, wanted batch.Channels, estimate Estimate) {
	const ridgeHeight = 1.3 // above the mean, in valley depths
	for i, base := range b.Height {
		if wanted&batch.WaterDistance != 0 {
			n.estimateWaterDistance(b, i)
		}
		if wanted&batch.Height == 0 {
			continue
		}
		face, x, y := n.grid.Locate(b.Point(i))
		cell, ok := n.grid.Wrap(shapes.Cell{Face: face, X: int(math.Floor(x)), Y: int(math.Floor(y))}, 0)
		if !ok || n.kind[n.grid.Index(cell)] < firstOffshore {
			continue
		}
		node := n.grid.Index(cell)
		mean, bed, erosion := float64(n.mean[node]), float64(n.bed[node]), float64(n.erosion[node])/255
		switch {
		case estimate == Highest:
			b.Height[i] = exact.Mix(base, mean+float64(ridgeHeight*max(mean-bed, 0))+n.bankHeight(), erosion)
		case estimate == Lowest:
			b.Height[i] = min(exact.Mix(base, bed, erosion), bed)
		case n.kind[node] == lakeNode && n.interpolate(face, x, y, lakeNode) > 0.45 && float64(n.lake[node]) > exact.Mix(bed, mean, 0.6):
			b.ScalarPlane(batch.Water)[i], b.Height[i] = float64(n.lake[node]), min(base, exact.Mix(bed, float64(n.lake[node]), 0.5))
		}
	}
}
