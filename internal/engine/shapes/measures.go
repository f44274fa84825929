package shapes

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// EarthRadius is in metres. The stages scale their landforms by a world's size beside it.
const EarthRadius = 6371e3

// SeaLevel returns the height of a planet's ocean, or −Inf if it has none, so that all ground lies above it.
func SeaLevel(p *terrain.Planet) float64 {
	if sea := p.Sea(); sea != nil {
		return *sea
	}
	return math.Inf(-1)
}

// HighestSea returns the greatest level that is the ocean's, since posts and samples give it only to the millimetre.
func HighestSea(p *terrain.Planet) float64 { return SeaLevel(p) + 0.001 }

// NearestOn returns the fraction of a segment at which it is nearest to a point, which is an offset from its start.
func NearestOn(span, offset terrain.Vec) float64 {
	if square := span.Dot(span); square > 0 {
		return exact.Clamp(offset.Dot(span)/square, 0, 1)
	}
	return 0
}
