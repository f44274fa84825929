package climate

import (
	"math"

	"example.com/planetview/internal/base/exact"
)

const (
	solarConstant = 1361.0 // W/m²
	stepsPerMonth = 3
	stepsPerYear  = months * stepsPerMonth
	spinUpYears   = 10
	freezing      = -2.0 // °C, of the sea
)

// Fluxes are in W/m², and heat capacities in W/m² for a year, per °C.
const (
	radiativeDamping = 1.9  // more heat lost to space, per °C
	landExchange     = 8.4  // heat traded with the air of the whole latitude, per °C
	seaExchange      = 18.0 // the same for the sea
	heatDiffusion    = 0.68 // between latitudes, per °C on a sphere of unit radius
	hadleyDiffusion  = 1.6  // the share by which the tropics' overturning adds to that
	landCapacity     = 0.35
	seaCapacity      = 9.2
	iceCapacity      = 1.8
	meltingHeat      = 2.8 // W/m² for a year that the sea gives up as it freezes over

	clearAlbedo  = 0.25  // of ground and clouds under a high sun
	slantAlbedo  = 0.165 // added at the poles, where the sun is low
	snowAlbedo   = 0.24  // added under snow
	iceAlbedo    = 0.16  // added under sea ice
	snowSettling = 12.0  // °C of frost at which snow covers all
)

// zonalMonth is the climate of one latitude in one month. Temperatures are in °C at sea level.
type zonalMonth struct {
	// land is the temperature of a continent's interior, sea that of the open ocean or its ice, and air that of the
	// atmosphere which joins them to each other and to other latitudes.
	land, sea, air float64
	sunlight       float64 // W/m²
}

// insolation returns a day's mean sunlight in W/m² at a latitude, on a circular orbit, given the sine of the sun's declination.
func insolation(p *parallelRow, sinDeclination float64) float64 {
	steady, daily := p.sin*sinDeclination, p.cos*math.Sqrt(1-float64(sinDeclination*sinDeclination))
	if daily <= math.Abs(steady) { // the sun never sets, or never rises
		return solarConstant * max(steady, 0)
	}
	cosSunset := -steady / daily
	return solarConstant / math.Pi * (float64((math.Pi/2-exact.Asin(cosSunset))*steady) + float64(daily*math.Sqrt(1-float64(cosSunset*cosSunset))))
}

// zone is one latitude in the energy balance.
type zone struct {
	seaShare, landCooling float64 // the latter is the °C by which the height of its land cools that
	sunlight              [stepsPerYear]float64
	albedo                float64
	// toNorth and toSouth are the conductances of the air.
	toNorth, toSouth float64

	zonalMonth
	seaHeat float64 // over that of open water at its freezing point
}

func (c *Config) newZones(s *surface, temperature float64) []zone {
	const equinox = 80 // degrees of the orbit from the start of the year
	sinTilt, _ := exact.SinCosDegrees(c.axialTilt)
	var sinDeclination [stepsPerYear]float64
	for step := range sinDeclination {
		sin, _ := exact.SinCosDegrees(float64((float64(step)+0.5)*(360/stepsPerYear)) - equinox)
		sinDeclination[step] = sinTilt * sin
	}
	zones, radians := make([]zone, s.rows), math.Pi/float64(s.rows)
	for row := range zones {
		z, p := &zones[row], &s.parallels[row]
		conductance := func(side float64) float64 {
			tropical := side * p.cos
			for range 3 {
				tropical *= tropical
			}
			return heatDiffusion * (1 + float64(hadleyDiffusion*tropical)) * side / (radians * radians)
		}
		z.toNorth, z.toSouth = conductance(p.northSide), conductance(p.southSide)
		z.seaShare = mean(s.row(s.sea, row))
		z.landCooling = lapseRate * mean(s.row(s.altitude, row)) / max(1-z.seaShare, 0.05)
		for step, sin := range sinDeclination {
			z.sunlight[step] = insolation(p, sin)
		}
		// The sun is low where a year brings little light.
		light := mean(z.sunlight[:]) / (solarConstant / 4)
		const equatorLight, poleLight = 1.22, 0.5 // at a tilt of 23.4°
		z.albedo = clearAlbedo + slantAlbedo*(equatorLight-light)/(equatorLight-poleLight)
		z.land = temperature + float64(55*(light-1)) // a first guess
		z.sea, z.seaHeat = z.land, (z.land-freezing)*seaCapacity
		if z.sea < freezing {
			z.seaHeat = float64((z.sea-freezing)*iceCapacity) - meltingHeat
		}
	}
	return zones
}

