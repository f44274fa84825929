package brushes

import (
	"example.com/planetview/internal/exact"
	"example.com/planetview/terrain"
)

// Scratch is the memory that applying primitives needs. The zero value is ready, and one goroutine may reuse it.
type Scratch struct {
	coverage coverage
	segments []int32
	points   [terrain.BlockSize]terrain.Vec
}

// coverage is a primitive's influence on one block of points.
type coverage struct {
	n int
	// radial is falloff × opacity, with a spline's strength and end falloff. The others mean nothing where it is 0.
	radial, mask, height [terrain.BlockSize]float64
}

// weight has no ceiling, since a stroke builds up.
func (c *coverage) weight(i int) float64 { return float64(c.radial[i] * c.mask[i]) }

func (c *coverage) share(i int) float64 { return min(c.weight(i), 1) }

// eachBlock hands visit the coverage of every block that the primitive reaches, with its first point's index.
func (p *Primitive) eachBlock(b *terrain.Batch, shape *terrain.Shape, s *Scratch, visit func(from int, c *coverage)) {
	for block, ball := range b.Blocks {
		if !p.bounds.Touches(ball) {
			continue
		}
		from, to := b.Span(block)
		s.coverage.n = to - from
		for i := from; i < to; i++ {
			s.points[i-from] = b.Point(i)
		}
		if p.cover(s.points[:to-from], ball, b.Finest, shape, s) {
			visit(from, &s.coverage)
		}
	}
}

// cover fills s.coverage for at most a block of points within a ball, and reports whether any has influence.
func (p *Primitive) cover(points []terrain.Vec, ball terrain.Ball, finest float64, shape *terrain.Shape, s *Scratch) bool {
	if p.curve != nil {
		return p.coverSpline(points, ball, finest, shape, s)
	}
	c, e, reached := &s.coverage, &p.effect, false
	var texels float64
	var mip int
	if p.mask != nil {
		texels = p.mask.stampScale(e.radius)
		mip = mipFor(texels, finest)
	}
	for i, point := range points {
		c.radial[i], c.mask[i], c.height[i] = 0, 1, e.height
		if !p.bounds.Touches(terrain.Ball{Center: point}) {
			continue
		}
		reached = true
		if p.mask == nil {
			c.radial[i] = e.falloff(shape.Distance(p.frame.Origin, point), 1) * e.opacity
			continue
		}
		east, north := p.frame.Offset(point)
		c.radial[i] = e.falloff(exact.Hypot(east, north), 1) * e.opacity
		c.mask[i] = p.mask.at(float64(east*texels), float64(north*texels), mip)
	}
	return reached
}
