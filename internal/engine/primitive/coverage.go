package primitive

import (
	"slices"

	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/procedural"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// Scratch is the memory that applying primitives needs. The zero value is ready, and one goroutine may reuse it.
type Scratch struct {
	coverage coverage
	segments []int32
	site     [3]float64 // of a cell
	stroke   kernel.Stroke
	// east and north are where the points lie from the centre of a stamp, or on the grid of a filter.
	east, north [batch.BlockSize]float64
	// along and across track them on a segment, and before on the one before it.
	along, across, before [batch.BlockSize]float64
	passed                []int
}

// coverage is a primitive's influence on one block of points.
type coverage struct {
	n int
	// radial is falloff × opacity, with a spline's strength and end falloff. The others mean nothing where it is 0.
	radial, mask, height [batch.BlockSize]float64
}

// weight has no ceiling, since a stroke builds up.
func (c *coverage) weight(i int) float64 { return float64(c.radial[i] * c.mask[i]) }

func (c *coverage) share(i int) float64 { return min(c.weight(i), 1) }

// eachBlock hands visit the coverage of every block that the primitive reaches, with its first point's index.
func (p *Primitive) eachBlock(b *procedural.Batch, shape *terrain.Shape, s *Scratch, visit func(from int, c *coverage)) {
	for block, ball := range b.Blocks {
		if !p.bounds.Touches(ball) {
			continue
		}
		from, to := b.Span(block)
		if p.cover(b.Points.Slice(from, to), ball, b.Finest, shape, s) {
			visit(from, &s.coverage)
		}
	}
}

// cover fills s.coverage for at most a block of points within a ball. It reports false only if none has influence.
func (p *Primitive) cover(points shapes.Points, ball terrain.Ball, finest float64, shape *terrain.Shape, s *Scratch) bool {
	c, e := &s.coverage, &p.effect
	c.n = len(points.X)
	if p.curve != nil {
		return p.coverSpline(points, ball, finest, shape, s)
	}
	p.frame.Offsets(points, s.east[:], s.north[:])
	kernel.Falloff(c.n, c.radial[:], s.east[:], s.north[:], float64(e.innerRatio*e.radius), e.reach(1), oneIf(e.linear), e.opacity)
	for i := range c.radial[:c.n] {
		c.mask[i], c.height[i] = 1, e.height
	}
	if p.mask != nil {
		texels := p.mask.stampScale(e.radius)
		mip := mipFor(texels, finest)
		for i, radial := range c.radial[:c.n] {
			if radial > 0 {
				c.mask[i] = p.mask.at(float64(s.east[i]*texels), float64(s.north[i]*texels), mip)
			}
		}
	}
	return c.reached()
}

func (c *coverage) reached() bool {
	return slices.ContainsFunc(c.radial[:c.n], func(radial float64) bool { return radial > 0 })
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
