package drainage

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
)

// EvenRunoff is the millimetres a year that reach the rivers on a planet without a climate.
const EvenRunoff = 380.0

// wetness is a node's runoff on a logarithmic scale, on which 0 stands for none. The numbers are those of the cache file.
type wetness uint8

const (
	evenWetness wetness = 72
	// wetnessSteps is how many make a doubling. They are coarse, so that an edit's faint effect on the climate far away
	// leaves most rivers there as they were.
	wetnessSteps = 8
	// runoffUnit is what runoffs holds for evenWetness.
	runoffUnit = 1 << 12
)

// runoffs holds each wetness's runoff as a whole number, so that sums do not depend on their order.
var runoffs = func() (table [math.MaxUint8 + 1]uint64) {
	for w := 1; w < len(table); w++ {
		table[w] = uint64(float64(runoffUnit*exact.Pow(2, float64(min(w, maxWetness)-int(evenWetness))/wetnessSteps)) + 0.5)
	}
	return table
}()

const maxWetness = int(evenWetness) + 8*wetnessSteps

// wetnessOf rounds millimetres a year. Less than about 0.7 is none.
func wetnessOf(runoff float64) wetness {
	return wetness(exact.Clamp(float64(evenWetness)+float64(wetnessSteps*exact.Log2(runoff/EvenRunoff))+0.5, 0, float64(maxWetness)))
}

// ratio returns the runoff as a multiple of EvenRunoff.
func (w wetness) ratio() float64 { return float64(float64(runoffs[w]) / runoffUnit) }

// maxHeadRunoff limits the runoff ratio of a refined valley, which keeps the finest ones dry under any rain.
const maxHeadRunoff = 3.9

// floodRunoff is the runoff ratio that shapes the bed and the floor of a valley in dry land, as its rare floods do.
const floodRunoff = 0.3

// channelFor returns the half-width of the channel that drains so many square metres, and whether it holds water.
func (c *Config) channelFor(area, discharge float64) (halfWidth float64, wet bool) {
	if discharge >= c.minDischarge {
		return c.halfWidth(discharge), true
	}
	return c.halfWidth(floodRunoff * c.runoff * area), false
}

// floodHalfWidth returns that of the channel to which a valley's floor is in proportion.
func (c *Config) floodHalfWidth(area, discharge float64) float64 {
	return c.halfWidth(max(discharge, floodRunoff*c.runoff*area))
}

// wetAreas returns, for each routed node, the cells of even runoff that would give as much water as drains through it.
func (b *bake) wetAreas() []float32 {
	areas := make([]float32, b.Nodes())
	for _, node := range slices.Backward(b.graph.order) {
		areas[node] += float32(b.wetness[node].ratio())
		if r := b.graph.receivers[node]; r != node {
			areas[r] += areas[node]
		}
	}
	return areas
}
