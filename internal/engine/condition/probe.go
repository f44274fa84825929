package condition

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/layer"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// Ground gives conditions what a batch does not hold.
type Ground interface {
	Shape() *terrain.Shape
	// Temperatures gives the °C at some heights, from their points' SeaLevelTemperature. It is called only with a climate.
	Temperatures(dst, atSeaLevel, heights []float64)
	// Survey writes the heights at points within the apron, with the detail that shows over scale metres. Where the level
	// cannot afford all of that, it writes in hidden the typical slope, as a tangent, of the relief that it left out.
	// Otherwise it writes 0 there.
	Survey(points []terrain.Vec, scale float64, heights, hidden []float64)
}

// Surveyor is a Ground that makes the surveys round a probe's points itself, and may keep them from one probe to the next.
type Surveyor interface {
	SurveyAround(Stencil) *Survey
}

// Shores is a Ground that finds the water itself. Any other has only the batch's WaterDistance.
type Shores interface {
	// WaterDistances writes the metres to the nearest water from the batch's points that start at an index. Any value
	// above reach may stand for another.
	WaterDistances(dst []float64, from int, reach float64)
}

// NoGround serves a list that has no Inputs.
func NoGround(shape *terrain.Shape) Ground { return noGround{shape} }

type noGround struct{ shape *terrain.Shape }

func (g noGround) Shape() *terrain.Shape                             { return g.shape }
func (noGround) Temperatures(dst, atSeaLevel, _ []float64)           { copy(dst, atSeaLevel) }
func (noGround) Survey([]terrain.Vec, float64, []float64, []float64) {}

// Probe measures the ground at a span of a batch's points. It surveys the ground round them only when a condition asks,
// and then once for all the lists. The zero value is ready for Reset, and one goroutine may reuse it.
type Probe struct {
	ground   Ground
	batch    *batch.Batch
	from, to int

	layers          *layer.Scratch
	values, spreads []float64
	shares          []float64
	surveys         []*Survey
	points          []terrain.Vec
	stencil         *kernel.Stencil // made when first needed
	estimated       bool            // the last slopes came from a coarse level's posts
}

// Reset points the probe at the points from..to of a batch, which has the channels that the lists read. The batch and
// the ground must not change until the next Reset. layers is used only during calls.
func (p *Probe) Reset(ground Ground, b *batch.Batch, from, to int, layers *layer.Scratch) {
	p.ground, p.batch, p.from, p.to, p.layers, p.surveys = ground, b, from, to, layers, p.surveys[:0]
}

// Len returns the number of points.
func (p *Probe) Len() int { return p.to - p.from }

// measure returns a condition's value at each point. spreads is empty if those are the fine ground's own values.
func (p *Probe) measure(c *condition) (values, spreads []float64) {
	b := p.batch
	p.values, p.spreads = batch.Resized(p.values, p.Len()), p.spreads[:0]
	switch c.by {
	case terrain.ByHeight:
		return b.Height[p.from:p.to], nil
	case terrain.ByLatitude:
		for i := range p.values {
			p.values[i] = p.ground.Shape().Place(b.Point(p.from + i))[0]
		}
	case terrain.BySlope:
		p.measureSlope(p.surveyGradient(c))
	case terrain.ByAspect:
		p.measureAspect(p.surveyGradient(c))
	case terrain.ByCurvature:
		p.measureCurvature(c.scale)
	case terrain.ByTemperature:
		p.ground.Temperatures(p.values, p.scalar(batch.SeaLevelTemperature), b.Height[p.from:p.to])
	case terrain.ByBiome:
		if k, found := slices.BinarySearch(b.Biomes, c.biome); found {
			return b.Weights[k][p.from:p.to], nil
		}
		clear(p.values)
	case terrain.ByNoise:
		c.noise.values(p.values, b.Points.Slice(p.from, p.to), p.layers)
		p.spreads = batch.Filled(p.spreads, p.Len(), c.noise.unresolved(b.Finest))
	case terrain.ByWater:
		shores, finds := p.ground.(Shores)
		if !finds {
			return p.scalar(batch.WaterDistance), nil
		}
		shores.WaterDistances(p.values, p.from, c.reach)
	default:
		return p.scalar(measures[c.by].inputs), nil
	}
	return p.values, p.spreads
}

