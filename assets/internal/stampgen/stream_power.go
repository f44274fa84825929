package main

import (
	"math"

	"example.com/planetview/internal/base/exact"
)

// streamPower erodes a shape by the stream power law, dh/dt = −erodibility × area^concavity × slope, with uplift toward
// the original shape. It runs coarse to fine: the first grid sets the main valleys, and each finer one adds their
// branches.
type streamPower struct {
	seed         int64
	coarsest     int     // side of the first grid; the smaller, the larger the valleys
	steps        int     // on the first grid; each finer one takes half as many
	erodibility  float64 // how many cells a slope that drains one cell retreats in a step
	concavity    float64 // the power of the area: 0.3 makes steep ravines, 0.5 level valleys
	upliftRadius float64 // uplift restores the features of the shape that are wider than this
	talus        float64 // the steepest stable slope, as rise over run
	roughness    float64 // slope of the bumps from which the first valleys start; finer grids get less
}

// weathering roughens cliffs and scree with gullies, and leaves their outline.
func weathering(seed int64) streamPower {
	return streamPower{seed: seed, coarsest: 256, steps: 10, erodibility: 0.012, concavity: 0.45, talus: 12, upliftRadius: 0.03, roughness: 0.35}
}

func (r streamPower) erode(shape heightFunc) *grid {
	finest := shape.sample(side)
	var g, target *grid
	for n, steps := r.coarsest, r.steps; n <= side; n, steps = 2*n, max(steps/2, 4) {
		coarse := target
		if target = finest; n < side {
			target = finest.interpolated().sample(n)
		}
		g = r.refine(g, coarse, target)
		hardness := noise(r.seed+int64(n)+1, 9*g.cell(), 3).sample(n)
		wanted := target.nonNegative().blurred(r.upliftRadius)
		for range steps {
			r.incise(g, hardness)
			uplift(g, target, wanted, r.upliftRadius)
		}
	}
	return g
}

// refine transfers the erosion of g, which may be nil, to a finer target, and adds noise.
func (r streamPower) refine(g, coarse, target *grid) *grid {
	bumps := noise(r.seed+int64(target.side), 4*target.cell(), 2)
	carved := target
	if g != nil {
		// Streams tend to follow the grid's rows and diagonals, so the coarse result is warped while it is upsampled.
		bend := func(g *grid) heightFunc {
			return g.interpolated().warped(r.seed+int64(g.side), 0.8*g.cell(), 7*g.cell(), 2)
		}
		now, before := bend(g), bend(coarse)
		carved = target.mapped(func(x, y, h float64) float64 {
			if was := before(x, y); h > 0 && was > 0 {
				return h * exact.Clamp(now(x, y)/was, 0.02, 20)
			}
			return h
		})
	}
	roughness := r.roughness * math.Pow(float64(r.coarsest)/float64(target.side), 0.55)
	relief := carved.slopes().blurred(2 * target.cell()).interpolated()
	return carved.mapped(func(x, y, h float64) float64 {
		return max(h+roughness*target.cell()*relief(x, y)*bumps(x, y), h/2)
	})
}

// incise takes one implicit step, from the outlets upstream, so that no cell sinks below those that it drains into.
func (r streamPower) incise(g, hardness *grid) {
	d, neighbours := routeFlow(g), g.neighbours()
	cellArea := g.cell() * g.cell()
	for _, i := range d.order {
		power := r.erodibility * math.Pow(d.area[i]/cellArea, r.concavity) * math.Exp(-0.5*hardness.values[i])
		sum, weight, steepest := g.values[i], 1.0, 0.0
		for j, n := range neighbours {
			flow := power * float64(d.flowFractions[i][j]) / n.distance
			sum += flow * max(g.values[i+n.offset], 0)
			weight += flow
			steepest += float64(d.flowFractions[i][j]) * (max(g.values[i+n.offset], 0) + r.talus*math.Exp(0.3*hardness.values[i])*n.distance*g.cell())
		}
		g.values[i] = min(sum/weight, steepest)
	}
}

// uplift raises g by the amount by which it is below the target, after both are blurred.
func uplift(g, target, wanted *grid, blur float64) {
	const floor = 1e-4
	for i, now := range g.nonNegative().blurred(blur).values {
		g.values[i] += max(wanted.values[i]-now, 0) * min(target.values[i]/(wanted.values[i]+floor), 1.5)
	}
}
