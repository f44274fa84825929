//go:build cgo

package render

import (
	"cmp"
	"slices"

	"example.com/planetview/terrain"
)

const (
	minNearDistance = 0.055 // metres; geometry nearer than this may be clipped
	// maxDepthRatio is the greatest ratio of far to near at which the depth buffer is precise enough.
	maxDepthRatio = 2e4
)

// depthSlices partitions the needed depth ranges for multi-frustum rendering: it covers them with the fewest slices
// whose far-to-near ratio is at most maxDepthRatio, farthest first. The farthest is made widest, so that few chunks
// straddle a border and are drawn twice.
func depthSlices(needed []interval) (list []interval) {
	const overlap = 1.002
	slices.SortFunc(needed, func(a, b interval) int { return cmp.Compare(b.high, a.high) })
	for _, in := range needed {
		for in.low < in.high {
			if len(list) == 0 || in.high <= list[len(list)-1].high/maxDepthRatio {
				list = append(list, interval{in.high, in.high})
			}
			last := &list[len(list)-1]
			last.low = min(last.low, max(in.low, last.high/maxDepthRatio))
			in.high = last.high / maxDepthRatio
		}
	}
	for i := range list {
		list[i].high *= overlap
	}
	return list
}

// depthRange returns the view depths, in metres, that a bounding sphere in a world's space spans.
func (f *frame) depthRange(w *world, b terrain.Ball) interval {
	depth := b.Center.Sub(w.cameraPos).Dot(f.camera.forward)
	return interval{depth - b.Radius, depth + b.Radius}
}

// visibleDepthRange returns the view depths, in metres, that hold everything visible of a world.
func (f *frame) visibleDepthRange(w *world) interval {
	in := interval{0.9 * w.Near * f.camera.minDepthRatio(), 1.01 * w.Far}
	if f.options.Frozen || w.dissolving() { // which Near and Far do not allow for
		radius := 1.1 * w.bounds(0).Radius
		in = interval{(w.cameraPos.Len() - radius) * f.camera.minDepthRatio(), w.cameraPos.Len() + radius}
	}
	in.low = max(in.low, minNearDistance*f.camera.minDepthRatio())
	return in
}
