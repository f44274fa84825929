// Package batch is the data that flows through the stages of the pipeline: a list of points, and a plane of values
// for each channel.
package batch

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// BlockSize is how many consecutive points of a batch share a bounding ball. Work is skipped a block at a time, so a
// batch is quickest when each block's points lie close together.
const BlockSize = kernel.Block

// Batch is some points of the smooth surface, and the ground at each as far as it has been evaluated. A point's result
// never depends on the others in its batch. The zero value is ready for Reset, and reuses its memory.
type Batch struct {
	Points shapes.Points
	// Blocks bounds each run of BlockSize points, and Bounds all of them.
	Blocks []terrain.Ball
	Bounds terrain.Ball
	// Finest is the post spacing of the level asked for, in metres. Detail finer than that may be left out. It is 0 at
	// the finest level, which leaves out nothing.
	Finest float64
	Ground
}

// Reset starts a batch of n points, which the caller then sets before calling Bound.
func (b *Batch) Reset(n int, finest float64) {
	b.Points, b.Finest = ResizedPoints(b.Points, n), finest
}

// Len returns the number of points.
func (b *Batch) Len() int { return len(b.Points.X) }

// Point returns one of the points.
func (b *Batch) Point(i int) terrain.Vec {
	return terrain.Vec{X: b.Points.X[i], Y: b.Points.Y[i], Z: b.Points.Z[i]}
}

// SetPoint sets one of the points.
func (b *Batch) SetPoint(i int, p terrain.Vec) {
	b.Points.X[i], b.Points.Y[i], b.Points.Z[i] = p.X, p.Y, p.Z
}

// Bound works out Blocks and Bounds from Points.
func (b *Batch) Bound() {
	b.Blocks, b.Bounds = b.Blocks[:0], terrain.Ball{}
	for k := 0; k*BlockSize < b.Len(); k++ {
		b.Blocks = append(b.Blocks, BoundPoints(b.Points.Slice(b.Span(k))))
	}
	if b.Len() > 0 {
		b.Bounds = boundBalls(b.Blocks)
	}
}

// Span returns the indices of a block's points.
func (b *Batch) Span(block int) (from, to int) {
	return block * BlockSize, min((block+1)*BlockSize, b.Len())
}

// boundSlack covers the rounding of a bound's own arithmetic, at any radius.
const boundSlack = 1e-6

// BoundPoints returns a bounding sphere, centred between the first point and the last: opposite corners of a block or ends of a row.
func BoundPoints(p shapes.Points) terrain.Ball {
	last := len(p.X) - 1
	c := terrain.Vec{X: p.X[0] + p.X[last], Y: p.Y[0] + p.Y[last], Z: p.Z[0] + p.Z[last]}.Scale(0.5)
	farthest, y, z := 0.0, p.Y[:len(p.X)], p.Z[:len(p.X)]
	for i, x := range p.X {
		d := terrain.Vec{X: x, Y: y[i], Z: z[i]}.Sub(c)
		if square := d.Dot(d); square > farthest {
			farthest = square
		}
	}
	return terrain.Ball{Center: c, Radius: math.Sqrt(farthest) + boundSlack}
}

func boundBalls(balls []terrain.Ball) (all terrain.Ball) {
	for _, b := range balls {
		all.Center = all.Center.Add(b.Center)
	}
	all.Center = all.Center.Scale(1 / float64(len(balls)))
	for _, b := range balls {
		all.Radius = max(all.Radius, b.Center.Sub(all.Center).Len()+b.Radius)
	}
	return all
}

// Resized returns a slice of n elements with whatever they held before. It reuses the memory of s.
func Resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// Filled returns n copies of a value. It reuses the memory of s.
func Filled[T any](s []T, n int, value T) []T {
	s = Resized(s, n)
	if n > 0 {
		s[0] = value
	}
	for done := 1; done < n; done *= 2 {
		copy(s[done:], s[:done])
	}
	return s
}

// ResizedPoints is Resized for points.
func ResizedPoints(p shapes.Points, n int) shapes.Points {
	return shapes.Points{X: Resized(p.X, n), Y: Resized(p.Y, n), Z: Resized(p.Z, n)}
}
