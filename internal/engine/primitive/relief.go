package primitive

import (
	"cmp"
	"math"
	"slices"

	"example.com/planetview/terrain"
)

// Boldest returns balls, no more than most, round the primitives that are likeliest to hold a planet's highest or
// lowest ground.
func (s *Set) Boldest(most int) []terrain.Ball {
	if s.root == nil {
		return nil
	}
	movers := slices.DeleteFunc(s.root.appendNear(nil, rootCube(s.shape), everywhere), func(p *Primitive) bool { return !p.movesGround() })
	slices.SortFunc(movers, func(a, b *Primitive) int {
		return cmp.Or(cmp.Compare(b.boldness(), a.boldness()), comparePrimitives(a, b))
	})
	var balls []terrain.Ball
	for _, p := range slices.Compact(movers) {
		if len(balls) >= most {
			return balls[:most]
		}
		balls = p.appendProbes(balls)
	}
	return balls
}

// boldness guesses how far a primitive moves the ground, in metres.
func (p *Primitive) boldness() float64 {
	if p.effect.operation == opAdd {
		return math.Abs(p.effect.amount) * p.effect.opacity
	}
	if p.effect.operation.isFilter() {
		return 0
	}
	return math.Inf(1)
}

// appendProbes appends a stamp's bounds, or balls round a spline's middle and its most extreme vertices.
func (p *Primitive) appendProbes(dst []terrain.Ball) []terrain.Ball {
	if p.curve == nil {
		return append(dst, p.bounds)
	}
	vertices := p.curve.vertices
	byHeight := func(a, b vertex) int { return cmp.Compare(a.height, b.height) }
	strongest := slices.MaxFunc(vertices, func(a, b vertex) int { return cmp.Compare(a.strength*(1+a.dwell), b.strength*(1+b.dwell)) })
	for _, v := range []vertex{vertices[len(vertices)/2], strongest, slices.MinFunc(vertices, byHeight), slices.MaxFunc(vertices, byHeight)} {
		dst = append(dst, terrain.Ball{Center: v.point, Radius: p.curve.widest})
	}
	return dst
}
