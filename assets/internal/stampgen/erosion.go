package main

import (
	"math"

	"example.com/planetview/internal/exact"
)

// rivers carves a form by the stream power law: ground sinks as fast as its slope times a power of the area that drains
// over it. The work starts on a coarse grid, which settles the main valleys, and each finer grid adds their branches.
type rivers struct {
	seed      int64
	coarsest  int     // side of the first grid; the smaller, the larger the valleys
	steps     int     // on the first grid; each finer one takes half as many
	cut       float64 // how many cells a slope that drains one cell retreats in a step
	concavity float64 // the power of the area: 0.3 makes steep ravines, 0.5 level valleys
	freedom   float64 // uplift restores every feature of the form that is wider than this
	talus     float64 // the steepest slope that stands
	roughness float64 // slope of the bumps from which new gullies start
}

func (r rivers) carve(shape form) *grid {
	finest := shape.sample(side)
	var g, target *grid
	for n, steps := r.coarsest, r.steps; n <= side; n, steps = 2*n, max(steps/2, 4) {
		coarse := target
		if target = finest; n < side {
			target = finest.form().sample(n)
		}
		g = r.refine(g, coarse, target)
		hardness := noise(r.seed+int64(n)+1, 12*g.cell(), 3).sample(n)
		wanted := target.above(0).blurred(r.freedom)
		for range steps {
			r.incise(g, hardness)
			uplift(g, target, wanted, r.freedom)
		}
	}
	return g
}

// refine carries the carving of g, which may be nil, over to a finer target, and roughens it.
func (r rivers) refine(g, coarse, target *grid) *grid {
	bumps := noise(r.seed+int64(target.side), 4*target.cell(), 2)
	carved := target
	if g != nil {
		now, before := g.form(), coarse.form()
		carved = target.with(func(x, y, h float64) float64 {
			if was := before(x, y); h > 0 && was > 0 {
				return h * exact.Clamp(now(x, y)/was, 0.02, 20)
			}
			return h
		})
	}
	relief := carved.slopes().blurred(2 * target.cell()).form()
	return carved.with(func(x, y, h float64) float64 {
		return max(h+r.roughness*target.cell()*relief(x, y)*bumps(x, y), h/2)
	})
}

// incise takes one implicit step, from the outlets upstream, so that no cell sinks below those that it drains into.
func (r rivers) incise(g, hardness *grid) {
	d, neighbours := drain(g, 2), g.neighbours()
	cellArea := g.cell() * g.cell()
	for _, i := range d.order {
		power := r.cut * math.Pow(d.area[i]/cellArea, r.concavity) * math.Exp(-0.5*hardness.values[i])
		sum, weight, steepest := g.values[i], 1.0, 0.0
		for j, n := range neighbours {
			pull := power * float64(d.shares[i][j]) / n.distance
			sum += pull * max(g.values[i+n.offset], 0)
			weight += pull
			steepest += float64(d.shares[i][j]) * (max(g.values[i+n.offset], 0) + r.talus*(1+0.3*hardness.values[i])*n.distance*g.cell())
		}
		g.values[i] = min(sum/weight, steepest)
	}
}

// uplift raises the ground by what it lacks, when blurred, of the blurred target.
func uplift(g, target, wanted *grid, blur float64) {
	const floor = 1e-4
	for i, now := range g.above(0).blurred(blur).values {
		g.values[i] += max(wanted.values[i]-now, 0) * min(target.values[i]/(wanted.values[i]+floor), 1.5)
	}
}

// above returns the grid with nothing lower than floor.
func (g *grid) above(floor float64) *grid {
	return g.with(func(_, _, h float64) float64 { return max(h, floor) })
}

// slopes returns rise over run at each cell, and 0 on the edge.
func (g *grid) slopes() *grid {
	s, h := newGrid(g.side), g.values
	for i := range h {
		if !g.onEdge(i) {
			s.values[i] = exact.Hypot(h[i+1]-h[i-1], h[i+g.side]-h[i-g.side]) / (2 * g.cell())
		}
	}
	return s
}

// slumped lets whatever is steeper than talus slide to the foot of its slope, as scree.
func (g *grid) slumped(talus float64, passes int) *grid {
	neighbours := g.neighbours()
	for range passes {
		next := g.above(0)
		for i, h := range g.values {
			if h <= 0 || g.onEdge(i) {
				continue
			}
			for _, n := range neighbours {
				slide := max(h-max(g.values[i+n.offset], 0)-talus*n.distance*g.cell(), 0) / 12
				next.values[i] -= slide
				next.values[i+n.offset] += slide
			}
		}
		g = next
	}
	return g
}

// silted fills the floors of the valleys with sediment, up to the height of the ground within about width. Crests, which
// stand above their surroundings, stay sharp.
func (g *grid) silted(width float64, passes int) *grid {
	for range passes {
		level, steep := g.blurred(width), g.slopes().blurred(width)
		g = g.above(0)
		for i, h := range g.values {
			g.values[i] += max(level.values[i]-h, 0) * bell(steep.values[i]/0.45)
		}
	}
	return g
}
