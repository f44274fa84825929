package condition

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/layer"
	"example.com/planetview/terrain"
)

// SpanSize is the most points that a PostProbe takes: enough to spread the cost of calling a kernel, and few enough that
// their planes stay in the processor's nearest cache.
const SpanSize = 8 * batch.BlockSize

// Relief is the shape of the ground at a span of points, as the posts on either side of each give it.
type Relief struct {
	// Steepness is the square of the slope's tangent. Laplacian and Bending are as kernel.Derivatives gives them, and
	// Heading as kernel.Heading does.
	Steepness, Laplacian, Bending, Heading [SpanSize]float64
	// Coarse is set unless the posts are the finest. Hidden is the square of the typical slope that they are too far apart
	// to show, and 0 on the finest.
	Coarse bool
	Hidden [SpanSize]float64
	// Variation is the standard deviation of the hidden slopes, over the typical one.
	Variation float64
}

// PostProbe evaluates lists on every post, where a Probe would cost too much. It reads a slope, an aspect or a curvature
// without a scale from its Relief, measures each quantity once for all the lists, and works with kernels. The zero value
// is ready for Reset, and one goroutine may reuse it.
type PostProbe struct {
	// Relief is the caller's to fill after Reset, if a list ReadsPosts.
	Relief

	span Probe
	// blocks serve the conditions that survey the ground, which is done only for the blocks that need it.
	blocks   [SpanSize / batch.BlockSize]Probe
	measured []*measurement
	shares   [batch.BlockSize]float64
}

// measurement is a measure's values at a span, with their spreads on a coarse level.
type measurement struct {
	by              terrain.Measure
	variant         uint64 // which noise, or which biome
	values, spreads [SpanSize]float64
}

// Reset is Probe.Reset, for at most SpanSize points that start at a block.
func (p *PostProbe) Reset(ground Ground, b *batch.Batch, from, to int, layers *layer.Scratch) {
	p.span.Reset(ground, b, from, to, layers)
	for k := range p.blocks {
		first := min(from+k*batch.BlockSize, to)
		p.blocks[k].Reset(ground, b, first, min(first+batch.BlockSize, to), layers)
	}
	p.measured = p.measured[:0]
}

// ReadsPosts reports whether a PostProbe needs its Relief for the list, and whether it needs the Heading in that.
func (l *List) ReadsPosts() (relief, heading bool) {
	for i := range l.conditions {
		if c := &l.conditions[i]; c.posts {
			relief, heading = true, heading || c.by == terrain.ByAspect
		}
	}
	return relief, heading
}

// SurveyApron returns how far from a point a PostProbe reads the ground for the list, beyond its Relief, in metres.
func (l *List) SurveyApron() float64 {
	apron := l.shoreApron
	for i := range l.conditions {
		if c := &l.conditions[i]; !c.posts {
			apron = max(apron, measures[c.by].reach*c.scale)
		}
	}
	return apron
}

// The classes of condition, in the order in which a PostProbe takes them, so that the cheaper may spare the dearer.
const (
	readsPlane = iota
	readsNoise
	readsSurvey
	classes
)

func (c *condition) class() int {
	switch c.by {
	case terrain.ByNoise:
		return readsNoise
	case terrain.ByWater:
		return readsSurvey
	case terrain.BySlope, terrain.ByAspect, terrain.ByCurvature:
		if !c.posts {
			return readsSurvey
		}
	}
	return readsPlane
}

// Multiply multiplies a number for each of the probe's points, which is not negative, by the factor of a list that has
// hard edges. It reports whether any is still above 0.
func (p *PostProbe) Multiply(factor []float64, l *List) bool {
	for class := range classes {
		for i := range l.conditions {
			c := &l.conditions[i]
			if c.class() != class {
				continue
			}
			if class == readsSurvey {
				p.multiplyBySurvey(factor, c)
			} else {
				p.multiply(factor, c)
			}
			if !AnyPositive(factor) {
				return false
			}
		}
	}
	return true
}

// AnyPositive reports whether a value is above 0.
func AnyPositive(values []float64) bool {
	for ; len(values) >= 8; values = values[8:] {
		v, bits := (*[8]float64)(values), math.Float64bits
		if bits(v[0])|bits(v[1])|bits(v[2])|bits(v[3])|bits(v[4])|bits(v[5])|bits(v[6])|bits(v[7]) != 0 {
			break // most planes that have none are all zeros
		}
	}
	return slices.ContainsFunc(values, func(v float64) bool { return v > 0 })
}

