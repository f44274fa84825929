// Package sampling samples long lists of places that come in any order.
package sampling

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"example.com/planetview/ground"
	"example.com/planetview/internal/base/parallel"
	"example.com/planetview/terrain"
)

// Scattered is Snapshot.SamplePoints for points that may lie far apart. With drainage a new place costs milliseconds,
// which its neighbours then share, so it takes neighbours together, on every core. Unless cover is nil it gets the
// materials. It fails only when ctx ends.
func Scattered(ctx context.Context, s *ground.Snapshot, points []terrain.Vec, level int, out []ground.Sample, cover []ground.Cover) error {
	sample := func(points []terrain.Vec, out []ground.Sample, covers []ground.Cover) {
		if cover == nil {
			s.SamplePoints(points, level, out)
		} else {
			s.SampleCover(points, 0, level, out, covers)
		}
	}
	if s.Settings().Drainage == nil {
		sample(points, out, cover)
		return nil
	}
	const longestRun, runsPerWorker = 64, 4
	order, run := zOrder(s.Shape(), points), min(len(points)/(runsPerWorker*runtime.GOMAXPROCS(0))+1, longestRun)
	parallel.EachRange(len(order), run, func(from, to int) {
		if ctx.Err() != nil {
			return
		}
		near, found, covers := make([]terrain.Vec, to-from), make([]ground.Sample, to-from), make([]ground.Cover, to-from)
		for k, i := range order[from:to] {
			near[k] = points[i]
		}
		sample(near, found, covers)
		for k, i := range order[from:to] {
			if out[i] = found[k]; cover != nil {
				cover[i] = covers[k]
			}
		}
	})
	return ctx.Err()
}

// Climates is Snapshot.Climates for points that have been sampled.
func Climates(s *ground.Snapshot, points []terrain.Vec, samples []ground.Sample) []ground.Climate {
	if s.Settings().Climate == nil {
		return nil
	}
	heights := make([]float64, len(samples))
	for i := range samples {
		heights[i] = samples[i].Height
	}
	return s.Climates(points, heights)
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
