package terrain

import (
	"math"
	"slices"

	"example.com/planetview/terrain/noise"
)

// BlockSize is how many consecutive points of a batch share a bounding ball. Work is skipped a block at a time, so a
// batch is quickest when each block's points lie close together.
const BlockSize = 64

// Batch is the evaluator's workspace: some points, and the ground at each as far as it has been worked out. A point's
// result never depends on the others in its batch. The zero value is ready for Reset, and reuses its memory.
type Batch struct {
	Points []Vec
	Blocks []Ball
	Bounds Ball
	// Finest is the spacing below which detail may be left out; 0 leaves out nothing.
	Finest float64
	// Land runs from 0 on the sea floor to 1 inland.
	Land []float64
	Ground

	coords, warped  noise.Points
	relief, hollows []float64
	ringShare       []float64
	nearby, inBlock []treeSite
	gaps            []float64
	planes          [][]float64
	reliefWorkspace reliefScratch
}

// Reset starts a batch of n points, which the caller then writes into Points before calling Bound.
func (b *Batch) Reset(n int, finest float64) {
	b.Points, b.Finest = resize(b.Points, n), finest
}

// Bound works out Blocks and Bounds from Points.
func (b *Batch) Bound() {
	n := len(b.Points)
	b.coords = resizePoints(b.coords, n)
	for i, p := range b.Points {
		b.coords.X[i], b.coords.Y[i], b.coords.Z[i] = p.X, p.Y, p.Z
	}
	b.Blocks, b.Bounds = b.Blocks[:0], Ball{}
	for k := 0; k*BlockSize < n; k++ {
		from, to := b.Span(k)
		b.Blocks = append(b.Blocks, boundPoints(span(b.coords, from, to)))
	}
	if n > 0 {
		b.Bounds = boundBalls(b.Blocks)
	}
}

// Span returns the indices of a block's points.
func (b *Batch) Span(block int) (from, to int) {
	return block * BlockSize, min((block+1)*BlockSize, len(b.Points))
}

// boundSlack covers the rounding of a bound's own arithmetic, at any radius.
const boundSlack = 1e-6

// boundPoints centres its ball between the first point and the last: opposite corners of a block or ends of a row.
func boundPoints(p noise.Points) Ball {
	last := len(p.X) - 1
	c := Vec{p.X[0] + p.X[last], p.Y[0] + p.Y[last], p.Z[0] + p.Z[last]}.Scale(0.5)
	farthest := 0.0
	for i, x := range p.X {
		d := Vec{x, p.Y[i], p.Z[i]}.Sub(c)
		if square := d.Dot(d); square > farthest {
			farthest = square
		}
	}
	return Ball{c, math.Sqrt(farthest) + boundSlack}
}

func boundBalls(balls []Ball) (all Ball) {
	for _, b := range balls {
		all.Center = all.Center.Add(b.Center)
	}
	all.Center = all.Center.Scale(1 / float64(len(balls)))
	for _, b := range balls {
		all.Radius = max(all.Radius, b.Center.Sub(all.Center).Len()+b.Radius)
	}
	return all
}

// resize returns a slice of n elements with whatever they held before.
func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func repeated[T any](s []T, n int, value T) []T {
	s = resize(s, n)
	if n > 0 {
		s[0] = value
	}
	for done := 1; done < n; done *= 2 {
		copy(s[done:], s[:done])
	}
	return s
}

func resizePoints(p noise.Points, n int) noise.Points {
	return noise.Points{X: resize(p.X, n), Y: resize(p.Y, n), Z: resize(p.Z, n)}
}

func span(p noise.Points, from, to int) noise.Points {
	return noise.Points{X: p.X[from:to], Y: p.Y[from:to], Z: p.Z[from:to]}
}
