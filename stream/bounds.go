package stream

import (
	"math"

	"example.com/planetview/ground"
	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// includeOtherLevels widens a chunk's bounds to hold its ground at every other level, which a brush limited to fine
// levels can move any distance. Otherwise a camera in such a pit would never come near enough to split the chunk above
// it, and a chunk could be culled while its skirt was visible.
func (b *obb) includeOtherLevels(snapshot *ground.Snapshot, chunk terrain.ChunkID) {
	shape := snapshot.Shape()
	levels := snapshot.DetailLevels(shape.ChunkBall(chunk))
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
			b.include(shape.Lift(point, samples[k].Height))
		}
	}
}

// include grows the box just enough to contain a position.
func (b *obb) include(position terrain.Vec) {
	for k, axis := range &b.axes {
		along, half := position.Sub(b.center).Dot(vector.FromFloat32(axis)), float64(b.halfExtents[k])
		beyond := along - min(max(along, -half), half)
		b.center = b.center.Add(vector.FromFloat32(axis).Scale(beyond / 2))
		b.halfExtents[k] += float32(max(beyond, -beyond) / 2)
	}
}

// obb is an oriented bounding box. Its last axis points up.
type obb struct {
	center      terrain.Vec
	axes        [3][3]float32
	halfExtents [3]float32
}

// distance returns how far a position is from the box: 0 inside it.
func (b *obb) distance(position terrain.Vec) float64 {
	d, sum := position.Sub(b.center), 0.0
	for k, axis := range &b.axes {
		if out := math.Abs(d.Dot(vector.FromFloat32(axis))) - float64(b.halfExtents[k]); out > 0 {
			sum += out * out
		}
	}
	return math.Sqrt(sum)
}

func (b *obb) ball() terrain.Ball {
	return terrain.Ball{Center: b.center, Radius: vector.FromFloat32(b.halfExtents).Len()}
}

// computeBounds sets the mesh's range of heights, and an oriented box that holds it and its water at any morph.
func (info *meshInfo) computeBounds(m *Mesh, shape *terrain.Shape, chunk terrain.ChunkID) {
	const middle = terrain.ChunkPosts / 2
	up := shape.Up(shape.PostPoint(chunk, middle, middle)).Unit()
	across := shape.PostPoint(chunk, terrain.ChunkCells, middle).Sub(shape.PostPoint(chunk, 0, middle))
	ahead := up.Cross(across).Unit()
	if ahead == (terrain.Vec{}) { // a row that a disc's rim has pulled into one point
		ahead = terrain.Vec{Z: -1}
	}
	axes := [3]terrain.Vec{ahead.Cross(up), ahead, up}

	x, y, z := vector.ToFloat32(axes[0]), vector.ToFloat32(axes[1]), vector.ToFloat32(axes[2])
	posts := m.Vertices[:(m.Cells+1)*(m.Cells+1)]
	alongX, alongY, alongZ, heights := emptySpan, emptySpan, emptySpan, emptySpan
	for k := range posts {
		p := &posts[k].Position
		alongX, alongY, alongZ = alongX.with(dot(p, &x)), alongY.with(dot(p, &y)), alongZ.with(dot(p, &z))
		heights = heights.with(posts[k].Height)
	}
	for k := range m.Water {
		p := &m.Water[k].Position
		alongX, alongY, alongZ = alongX.with(dot(p, &x)), alongY.with(dot(p, &y)), alongZ.with(dot(p, &z))
	}
	spans := [3]span{alongX, alongY, alongZ}
	info.low, info.high = heights.low, heights.high
	info.bounds = obb{center: info.origin, axes: [3][3]float32{x, y, z}}
	for k, axis := range axes {
		low, high := float64(spans[k].low), float64(spans[k].high)
		info.bounds.center = info.bounds.center.Add(axis.Scale((low + high) / 2))
		info.bounds.halfExtents[k] = float32(high-low)*0.501 + info.morphScale
	}
}

// span is a closed range of numbers.
type span struct{ low, high float32 }

var emptySpan = span{math.MaxFloat32, -math.MaxFloat32}

// with returns the span that also holds x. The built-in min and max, which mind NaN, take several times as long.
func (s span) with(x float32) span {
	if x < s.low {
		s.low = x
	}
	if x > s.high {
		s.high = x
	}
	return s
}

func dot(a, b *[3]float32) float32 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }
