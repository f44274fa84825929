package condition

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/layer"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// Ground gives conditions what a batch does not hold.
type Ground interface {
	Shape() *terrain.Shape
	// Temperature returns the °C at a height, from a point's SeaLevelTemperature. It is called only with a climate.
	Temperature(seaLevelTemperature, height float64) float64
	// Survey writes the heights at points within the apron, with the detail that shows over scale metres. Where the level
	// cannot afford all of that, it writes in hidden the typical slope, as a tangent, of the relief that it left out.
	// Otherwise it writes 0 there.
	Survey(points []terrain.Vec, scale float64, heights, hidden []float64)
}

// Probe measures the ground at a span of a batch's points. It surveys the ground round them only when a condition asks,
// and then once for all the lists. The zero value is ready for Reset, and one goroutine may reuse it.
type Probe struct {
	ground   Ground
	batch    *batch.Batch
	from, to int

	layers          *layer.Scratch
	values, spreads []float64
	surveys         []survey
	points          []terrain.Vec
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
		p.measureSlope(c.scale)
	case terrain.ByAspect:
		p.measureAspect(c.scale)
	case terrain.ByCurvature:
		p.measureCurvature(c.scale)
	case terrain.ByTemperature:
		for i, seaLevel := range p.scalar(batch.SeaLevelTemperature) {
			p.values[i] = p.ground.Temperature(seaLevel, b.Height[p.from+i])
		}
	case terrain.ByBiome:
		if k, found := slices.BinarySearch(b.Biomes, c.biome); found {
			return b.Weights[k][p.from:p.to], nil
		}
		clear(p.values)
	case terrain.ByNoise:
		c.noise.values(p.values, b.Points.Slice(p.from, p.to), p.layers)
		p.spreads = batch.Filled(p.spreads, p.Len(), c.noise.unresolved(b.Finest))
	default:
		return p.scalar(measures[c.by].inputs), nil
	}
	return p.values, p.spreads
}

func (p *Probe) scalar(channel batch.Channels) []float64 {
	return p.batch.ScalarPlane(channel)[p.from:p.to]
}

// survey is the ground at the four points that lie a distance east, west, north and south of each of a probe's. At a
// distance of 0 it is the ground at the points themselves.
type survey struct {
	distance, scale float64
	// These hold the points of each direction in turn, which keeps neighbours in the list close together.
	heights, hidden []float64
}

// survey returns the one at a distance, for a measure over a scale.
func (p *Probe) survey(distance, scale float64) survey {
	for _, s := range p.surveys {
		if s.distance == distance && s.scale == scale {
			return s
		}
	}
	n, compass := p.Len(), shapes.NewCompass(p.ground.Shape(), distance)
	p.points = batch.Resized(p.points, 4*n)
	for i := range n {
		if p.points[i] = p.batch.Point(p.from + i); distance > 0 {
			p.points[i], p.points[n+i], p.points[2*n+i], p.points[3*n+i] = compass.Around(p.points[i])
		}
	}
	if distance == 0 {
		p.points = p.points[:n]
	}
	p.surveys = slices.Grow(p.surveys, 1)[:len(p.surveys)+1] // with the memory of an earlier one
	s := &p.surveys[len(p.surveys)-1]
	*s = survey{distance, scale, batch.Resized(s.heights, len(p.points)), batch.Resized(s.hidden, len(p.points))}
	p.ground.Survey(p.points, scale, s.heights, s.hidden)
	return *s
}

// gradient returns the rise of the ground eastward and northward at a point, by central differences.
func (s *survey) gradient(i int) (east, north float64) {
	h, n := s.heights, len(s.heights)/4
	return (h[i] - h[n+i]) / (2 * s.distance), (h[2*n+i] - h[3*n+i]) / (2 * s.distance)
}

func (s *survey) hiddenSlope(i int) float64 { return meanAround(s.hidden, i) }

// meanAround averages the four elements of a survey's plane that belong to a point.
func meanAround(plane []float64, i int) float64 {
	n := len(plane) / 4
	return float64((plane[i] + plane[n+i] + plane[2*n+i] + plane[3*n+i]) / 4)
}

// measureSlope gives degrees, and their standard deviation over the fine ground.
func (p *Probe) measureSlope(scale float64) {
	const variation = 0.45 // the deviation of hidden slopes, over their mean
	s := p.survey(scale/2, scale)
	p.spreads = batch.Resized(p.spreads, p.Len())
	for i := range p.values {
		hidden := s.hiddenSlope(i)
		tangent := exact.Hypot(exact.Hypot(s.gradient(i)), hidden)
		p.values[i] = exact.Atan2(tangent, 1) / exact.Degree
		p.spreads[i] = variation / exact.Degree * hidden / (1 + float64(tangent*tangent))
	}
}

// measureAspect gives the heading downhill, or NaN on level ground, and the part of the fine ground whose heading has
// nothing to do with that.
func (p *Probe) measureAspect(scale float64) {
	const level = 1e-7 // a slope that is only rounding
	s := p.survey(scale/2, scale)
	p.spreads = batch.Filled(p.spreads, p.Len(), 0)
	for i := range p.values {
		east, north := s.gradient(i)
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
	// Hidden relief stands out from its surroundings by a fifth of its rise over the scale, and by less over a few posts.
	shape := p.ground.Shape()
	heightPerSlope := 0.2 * scale * scale / (scale + float64(2*shape.Spacing(shape.MaxLevel())))
	s, own := p.survey(scale, scale), p.survey(0, scale)
	p.spreads = batch.Resized(p.spreads, p.Len())
	for i := range p.values {
		p.values[i], p.spreads[i] = own.heights[i]-meanAround(s.heights, i), heightPerSlope*s.hiddenSlope(i)
	}
}