// lowlandTemperature returns the planet's mean in °C at the height of its lowest cell, where the model's air lies. That is
// sea level, unless the planet has no sea.
func (c *Config) lowlandTemperature(s *surface) float64 {
	return c.meanTemperature + float64(lapseRate*(s.meanAltitude-s.lowest))
}

// balanceEnergy steps a seasonal energy balance of land, sea and air at each latitude (after North and Coakley, 1979)
// until its years repeat, and returns the last by month and row. The greenhouse effect is whatever gives the planet its
// mean temperature, so no setting tips it into a snowball.
func (c *Config) balanceEnergy(s *surface) (year [months][]zonalMonth) {
	temperature := c.lowlandTemperature(s)
	zones, scratch := c.newZones(s, temperature), make([]float64, s.rows)
	for m := range year {
		year[m] = make([]zonalMonth, s.rows)
	}
	// The first year only measures the sunlight that is absorbed.
	var lastAbsorbed, lastExcess float64
	for age := range spinUpYears {
		var absorbed, excess float64
		for step := range stepsPerYear {
			mixAir(zones, scratch)
			for row := range zones {
				z, share := &zones[row], s.parallels[row].share/stepsPerYear
				onLand, onSea := z.absorbed(step)
				absorbed += float64(share * exact.Mix(onLand, onSea, z.seaShare))
				excess += float64(share * (exact.Mix(z.land, z.sea, z.seaShare) - temperature))
				if age > 0 {
					emitted := lastAbsorbed + lastExcess - float64(radiativeDamping*temperature) // at 0 °C
					z.heat(onLand-emitted, onSea-emitted)
				}
				if month := &year[step/stepsPerMonth][row]; age == spinUpYears-1 {
					month.land, month.sea = month.land+z.land/stepsPerMonth, month.sea+z.sea/stepsPerMonth
					month.air, month.sunlight = month.air+z.air/stepsPerMonth, month.sunlight+z.sunlight[step]/stepsPerMonth
				}
			}
		}
		lastAbsorbed, lastExcess = absorbed, excess
	}
	return year
}

// absorbed returns the sunlight that land and sea take in. Snow and ice reflect more of it.
func (z *zone) absorbed(step int) (onLand, onSea float64) {
	snow, ice := exact.Smoothstep((z.landCooling-z.land)/snowSettling), exact.Smoothstep(-z.seaHeat/(2*meltingHeat))
	return float64(z.sunlight[step] * (1 - z.albedo - float64(snowAlbedo*snow))), float64(z.sunlight[step] * (1 - z.albedo - float64(iceAlbedo*ice)))
}

// heat advances land and sea by a step, given the radiation that each would gain at 0 °C.
func (z *zone) heat(onLand, onSea float64) {
	z.land += (onLand - float64(radiativeDamping*z.land) + float64(landExchange*(z.air-z.land))) / (stepsPerYear * landCapacity)
	z.seaHeat += (onSea - float64(radiativeDamping*z.sea) + float64(seaExchange*(z.air-z.sea))) / stepsPerYear
	z.sea = freezing + max(z.seaHeat, 0)/seaCapacity + min(z.seaHeat+meltingHeat, 0)/iceCapacity
}

// mixAir gives the air, which stores no heat, the temperatures at which it passes on all that it takes from the surface.
func mixAir(zones []zone, upper []float64) {
	var lastUpper, lastAir float64
	for row := range zones {
		z := &zones[row]
		withLand, withSea := float64(landExchange*(1-z.seaShare)), float64(seaExchange*z.seaShare)
		pivot := withLand + withSea + z.toSouth + float64(z.toNorth*(1-lastUpper))
		lastUpper, lastAir = z.toSouth/pivot, (float64(withLand*z.land)+float64(withSea*z.sea)+float64(z.toNorth*lastAir))/pivot
		upper[row], z.air = lastUpper, lastAir
	}
	for row := len(zones) - 2; row >= 0; row-- {
		zones[row].air += float64(upper[row] * zones[row+1].air)
	}
}
