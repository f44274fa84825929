package climate

import (
	"math"

	"example.com/planetview/internal/base/exact"
)

const (
	heatingBlur = 1.1 // the length over which the air averages the ground's temperature

	warmestSpan  = 6.8  // °C below a meridian's warmest within which a latitude counts towards the thermal equator
	equatorLimit = 38.0 // degrees that it never passes
	equatorBlur  = 0.5  // the length over which it is smoothed
	tropicsWidth = 41.0 // degrees from the trough within which the belts follow it closely
	beltFollow   = 0.58 // the share of its mean shift by which the others move

	thermalLow   = 0.68 // pressure lost for each °C over the latitude's mean
	thermalLimit = 11.0 // the most °C that count
	polarThermal = 0.89 // the share of that which is left in the storm belts
	winterHigh   = 0.21 // and the share for ground that is colder than its latitude

	friction     = 0.21 // as the sine of the latitude at which it equals the Coriolis force
	steeringWind = 3.0  // m/s that the westerlies aloft add

	heatedAscent       = 0.17  // for each °C over the latitude's mean
	polewardAscent     = 1.6   // for each unit of the monsoon's eastward gradient, which drives air poleward
	polewardLatitude   = 0.24  // the sine of the latitude at which this has half its effect
	equatorwardDescent = 0.74  // the share of it for a wind that blows the other way
	inflowAscent       = 0.24  // for each unit of convergence
	currentAscent      = 0.64  // for each °C that currents add to the sea
	ascentBlur         = 0.4   // the length over which the wind's part is smoothed
	slopeAscent        = 0.038 // for each km by which the ground lifts the wind in a unit of time
	inflowLimit        = 12.0  // the most units of convergence, or km of lift, that count
)

// findHeating works out the temperature that the surface alone would give the air.
func (a *atmosphere) findHeating() {
	for row, z := range a.zonal {
		for i := row * a.columns(); i < (row+1)*a.columns(); i++ {
			a.heating[i] = exact.Mix(z.land, z.sea+a.currents[i], a.sea[i])
		}
	}
	a.blur(a.heating, heatingBlur)
}

// thermalEquator returns, for each column, the latitude of the trough where the trades meet. It follows the warmest ground.
func (a *atmosphere) thermalEquator() []float64 {
	latitudes := make([]float64, a.columns())
	for column := range latitudes {
		warmest := math.Inf(-1)
		for i := column; i < a.len(); i += a.columns() {
			if a.heating[i] > warmest {
				warmest = a.heating[i]
			}
		}
		var sum, weights float64
		for row := range a.parallels {
			if warmth := a.heating[row*a.columns()+column] - warmest + warmestSpan; warmth > 0 {
				weight := float64(warmth * warmth * a.parallels[row].cos)
				sum, weights = sum+float64(weight*a.parallels[row].latitude), weights+weight
			}
		}
		latitudes[column] = limited(sum/weights, equatorLimit)
	}
	blurRing(latitudes, equatorBlur/a.cellHeight())
	return latitudes
}

// findPressure lays the belts about the thermal equator, and adds lows over warm ground and highs over cold. It also
// starts the ascent.
func (a *atmosphere) findPressure() {
	equator := a.thermalEquator()
	meanShift := float64(beltFollow * mean(equator))
	for row, p := range a.parallels {
		usual := mean(a.row(a.heating, row))
		for column, trough := range equator {
			i, away := row*a.columns()+column, (p.latitude-trough)/tropicsWidth
			near := 1 / (1 + float64(away*away))
			distance := math.Abs(p.latitude - exact.Mix(meanShift, trough, near*near))
			warmth := limited(a.heating[i]-usual, thermalLimit)
			if warmth < 0 {
				warmth *= winterHigh
			}
			a.storms[i] = storminess(distance)
			a.monsoon[i] = -thermalLow * warmth * exact.Mix(1, polarThermal, a.storms[i]) * min(2*p.cos, 1)
			a.pressure[i] = beltPressure(distance) + a.monsoon[i]
			a.ascent[i] = beltAscent(distance) + float64(heatedAscent*warmth) + float64(currentAscent*a.nearCurrents[i])
		}
	}
}

// findWind balances the pressure's gradient against the Coriolis force and friction.
func (a *atmosphere) findWind() {
	a.gradient(a.wind, a.pressure)
	for row, p := range a.parallels {
		response := 1 / (float64(p.sin*p.sin) + friction*friction)
		for column := range a.columns() {
			i := row*a.columns() + column
			east, north := a.wind.east[i], a.wind.north[i]
			a.wind.east[i] = float64(-(float64(friction*east)+float64(p.sin*north))*response) + float64(steeringWind*a.storms[i]*min(1.5*p.cos, 1))
			a.wind.north[i] = (float64(p.sin*east) - float64(friction*north)) * response
		}
	}
}

// forceAscent lifts the air where the wind converges, where it climbs, and where a monsoon carries it poleward (Sverdrup
// balance). By the last, a continent's summer is wet in the east and dry in the west.
func (a *atmosphere) forceAscent() {
	for row, p := range a.parallels {
		perWidth, perHeight := 0.5/p.width, 0.5/a.cellHeight()
		aloft, response := jet(&p), 2*polewardAscent*p.cos*p.sin*p.sin/(float64(p.sin*p.sin)+polewardLatitude*polewardLatitude)
		for column := range a.columns() {
			i := row*a.columns() + column
			west, east := a.beside(i, column)
			north := a.wind.north
			inflow := float64((a.wind.east[west]-a.wind.east[east])*perWidth) +
				float64((float64((north[i]+north[i+p.south])*p.southSide)-float64((north[i]+north[i+p.north])*p.northSide))*perHeight)
			lifted := float64((a.wind.east[i]+aloft)*a.slope.east[i]) + float64(north[i]*a.slope.north[i])
			poleward := response * (a.monsoon[east] - a.monsoon[west]) * perWidth
			if poleward < 0 {
				poleward *= equatorwardDescent
			}
			a.forcedAscent[i] = float64(slopeAscent*limited(1e-3*lifted, inflowLimit)) + float64(inflowAscent*limited(inflow, inflowLimit)) + poleward
		}
	}
	a.blur(a.forcedAscent, ascentBlur)
	for i, ascent := range a.forcedAscent {
		a.ascent[i] += ascent
	}
}
