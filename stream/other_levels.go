package stream

import (
	"example.com/planetview/ground"
	"example.com/planetview/internal/base/vector"
	"example.com/planetview/internal/engine/compiled"
	"example.com/planetview/terrain"
)

// holdOtherLevels widens a chunk's bounds to where other levels have its ground, which a brush that only fine levels
// show can put anywhere. Otherwise a camera in such a pit would never come near enough to split the chunk above it, and
// a skirt that reaches down to a neighbour could be in sight while its chunk was culled.
func (b *box) holdOtherLevels(snapshot *ground.Snapshot, chunk terrain.ChunkID) {
	shape := snapshot.Shape()
	levels := compiled.Of(snapshot).Brushes.DetailLevels(shape.ChunkBall(chunk))
	if levels == nil {
		return
	}
	const stride = 7
	var points []terrain.Vec
	for k := range terrain.ChunkPosts * terrain.ChunkPosts {
		i, j := k%terrain.ChunkPosts, k/terrain.ChunkPosts
		if i%terrain.ChunkCells == 0 || j%terrain.ChunkCells == 0 || i%stride == 0 && j%stride == 0 {
			points = append(points, shape.PostPoint(chunk, i, j))
		}
	}
	samples := make([]ground.Sample, len(points))
	for _, level := range append(levels, 0) {
		snapshot.SamplePoints(points, level, samples)
		for k, point := range points {
			b.hold(shape.Lift(point, samples[k].Height))
		}
	}
}

// hold widens the box as little as will take in a position.
func (b *box) hold(position terrain.Vec) {
	for k, axis := range &b.axes {
		along, half := position.Sub(b.center).Dot(vector.FromFloat32(axis)), float64(b.half[k])
		beyond := along - min(max(along, -half), half)
		b.center = b.center.Add(vector.FromFloat32(axis).Scale(beyond / 2))
		b.half[k] += float32(max(beyond, -beyond) / 2)
	}
}
