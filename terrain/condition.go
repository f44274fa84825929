package terrain

import (
	"fmt"
	"math"

	"example.com/planetview/internal/base/setting"
)

// Measure names a quantity of the ground that a Condition tests.
type Measure string

// The measures.
const (
	ByHeight      Measure = "height"      // metres
	ByLatitude    Measure = "latitude"    // degrees
	BySlope       Measure = "slope"       // degrees
	ByAspect      Measure = "aspect"      // the heading that points downhill, in degrees
	ByCurvature   Measure = "curvature"   // metres above the mean of the ground Scale away
	ByDeposit     Measure = "deposit"     // metres of sediment
	ByFlow        Measure = "flow"        // km² drained through the place
	ByWater       Measure = "water"       // metres to the nearest shore or river
	ByTemperature Measure = "temperature" // the year's mean in °C
	ByRain        Measure = "rain"        // mm a year
	ByBiome       Measure = "biome"       // a biome's weight, 0..1
	ByNoise       Measure = "noise"       // 0..1
)

// Unit returns the symbol of the unit of a measure's values, or "" if they have none.
func (m Measure) Unit() string {
	switch m {
	case ByHeight, ByCurvature, ByDeposit, ByWater:
		return "m"
	case ByLatitude, BySlope, ByAspect:
		return "°"
	case ByFlow:
		return "km²"
	case ByTemperature:
		return "°C"
	case ByRain:
		return "mm"
	}
	return ""
}

// Condition is one entry of a `where` list. With v the measure's value at a place, it gives the factor
//
//	smoothstep((v − low + Fade) / Fade) × smoothstep((high + Fade − v) / Fade)
//
// or 1 minus that with Invert. The factors of a list multiply.
type Condition struct {
	By     Measure    `key:"by" required:"true" default:"height" choices:"height|latitude|slope|aspect|curvature|deposit|flow|water|temperature|rain|biome|noise" help:"The quantity that is tested."`
	Range  [2]float64 `key:"range" required:"true" kind:"interval" default:"0,1000" range:"-1e15..1e15" help:"The lowest and highest value that meet it in full; -inf and inf leave an end open. An aspect's may wrap through north."`
	Fade   float64    `key:"fade" range:"0..1e15" help:"How far beyond each end the factor falls to 0; 0 is a hard edge."`
	Invert bool       `key:"invert" help:"It holds outside the range instead."`
	Scale  *float64   `key:"scale" unit:"m" range:"0.001..1e8" when:"by=slope|aspect|curvature|noise" help:"The distance over which the ground is measured, or the width of the noise's features. Left out, the finest post spacing, or 100 m for noise."`
	Biome  string     `key:"biome" kind:"biome" when:"by=biome" help:"The biome whose weight is tested."`
	Seed   int64      `key:"seed" when:"by=noise" help:"Rerolls the noise. Conditions of one seed and scale read the same noise."`
}

// NewCondition returns a condition with the default settings.
func NewCondition() Condition { return setting.New[Condition]() }

// Check lists what keeps a condition whose settings are within their ranges from being evaluated on a planet.
func (c *Condition) Check(p *Planet) (problems []Problem) {
	report := func(key, format string, args ...any) {
		problems = append(problems, Problem{Key: key, Message: fmt.Sprintf(format, args...)})
	}
	if low, high := c.Range[0], c.Range[1]; low > high && c.By != ByAspect {
		report("range", "it runs from %v down to %v: write the lower end first, and use invert = true for what lies outside it", low, high)
	}
	switch c.By {
	case ByAspect:
		if max(math.Abs(c.Range[0]), math.Abs(c.Range[1])) > 720 {
			report("range", "an aspect's ends are headings, such as [315.0, 45.0] for north: the limit is -720 to 720")
		}
	case ByLatitude:
		if p.Shape != Sphere {
			report("by", "latitude is for spheres, and this world's shape is %q", p.Shape)
		}
	case ByTemperature, ByRain:
		if p.Climate == nil {
			report("by", "%s comes from the climate: add [planet.climate]", c.By)
		}
	case ByFlow:
		if p.Drainage == nil {
			report("by", "%s comes from the drainage: add [planet.drainage]", c.By)
		}
	case ByBiome:
		if p.BiomeIndex(c.Biome) < 0 {
			report("biome", "the planet has no biome called %q", c.Biome)
		}
	}
	return problems
}
