package main

import (
	"math"

	"example.com/planetview/internal/base/exact"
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
	roughness float64 // slope of the bumps from which the first valleys start; finer grids get less
}

// weathering roughens cliffs and scree with gullies, and leaves their outline.
func weathering(seed int64) rivers {
	return rivers{seed: seed, coarsest: 256, steps: 10, cut: 0.012, concavity: 0.45, talus: 12, freedom: 0.03, roughness: 0.35}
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
		hardness := noise(r.seed+int64(n)+1, 9*g.cell(), 3).sample(n)
		wanted := target.dry().blurred(r.freedom)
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
		// Streams on a grid like to run along its rows and diagonals, so they are bent on the way.
		bend := func(g *grid) form { return g.form().warped(r.seed+int64(g.side), 0.8*g.cell(), 7*g.cell(), 2) }
		now, before := bend(g), bend(coarse)
		carved = target.with(func(x, y, h float64) float64 {
			if was := before(x, y); h > 0 && was > 0 {
				return h * exact.Clamp(now(x, y)/was, 0.02, 20)
			}
			return h
		})
	}
	roughness := r.roughness * math.Pow(float64(r.coarsest)/float64(target.side), 0.55)
	relief := carved.slopes().blurred(2 * target.cell()).form()
	return carved.with(func(x, y, h float64) float64 {
		return max(h+roughness*target.cell()*relief(x, y)*bumps(x, y), h/2)
	})
}

// incise takes one implicit step, from the outlets upstream, so that no cell sinks below those that it drains into.
func (r rivers) incise(g, hardness *grid) {
	d, neighbours := drain(g), g.neighbours()
	cellArea := g.cell() * g.cell()
	for _, i := range d.order {
		power := r.cut * math.Pow(d.area[i]/cellArea, r.concavity) * math.Exp(-0.5*hardness.values[i])
		sum, weight, steepest := g.values[i], 1.0, 0.0
		for j, n := range neighbours {
			pull := power * float64(d.shares[i][j]) / n.distance
			sum += pull * max(g.values[i+n.offset], 0)
			weight += pull
			steepest += float64(d.shares[i][j]) * (max(g.values[i+n.offset], 0) + r.talus*math.Exp(0.3*hardness.values[i])*n.distance*g.cell())
		}
		g.values[i] = min(sum/weight, steepest)
	}
}

// uplift raises the ground by what it lacks, when blurred, of the blurred target.
func uplift(g, target, wanted *grid, blur float64) {
	const floor = 1e-4
	for i, now := range g.dry().blurred(blur).values {
		g.values[i] += max(wanted.values[i]-now, 0) * min(target.values[i]/(wanted.values[i]+floor), 1.5)
	}
}
