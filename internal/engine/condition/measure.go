package condition

import (
	"math"

	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/terrain"
)

// measure describes a terrain.Measure.
type measure struct {
	inputs batch.Channels
	// reach is how far from a point it reads the ground, as a multiple of the condition's scale.
	reach float64
	// least and most bound its values.
	least, most float64
	// softness returns the width of a soft edge at a value of some magnitude.
	softness func(magnitude, scale float64, shape *terrain.Shape) float64
}

var unbounded = math.Inf(1)

var measures = map[terrain.Measure]measure{
	terrain.ByHeight:      {batch.Height, 0, -unbounded, unbounded, softHeight},
	terrain.ByLatitude:    {0, 0, -90, 90, softLatitude},
	terrain.BySlope:       {batch.Height, 0.5, 0, 90, softRelative(0.1)},
	terrain.ByAspect:      {batch.Height, 0.5, -unbounded, unbounded, softAbsolute(8)},
	terrain.ByCurvature:   {batch.Height, 1, -unbounded, unbounded, softCurvature},
	terrain.ByDeposit:     {batch.Deposit, 0, 0, unbounded, softRelative(0.2)},
	terrain.ByFlow:        {batch.Flow, 0, 0, unbounded, softRelative(0.2)},
	terrain.ByWater:       {batch.WaterDistance, 0, 0, unbounded, softRelative(0.2)},
	terrain.ByTemperature: {batch.SeaLevelTemperature | batch.Height, 0, -unbounded, unbounded, softAbsolute(0.1)},
	terrain.ByRain:        {batch.Rain, 0, 0, unbounded, softRelative(0.01)},
	terrain.ByBiome:       {batch.BiomeWeights, 0, 0, 1, softAbsolute(0.05)},
	terrain.ByNoise:       {0, 0, 0, 1, softAbsolute(0.05)},
}

// IsFineGrained reports whether a condition's measure can change from one post to the next.
func IsFineGrained(c terrain.Condition) bool {
	const coarseNoise = 1000 // metres
	if c.By == terrain.ByNoise {
		return c.Scale == nil || *c.Scale < coarseNoise
	}
	return measures[c.By].reach > 0 || c.By == terrain.ByFlow || c.By == terrain.ByDeposit
}

func softAbsolute(width float64) func(_, _ float64, _ *terrain.Shape) float64 {
	return func(_, _ float64, _ *terrain.Shape) float64 { return width }
}

func softRelative(fraction float64) func(_, _ float64, _ *terrain.Shape) float64 {
	return func(magnitude, _ float64, _ *terrain.Shape) float64 { return fraction * magnitude }
}

// softHeight is 2% of the height, within 0.5 to 20 m.
func softHeight(magnitude, _ float64, _ *terrain.Shape) float64 {
	return min(max(0.02*magnitude, 0.5), 20)
}

// softLatitude is 16 of the finest posts.
func softLatitude(_, _ float64, shape *terrain.Shape) float64 {
	return 16 * shape.Spacing(shape.MaxLevel()) / shape.Radius() * (180 / math.Pi)
}

func softCurvature(magnitude, scale float64, _ *terrain.Shape) float64 {
	return max(0.2*magnitude, 1e-4*scale)
}
