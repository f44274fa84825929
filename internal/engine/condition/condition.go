// Package condition evaluates `where` lists: factors from 0 to 1 that follow the ground's height, slope, climate and
// other measures. A stage compiles a List, names its Inputs and Apron as its own, points a Probe at a span of its batch,
// and multiplies its influence by the list's factors.
package condition

import (
	"cmp"
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/terrain"
)

// List is a compiled `where` list. It is immutable.
type List struct {
	conditions []condition // those that read neighbours come last, so that the others may spare that work
	inputs     batch.Channels
	// apron, postApron and shoreApron are in metres.
	apron, postApron, shoreApron float64
}

// condition is one compiled terrain.Condition.
type condition struct {
	by terrain.Measure
	interval
	invert bool
	scale  float64 // metres
	posts  bool    // the scale was left out, so a slope, an aspect or a curvature may be read from the posts on either side
	reach  float64 // the greatest distance to water that the factor depends on, in metres
	biome  uint8
	noise  *noise
}

// Edges says what becomes of an edge that has little or no fade.
type Edges int

const (
	// HardEdges keeps it, as the formula has it.
	HardEdges Edges = iota
	// SoftEdges blends across it, over a narrow width that suits the measure. The factor is ½ at the same value as before.
	SoftEdges
)

// Compile returns the list of conditions that pass their Check, or nil if there are none.
func Compile(where []terrain.Condition, p *terrain.Planet, shape *terrain.Shape, edges Edges) *List {
	if len(where) == 0 {
		return nil
	}
	l := new(List)
	for i := range where {
		s, m := &where[i], measures[where[i].By]
		c := condition{by: s.By, invert: s.Invert, scale: shape.Spacing(shape.MaxLevel())}
		if s.Scale != nil {
			c.scale = *s.Scale
		} else if s.By == terrain.ByNoise {
			c.scale = defaultNoiseScale
		}
		c.interval = newInterval(s, m, c.scale, shape, edges)
		l.postApron = max(l.postApron, m.reach*c.scale)
		switch s.By {
		case terrain.BySlope, terrain.ByAspect:
			if c.posts = s.Scale == nil; c.posts {
				l.postApron = max(l.postApron, 2*c.scale)
			}
		case terrain.ByCurvature:
			c.posts = s.Scale == nil
		case terrain.ByWater:
			// The shore is traced on posts that are at most the reach apart, and a post moves it within its own cells.
			c.reach = c.lastEdge()
			l.shoreApron = max(l.shoreApron, 2.5*max(c.reach, shape.Spacing(shape.MaxLevel())))
		case terrain.ByBiome:
			c.biome = uint8(p.BiomeIndex(s.Biome))
		case terrain.ByNoise:
			c.noise = newNoise(p.Seed, s.Seed, c.scale, shape, &c.interval)
		}
		l.conditions, l.inputs, l.apron = append(l.conditions, c), l.inputs|m.inputs, max(l.apron, m.reach*c.scale)
	}
	slices.SortStableFunc(l.conditions, func(a, b condition) int { return cmp.Compare(measures[a.by].reach, measures[b.by].reach) })
	return l
}

// Inputs returns the channels that the list reads.
func (l *List) Inputs() batch.Channels { return l.inputs }

// Apron returns how far from a point the list reads the ground, in metres.
func (l *List) Apron() float64 { return l.apron }

// PostApron is Apron for a Surveyor, which may read a little farther.
func (l *List) PostApron() float64 { return l.postApron }

// ShoreApron returns how far from a point a change of the ground can alter what Shores gives the list, in metres.
func (l *List) ShoreApron() float64 { return l.shoreApron }

// ReadsWater reports whether a condition is on the distance to water.
func (l *List) ReadsWater() bool { return l.shoreApron > 0 }

// ReadsNeighbours reports whether the factor at a point depends on the ground at others, given Shores.
func (l *List) ReadsNeighbours() bool { return l.apron > 0 || l.ReadsWater() }

