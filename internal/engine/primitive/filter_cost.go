package primitive

import (
	"math"

	"example.com/planetview/terrain"
)

// BakeCost estimates, to a factor of about two, the seconds that the pending filters take on one present-day core and
// the bytes that their outcomes take.
func (s *Set) BakeCost() (seconds, bytes float64) {
	const (
		readSeconds    = 130e-9 // a sample
		smoothSeconds  = 0.7e-9 // a sample, pass and row of the disc
		thermalSeconds = 9e-9   // a sample and pass
		dropletSeconds = 1.5e-9 // a step and sample of the square that it digs
		sampleBytes    = 4
	)
	for _, p := range s.filters {
		if !p.bake.pending {
			continue
		}
		f, samples := p.bake.settings, p.samplesInside(s.shape)
		seconds, bytes = seconds+float64(samples*readSeconds), bytes+float64(samples*sampleBytes)
		switch p.effect.operation {
		case opSmooth:
			rows := valueOr(f.Iterations, smoothIterations) * (2*valueOr(f.Radius, smoothRadius) + 1)
			seconds += float64(samples * float64(rows) * smoothSeconds)
		case opThermal:
			seconds += float64(samples * float64(valueOr(f.Iterations, thermalIterations)) * thermalSeconds)
		default:
			droplets, _ := dropletCount(f)
			side := 2*valueOr(f.Radius, hydraulicRadius) + 1
			seconds += float64(float64(droplets) * float64(f.MaxLifetime*side*side) * dropletSeconds)
		}
	}
	return seconds, bytes
}

// samplesInside bounds the samples of a filter's grid that its mask holds. A stroke has far fewer than its rectangle.
func (p *Primitive) samplesInside(shape *terrain.Shape) float64 {
	spacing, area := *p.bake.settings.Spacing, 0.0
	for _, part := range p.appendParts(nil) {
		area += float64(math.Pi * part.Radius * part.Radius)
	}
	return min(p.extent(shape).samples(spacing), area/spacing/spacing)
}
