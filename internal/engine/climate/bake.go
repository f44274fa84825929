package climate

import (
	"context"
	"math"
	"runtime"
	"slices"
	"sync/atomic"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/parallel"
	"example.com/planetview/terrain"
)

// monthBlend is the share of its rain that a month takes from each neighbour, as seasons come early or late.
const monthBlend = 0.17

// Heights writes the ground's mean height round points of the smooth surface, which are about finest metres apart. It is
// called on several goroutines.
type Heights func(points []terrain.Vec, finest float64, heights []float64)

// Resolution is the rows of a bake's two grids. The coarse divide the fine.
type Resolution struct{ coarse, fine int }

// The resolutions.
var (
	Final   = Resolution{coarse: 72, fine: 720}
	Preview = Resolution{coarse: 36, fine: 144}
)

// Bake works out the normals. It fails only when ctx ends.
func Bake(ctx context.Context, c *Config, r Resolution, heights Heights, progress func(done float64)) (*Normals, error) {
	s := c.survey(ctx, r, heights)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	progress(0.4)
	year := c.simulate(ctx, s)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	progress(0.7)
	return c.normals(s, year), ctx.Err()
}

// simulate returns the weather of each month, unless ctx ends.
func (c *Config) simulate(ctx context.Context, s *surface) *[months]weather {
	zonal := c.balanceEnergy(s)
	b, year := newBoundary(s, &zonal), new([months]weather)
	var next atomic.Int32
	parallel.Run(min(runtime.GOMAXPROCS(0), months), func() {
		a := newAtmosphere(b)
		for m := next.Add(1) - 1; m < months && ctx.Err() == nil; m = next.Add(1) - 1 {
			year[m] = a.month(zonal[m])
		}
	})
	return year
}

// normals sums up a year, meets the planet's mean temperature, and quantises the result on the planet's own columns.
func (c *Config) normals(s *surface, year *[months]weather) *Normals {
	// Warmer air holds 6% more water for each °C, but the sunlight that evaporates it allows only 2.5% more rain.
	const earthTemperature, energyLimit = 15, 0.037
	rainScale := exact.Exp(energyLimit * (earthTemperature - c.lowlandTemperature(s)))
	var warmth float64
	for _, w := range year {
		for _, field := range [...][]float64{w.temperature, w.rain} {
			levelPoles(s.grid, field)
		}
		warmth += s.areaMean(w.temperature) / months
	}
	n, rainWind := newNormals(s.grid, s.fine), s.newVectorField()
	n.baseTemperature = c.meanTemperature + float64(lapseRate*s.meanAltitude)
	eastward := 1.0
	if c.retrograde {
		eastward = -1
	}
	for i := range n.cells {
		var temperature, east, north float64
		rain := 1e-30 // never 0
		for m := range year {
			w := &year[m]
			temperature, rain = temperature+w.temperature[i]/months, rain+w.rain[i]
			east, north = east+w.wind.east[i]/months, north+w.wind.north[i]/months
			rainWind.east[i] += float64(w.rain[i] * w.wind.east[i])
			rainWind.north[i] += float64(w.rain[i] * w.wind.north[i])
		}
		rainWind.east[i] = rainWind.east[i]/rain + jet(&s.parallels[i/s.columns()])
		rainWind.north[i] /= rain
		column := i % s.columns()
		cell := &n.cells[i-column+c.column(s.grid, column)]
		cell[yearTemperature], cell[yearRain] = quantised(temperature-warmth, temperatureUnit), quantised(math.Sqrt(rain*rainScale), rainRootUnit)
		cell[windEast], cell[windNorth] = quantised(eastward*east, windUnit), quantised(north, windUnit)
		for m := range year {
			around := float64(0.5 * (year[(m+months-1)%months].rain[i] + year[(m+1)%months].rain[i]))
			cell[monthTemperature+m] = quantised(year[m].temperature[i]-temperature, seasonUnit)
			cell[monthRain+m] = quantised(exact.Mix(year[m].rain[i], around, 2*monthBlend)/rain, shareUnit)
		}
	}
	n.orography = orography{s, rainWind}.factors()
	if c.retrograde {
		for row := range s.fine.rows {
			slices.Reverse(n.orography[row*s.fine.columns():][:s.fine.columns()])
		}
	}
	return n
}

// levelPoles gives the cells round each pole their mean, so that the pole has one value on every meridian.
func levelPoles(g grid, field []float64) {
	for _, ring := range [...][]float64{g.row(field, 0), g.row(field, g.rows-1)} {
		level := mean(ring)
		for i := range ring {
			ring[i] = level
		}
	}
}

func quantised(value, unit float64) int16 {
	return int16(exact.Clamp(math.Round(value/unit), math.MinInt16, math.MaxInt16))
}