// ReadsPostGradient reports whether the list has a slope or an aspect without a scale.
func (l *List) ReadsPostGradient() bool {
	return slices.ContainsFunc(l.conditions, func(c condition) bool { return c.posts && c.by != terrain.ByCurvature })
}

// Factors writes the product that Evaluate describes.
func (l *List) Factors(p *Probe, dst []float64) {
	if p.shares = batch.Resized(p.shares, p.Len()); !l.Evaluate(p, dst, p.shares) {
		clear(dst)
		return
	}
	for i, share := range p.shares {
		dst[i] *= share
	}
}

// Values writes those that the list's first condition tests, with a heading in 0..360.
func (l *List) Values(p *Probe, dst []float64) {
	c := l.conditions[0]
	values, _ := p.measure(&c)
	for i, value := range values {
		if dst[i] = value; c.by == terrain.ByAspect && value < 0 {
			dst[i] += 360
		}
	}
}

// Evaluate writes two numbers for each of a probe's points, whose product is the list's factor. share comes from the
// conditions on detail that the level leaves out: it is the part of the fine ground round the point that meets them, and
// is 1 on the finest level. factor comes from the others. Evaluate reports false, and may leave both unfinished, if the
// product is 0 at every point.
func (l *List) Evaluate(p *Probe, factor, share []float64) bool {
	factor, share = batch.Filled(factor, p.Len(), 1), batch.Filled(share, p.Len(), 1)
	for k := range l.conditions {
		c := &l.conditions[k]
		values, spreads := p.measure(c)
		if c.by == terrain.BySlope && len(spreads) == 0 && c.lowFade == c.highFade && !c.invert { // the commonest
			within := kernel.NewInterval(c.low, c.high, c.lowFade)
			if kernel.Within(len(factor), factor, values, &within); !AnyPositive(factor) {
				return false
			}
			continue
		}
		if c.by == terrain.BySlope && p.estimated && c.lowFade == c.highFade && !c.invert {
			within := kernel.NewInterval(c.low, c.high, c.lowFade)
			if kernel.WithinBlurred(len(share), share, values, spreads, &within); !AnyPositive(share) {
				return false
			}
			continue
		}
		met := false
		for i, value := range values {
			var f float64
			product := &factor[i]
			if len(spreads) > 0 && spreads[i] > 0 {
				f, product = c.share(value, spreads[i]), &share[i]
			} else {
				f = c.factor(value)
			}
			if c.invert {
				f = 1 - f
			}
			*product *= f
			met = met || factor[i] > 0 && share[i] > 0
		}
		if !met {
			return false
		}
	}
	return true
}

// factor is that of a value, before any inversion.
func (c *condition) factor(value float64) float64 {
	if c.by == terrain.ByAspect {
		return c.aspectFactor(value)
	}
	return c.at(value)
}

// share is the mean factor of fine ground whose values lie round one, with a spread whose meaning is the measure's.
func (c *condition) share(value, spread float64) float64 {
	switch c.by {
	case terrain.ByNoise:
		return exact.Mix(c.at(value), c.noise.meanFactor, spread)
	case terrain.ByAspect:
		return exact.Mix(c.aspectFactor(value), c.aspectShare(), spread)
	}
	return c.blurred(value, spread)
}

// aspectFactor takes a heading the short way round from the middle of the range. Level ground, whose heading is NaN,
// lies only in a range that is the whole circle.
func (c *condition) aspectFactor(heading float64) float64 {
	switch {
	case c.high-c.low >= 360:
		return 1
	case math.IsNaN(heading):
		return 0
	}
	turns := math.Round((heading - float64(0.5*(c.low+c.high))) / 360)
	return c.at(heading - float64(360*turns))
}

// aspectShare is the mean factor over all headings.
func (c *condition) aspectShare() float64 { return min((c.high-c.low+c.lowFade)/360, 1) }
