package biomepanel

import (
	"fmt"
	"math"

	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/format"
)

// chartPoint is a climate in the units of a layout's metric, so that a place takes the biome at the least distance from
// it. x grows with moisture and y with temperature.
type chartPoint struct{ x, y float64 }

// axes is the range of the climate chart, and its units.
type axes struct {
	// physical is set for the climate layout, in which x is log₂(rain + 50 mm) and y is °C / 5. Otherwise they are the
	// cells layout's moisture and temperature.
	physical  bool
	low, high chartPoint
}

var cellAxes = axes{high: chartPoint{1, 1}}

const rainOffset, celsiusPerUnit = 50, 5

func physicalPoint(celsius, rain float64) chartPoint {
	return chartPoint{math.Log2(rain + rainOffset), celsius / celsiusPerUnit}
}

// physicalAxes spans Earth's climates. It grows by whole steps to hold every biome, and the middle nine tenths of the
// land, which is sorted by temperature.
func physicalAxes(biomes []terrain.Biome, land []chartPoint) axes {
	a := axes{true, physicalPoint(-20, 0), physicalPoint(35, 6350)}
	hold := func(p chartPoint) {
		a.low.y, a.high.y = min(a.low.y, math.Floor(p.y)), max(a.high.y, math.Ceil(p.y))
		a.high.x = max(a.high.x, a.low.x+math.Ceil(p.x-a.low.x))
	}
	for i := range biomes {
		hold(a.point(biomes[i].Climate))
	}
	if n := len(land); n > 0 {
		hold(chartPoint{a.low.x, land[n/20].y})
		hold(chartPoint{a.low.x, land[n-1-n/20].y})
	}
	return a
}

func (a axes) point(c terrain.Climate) chartPoint {
	if a.physical {
		return physicalPoint(c.Point())
	}
	return chartPoint{c.Moisture, c.Temperature}
}

// fraction returns where a point lies in the chart, from 0 at the left and the top to 1.
func (a axes) fraction(p chartPoint) (right, down float64) {
	return (p.x - a.low.x) / (a.high.x - a.low.x), (a.high.y - p.y) / (a.high.y - a.low.y)
}

// at is the inverse of fraction, and stops at the chart's edges.
func (a axes) at(right, down float64) chartPoint {
	return chartPoint{a.low.x + max(0, min(right, 1))*(a.high.x-a.low.x), a.high.y - max(0, min(down, 1))*(a.high.y-a.low.y)}
}

// moved returns a climate at another point, rounded to few digits. The other layout's settings stay.
func (a axes) moved(c terrain.Climate, to chartPoint) terrain.Climate {
	if !a.physical {
		c.Moisture, c.Temperature = math.Round(100*to.x)/100, math.Round(100*to.y)/100
		return c
	}
	rain := math.Exp2(to.x) - rainOffset
	c.Celsius, c.Rain = new(math.Round(2*to.y*celsiusPerUnit)/2+0), new(max(format.RoundToStep(rain, max(rain/50, 5)), 0))
	return c
}

// tick is a labelled value on an axis.
type tick struct {
	fraction float64
	label    string
}

// ticks returns those of physical axes, at most so many on each.
func (a axes) ticks(mostRain, mostCelsius int) (rain, celsius []tick) {
	last := math.Inf(-1)
	for _, mm := range []float64{0, 100, 250, 500, 1000, 2000, 4000, 10000, 30000, 100000, 300000} {
		if right, _ := a.fraction(physicalPoint(0, mm)); right <= 0.97 && right-last >= 1/float64(max(mostRain, 1)) {
			rain, last = append(rain, tick{right, fmt.Sprint(mm)}), right
		}
	}
	step := 10.0
	for (a.high.y-a.low.y)*celsiusPerUnit/step > float64(max(mostCelsius, 1)) {
		step *= 2
	}
	for degrees := math.Ceil(a.low.y*celsiusPerUnit/step) * step; degrees <= a.high.y*celsiusPerUnit; degrees += step {
		_, down := a.fraction(physicalPoint(degrees, 0))
		celsius = append(celsius, tick{down, fmt.Sprintf("%.0f °C", degrees+0)})
	}
	return rain, celsius
}
