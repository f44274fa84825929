package primitive

import (
	"math"

	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// isLarge reports whether a closed curve may enclose ground outside its own ball. A small one lies well within one
// half of a round world.
func (c *curve) isLarge(shape *terrain.Shape) bool {
	return shapes.Of(shape).Wraps() && c.balls[1].Radius >= 0.7*shape.Radius()
}

// chooseInside picks the smaller of the two sides into which a closed curve divides a round world.
func (c *curve) chooseInside(shape *terrain.Shape) {
	if !c.filled || !shapes.Of(shape).Wraps() {
		return
	}
	if !c.isLarge(shape) {
		opposite, _ := shape.Drop(c.bounds.Center.Scale(-1))
		c.oddOutside = c.inside(opposite, shape)
		return
	}
	const probes = 8192
	inside := 0
	for i := range probes {
		if c.inside(shape.Spread(i, probes), shape) {
			inside++
		}
	}
	c.oddOutside = 2*inside > probes
}

// inside applies the even-odd rule.
func (c *curve) inside(point terrain.Vec, shape *terrain.Shape) bool {
	m := shapes.NewMeridian(shape, point)
	return c.crossesOddly(c.root(), &m) != c.oddOutside
}

func (c *curve) crossesOddly(b branch, m *shapes.Meridian) bool {
	if !m.MayTouch(c.balls[b.ball]) {
		return false
	}
	if b.isLeaf() {
		return m.Crosses(c.vertices[b.from].point, c.vertices[b.to].point)
	}
	first, second := b.halves()
	return c.crossesOddly(first, m) != c.crossesOddly(second, m)
}

// nearestPass returns the point of the whole curve that is nearest a point; the earliest wins a tie.
func (c *curve) nearestPass(point terrain.Vec, shape *terrain.Shape) pass {
	best := pass{distance: math.Inf(1)}
	c.seekNearest(c.root(), point, shape, &best)
	return best
}

func (c *curve) seekNearest(b branch, point terrain.Vec, shape *terrain.Shape, best *pass) {
	gap := func(b branch) float64 { return c.balls[b.ball].Center.Sub(point).Len() - c.balls[b.ball].Radius }
	if gap(b) > best.distance {
		return
	}
	if b.isLeaf() {
		along, across := c.segments[b.from].track(point)
		p := c.passOn(b.from, along, across, point, shape)
		if p.distance < best.distance || p.distance == best.distance && p.segment < best.segment {
			*best = p
		}
		return
	}
	first, second := b.halves()
	if gap(second) < gap(first) {
		first, second = second, first
	}
	c.seekNearest(first, point, shape, best)
	c.seekNearest(second, point, shape, best)
}