func (p *PostProbe) multiplyBySurvey(factor []float64, c *condition) {
	alone := List{conditions: []condition{*c}}
	for k := 0; k*batch.BlockSize < len(factor); k++ {
		if own := factor[k*batch.BlockSize:][:p.blocks[k].Len()]; AnyPositive(own) {
			alone.Factors(&p.blocks[k], p.shares[:len(own)])
			for i := range own {
				own[i] *= p.shares[i]
			}
		}
	}
}

func (p *PostProbe) multiply(factor []float64, c *condition) {
	n, within := len(factor), kernel.NewInterval(c.low, c.high, c.lowFade)
	if c.by == terrain.ByNoise {
		unresolved := c.noise.unresolved(p.span.batch.Finest)
		within.Outside, within.Gain = float64(unresolved*c.noise.meanFactor), 1-unresolved
	} else if c.by == terrain.ByAspect && c.high-c.low >= 360 {
		within.Outside, within.Gain = 1, 0
	}
	if c.invert {
		within.Outside, within.Gain = 1-within.Outside, -within.Gain
	}
	switch {
	case within.Gain == 0:
		kernel.Within(n, factor, factor, &within) // whatever the values
	case c.by == terrain.ByHeight:
		kernel.Within(n, factor, p.span.batch.Height[p.span.from:], &within)
	case c.by == terrain.ByAspect:
		kernel.WithinHeadings(n, factor, p.Heading[:], p.Steepness[:], p.Hidden[:], &within, c.aspectShare())
	case c.posts && p.Coarse:
		m := p.measure(c)
		kernel.WithinBlurred(n, factor, m.values[:], m.spreads[:], &within)
	default:
		kernel.Within(n, factor, p.measure(c).values[:], &within)
	}
}

// Slopes returns the slope of the fine ground at each point in degrees, and if the relief is Coarse its standard deviation.
func (p *PostProbe) Slopes() (degrees, spreads []float64) {
	m := p.measure(&condition{by: terrain.BySlope})
	return m.values[:p.span.Len()], m.spreads[:p.span.Len()]
}

func (p *PostProbe) measure(c *condition) *measurement {
	variant := uint64(c.biome)
	if c.noise != nil {
		variant = c.noise.hash
	}
	for _, m := range p.measured {
		if m.by == c.by && m.variant == variant {
			return m
		}
	}
	p.measured = slices.Grow(p.measured, 1)[:len(p.measured)+1] // with the memory of an earlier one
	last := &p.measured[len(p.measured)-1]
	if *last == nil {
		*last = new(measurement)
	}
	m, span := *last, &p.span
	m.by, m.variant = c.by, variant
	values := m.values[:span.Len()]
	switch c.by {
	case terrain.BySlope:
		p.measureSlope(values, m.spreads[:])
	case terrain.ByCurvature:
		p.measureCurvature(values, m.spreads[:], c.scale)
	case terrain.ByNoise:
		clear(values)
		c.noise.fractal.Add(values, span.batch.Points.Slice(span.from, span.to), c.noise.finestShown(span.batch.Finest), span.layers)
		kernel.Smoothstep(len(values), values, noiseReach, 0.5/noiseReach)
	default:
		own, _ := span.measure(c)
		copy(values, own)
	}
	return m
}

func (p *PostProbe) measureSlope(degrees, spreads []float64) {
	if p.Coarse {
		estimateSlopes(degrees, spreads, p.Steepness[:], p.Hidden[:], p.Variation)
	} else {
		kernel.Slope(len(degrees), degrees, p.Steepness[:])
	}
}

// estimateSlopes writes the fine ground's slope in degrees and its standard deviation, from a coarse Relief's planes.
func estimateSlopes(degrees, spreads, steepness, hidden []float64, variation float64) {
	n := len(degrees)
	copy(degrees, steepness)
	kernel.AddScaled(n, degrees, hidden, 1)
	kernel.SlopeSpread(n, spreads, degrees, hidden, variation/exact.Degree)
	kernel.Slope(n, degrees, degrees)
}

func (p *PostProbe) measureCurvature(metres, spreads []float64, scale float64) {
	clear(metres)
	if p.Coarse { // with no steepness, this is the hidden slope times the factor
		kernel.SlopeSpread(len(metres), spreads, metres, p.Hidden[:], hiddenHeightPerSlope(scale, p.span.ground.Shape()))
	}
	kernel.AddScaled(len(metres), metres, p.Laplacian[:], -0.25*scale*scale)
}