func (p *Probe) scalar(channel batch.Channels) []float64 {
	return p.batch.ScalarPlane(channel)[p.from:p.to]
}

// survey returns the ground at a stencil round each of the probe's points.
func (p *Probe) survey(stencil Stencil) *Survey {
	if surveyor, surveys := p.ground.(Surveyor); surveys {
		return surveyor.SurveyAround(stencil)
	}
	for _, s := range p.surveys {
		if s.Stencil == stencil {
			return s
		}
	}
	p.points = stencil.Place(p.points[:0], p.ground.Shape(), p.batch.Points.Slice(p.from, p.to), false)
	p.surveys = slices.Grow(p.surveys, 1)[:len(p.surveys)+1] // with the memory of an earlier one
	last := &p.surveys[len(p.surveys)-1]
	if *last == nil {
		*last = new(Survey)
	}
	s := *last
	s.Stencil, s.Heights, s.Hidden = stencil, batch.Resized(s.Heights, len(p.points)), batch.Resized(s.Hidden, len(p.points))
	p.ground.Survey(p.points, stencil.Scale, s.Heights, s.Hidden)
	return s
}

// surveyGradient returns the survey for a slope or an aspect.
func (p *Probe) surveyGradient(c *condition) *Survey {
	if _, surveys := p.ground.(Surveyor); surveys && c.posts {
		return p.survey(Stencil{Distance: c.scale, Scale: c.scale, Posts: true})
	}
	return p.survey(Stencil{Distance: c.scale / 2, Scale: c.scale})
}

// slopeVariation is the deviation of hidden slopes, over their mean.
const slopeVariation = 0.45

// measureSlope gives degrees, and their standard deviation over the fine ground.
func (p *Probe) measureSlope(s *Survey) {
	if p.estimated = s.Doublings > 0; p.estimated {
		p.spreads = batch.Resized(p.spreads, p.Len())
		estimateSlopes(p.values, p.spreads, s.Steepness[:], s.HiddenSquares[:], s.Variation)
		return
	}
	if s.Posts && p.stencil == nil {
		p.stencil = new(kernel.Stencil)
	}
	s.steepness(p.values, p.stencil)
	if AnyPositive(s.Hidden) {
		p.spreads = batch.Resized(p.spreads, p.Len())
		for i := range p.values {
			hidden := s.hiddenSlope(i)
			p.values[i] += float64(hidden * hidden)
			p.spreads[i] = slopeVariation / exact.Degree * hidden / (1 + p.values[i])
		}
	}
	kernel.Slope(p.Len(), p.values, p.values)
}

// measureAspect gives the heading downhill, or NaN on level ground, and the part of the fine ground whose heading has
// nothing to do with that.
func (p *Probe) measureAspect(s *Survey) {
	const level = 1e-7 // a slope that is only rounding
	compass := shapes.NewCompass(p.ground.Shape(), s.Distance)
	p.spreads = batch.Filled(p.spreads, p.Len(), 0)
	for i := range p.values {
		east, north := s.gradient(i, p.batch.Point(p.from+i), &compass)
		slope := exact.Hypot(east, north)
		if p.values[i] = math.NaN(); slope > level {
			p.values[i] = exact.Atan2(-east, -north) / exact.Degree
		}
		if hidden := s.hiddenSlope(i); hidden > 0 {
			p.spreads[i] = hidden / exact.Hypot(hidden, slope)
		}
	}
}

// measureCurvature gives metres, and their standard deviation over the fine ground.
func (p *Probe) measureCurvature(scale float64) {
	heightPerSlope := hiddenHeightPerSlope(scale, p.ground.Shape())
	s, own := p.survey(Stencil{Distance: scale, Scale: scale}), p.survey(Stencil{Scale: scale})
	p.spreads = batch.Resized(p.spreads, p.Len())
	for i := range p.values {
		p.values[i], p.spreads[i] = own.Heights[i]-meanAround(s.Heights, i), heightPerSlope*s.hiddenSlope(i)
	}
}

// hiddenHeightPerSlope is how far hidden relief of slope 1 stands out from its surroundings: by a fifth of its rise over
// the scale, and by less over a few posts.
func hiddenHeightPerSlope(scale float64, shape *terrain.Shape) float64 {
	return 0.2 * scale * scale / (scale + float64(2*shape.Spacing(shape.MaxLevel())))
}
