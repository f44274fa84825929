// Package sampling samples long lists of places that come in any order.
package sampling

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync/atomic"

	"example.com/planetview/ground"
	"example.com/planetview/internal/base/parallel"
	"example.com/planetview/terrain"
)

// Scattered is Snapshot.SamplePoints for points that may lie far apart. With drainage a new place costs milliseconds,
// which its neighbours then share, so it takes neighbours together, on every core. It fails only when ctx ends.
func Scattered(ctx context.Context, s *ground.Snapshot, points []terrain.Vec, level int, out []ground.Sample) error {
	if s.Settings().Drainage == nil {
		s.SamplePoints(points, level, out)
		return nil
	}
	const longestRun, runsPerWorker = 64, 4
	order, workers := zOrder(s.Shape(), points), min(runtime.GOMAXPROCS(0), len(points))
	run := min(len(points)/(runsPerWorker*max(workers, 1))+1, longestRun)
	var next atomic.Int64
	parallel.Run(workers, func() {
		near, found := make([]terrain.Vec, run), make([]ground.Sample, run)
		for from := int(next.Add(1)-1) * run; from < len(order) && ctx.Err() == nil; from = int(next.Add(1)-1) * run {
			indices := order[from:min(from+run, len(order))]
			for k, i := range indices {
				near[k] = points[i]
			}
			s.SamplePoints(near[:len(indices)], level, found)
			for k, i := range indices {
				out[i] = found[k]
			}
		}
	})
	return ctx.Err()
}

// zOrder lists the indices of points along a Morton curve through the finest chunks.
func zOrder(shape *terrain.Shape, points []terrain.Vec) []int {
	const bits = 30 // of a chunk's X or Y; the rest of a key is its face
	order, keys := make([]int, len(points)), make([]uint64, len(points))
	for i, point := range points {
		c, _, _ := shape.Locate(point, shape.MaxLevel())
		order[i], keys[i] = i, uint64(c.Face)<<(2*bits)
		for bit := range bits {
			keys[i] |= uint64(c.X>>bit&1|c.Y>>bit&1<<1) << (2 * bit)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(keys[a], keys[b]) })
	return order
}
