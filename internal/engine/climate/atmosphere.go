package climate

import "example.com/planetview/internal/base/exact"

const (
	heatMixing     = 1.2   // the diffusivity of heat in the lower air
	seaCoupling    = 7.5   // the rate at which air takes on the sea's temperature
	landCoupling   = 5.2   // and that of a continent's interior
	summerCoupling = 14.0  // the same where the land is the warmer, and stirs the air
	currentsReach  = 0.42  // the length over which a current steadies or unsettles the air
	desertHeating  = 7.0   // °C by which dry land is warmer than soaked land, under 400 W/m² of sunlight
	soakingRain    = 100.0 // mm in a month that take away half of that
)

// weather is one month's means on the coarse grid.
type weather struct {
	temperature []float64 // °C at sea level
	rain        []float64 // mm
	wind        vectorField
}

// boundary is what lies under the air all year.
type boundary struct {
	*surface
	// currents is the °C that they add to the sea, and nearCurrents its smoothed form.
	currents, nearCurrents []float64
	slope                  vectorField // of the crests
}

func newBoundary(s *surface, year *[months][]zonalMonth) *boundary {
	b := &boundary{surface: s, currents: currentWarmth(s, year), nearCurrents: s.newField()}
	for i, warmth := range b.currents {
		b.nearCurrents[i] = warmth * s.sea[i]
	}
	b.slope = s.newVectorField()
	s.gradient(b.slope, s.crest)
	s.blur(b.nearCurrents, currentsReach)
	return b
}

// atmosphere works out the weather of a month, which depends on no other. It reuses its memory from month to month.
type atmosphere struct {
	*boundary
	zonal []zonalMonth
	weather

	heating []float64 // °C
	// pressure is the whole, and monsoon the part of it that comes from the contrast of land and sea.
	pressure, monsoon []float64
	// ascent has no unit: it is about 3 over the thermal equator, and below 0 where air sinks. storms is the storminess.
	ascent, storms []float64
	// forcedAscent is the part of it that the wind causes.
	forcedAscent []float64
	rainfalls    []rainfall
	// water is the mm in the air. supply is what evaporates into it, and loss the rate at which it goes other than as rain.
	water, supply, loss []float64
	transport           *transport
}

func newAtmosphere(b *boundary) *atmosphere {
	return &atmosphere{
		boundary: b, heating: b.newField(), pressure: b.newField(), monsoon: b.newField(), ascent: b.newField(), storms: b.newField(),
		forcedAscent: b.newField(), rainfalls: make([]rainfall, b.len()), water: b.newField(), supply: b.newField(), loss: b.newField(),
		transport: newTransport(b.mesh),
	}
}

func (a *atmosphere) month(zonal []zonalMonth) weather {
	a.zonal, a.weather = zonal, weather{a.newField(), a.newField(), a.newVectorField()}
	a.findHeating()
	a.findPressure()
	a.findWind()
	a.forceAscent()
	a.findTemperature()
	a.findRain()
	a.heatDeserts()
	return a.weather
}

// findTemperature lets the wind carry the sea's mild air inland, and the continents' out to sea.
func (a *atmosphere) findTemperature() {
	t := a.transport
	t.setFlow(a.wind, func(int) float64 { return heatMixing })
	for row, z := range a.zonal {
		withLand := exact.Mix(landCoupling, summerCoupling, exact.Smoothstep(0.5+(z.land-z.sea)/10))
		for i := row * a.columns(); i < (row+1)*a.columns(); i++ {
			land, sea := float64(withLand*(1-a.sea[i])), float64(seaCoupling*a.sea[i])
			t.decay[i], t.source[i] = land+sea, float64(land*z.land)+float64(sea*(z.sea+a.currents[i]))
		}
	}
	copy(a.temperature, a.heating)
	t.solve(a.temperature, t.rounds(2))
}

// heatDeserts warms sunlit land that has no clouds to shade it and no water to evaporate, and cools land that has.
func (a *atmosphere) heatDeserts() {
	for row, z := range a.zonal {
		for i := row * a.columns(); i < (row+1)*a.columns(); i++ {
			a.temperature[i] += float64(desertHeating * z.sunlight / 400 * (1 - a.sea[i]) * (soakingRain/(soakingRain+a.rain[i]) - 0.5))
		}
	}
}
