package climate

import (
	"math"

	"example.com/planetview/internal/base/exact"
)

// Water is in mm, and rates are for each unit of time.
const (
	saturatedWater = 15.0   // that a column of air holds at 0 °C
	waterPerDegree = 0.062  // the share by which each °C raises that (Clausius-Clapeyron)
	seaHumidity    = 0.87   // towards which the sea brings the air
	evaporation    = 2.0    // the rate at which it does
	recycling      = 0.94   // the share of its rain that warm land gives back
	coldRecycling  = 0.62   // and that frozen land does
	gathering      = 0.49   // the share of the loss that the inflow makes good where air rises
	evenAloft      = 0.9    // the share of the column that has its latitude's temperature, whatever the ground's
	tropicalMixing = 0.52   // the diffusivity of water there
	stormMixing    = 3.1    // and in the storm belts
	barrierHeight  = 6000.0 // the climb that takes all but 1/e of the air's water
	slopeRain      = 0.15   // the share of that water which falls as the coarse grid has it
	mixingBarrier  = 0.71   // the length of level ground that hinders mixing as a step of 1 km does

	showerRate     = 4.3  // at which rising, humid air rains
	showerHumidity = 0.2  // at which showers have half their strength
	showerAscent   = 0.65 // and the ascent at which they have
	stormRate      = 2.8  // the same three, for fronts
	stormHumidity  = 0.55
	stormAscent    = -2.0
	stormSharpness = 1.5    // how much more keenly fronts answer the ascent
	winterStorms   = 0.56   // the share of their strength that follows the fall of temperature towards the pole
	usualGradient  = 6.0    // that fall, in °C for each unit of length
	condensation   = 8.0    // the rate at which air that is past saturation sheds the rest
	sinkingDrying  = 0.31   // the rate at which sinking air dries the column
	plateauDrying  = 9800.0 // the height at which the thinner air rains half as much
)

const unitsPerMonth = 2.63 // of time

// rainfall says how readily the air over one cell rains.
type rainfall struct {
	perSaturation   float64 // 1 over the water that it can hold
	showers, fronts float64 // rates in humid air
	climbing        float64 // the rate at which rising ground takes its water
	lost            float64 // the share of the rain that does not evaporate again
}

// from returns the rain in mm for each unit of time, from so much water, and its derivative.
func (r *rainfall) from(water float64) (rain, slope float64) {
	humidity := float64(water * r.perSaturation)
	x, y := humidity*(1/showerHumidity), humidity*(1/stormHumidity)
	x, y = float64(x*x*x*x), float64(y*y)
	noShowers, noFronts := 1/(1+x), 1/(1+y)
	showers, fronts := float64(r.showers*x*noShowers), float64(r.fronts*y*noFronts)
	rain, slope = float64(water*(showers+fronts)), float64(showers*(1+float64(4*noShowers)))+float64(fronts*(1+float64(2*noFronts)))
	if excess := humidity - 1; excess > 0 {
		rain, slope = rain+float64(condensation*water*excess), slope+float64(condensation*(humidity+excess))
	}
	return rain, slope
}

// sigmoid rises smoothly from 0 to 1, and is ½ at 0.
func sigmoid(x float64) float64 { return 0.5 + float64(0.5*limited(x, 1)) }

// findRain balances the water that the sea gives up and the wind carries against what rains out, is left on mountains
// or is dried by sinking air. The rain is not linear in the water, so it takes a few steps of Newton's method.
func (a *atmosphere) findRain() {
	const newtonSteps = 3
	t, water, supply, loss := a.transport, a.water, a.supply, a.loss
	t.setFlow(a.wind, func(i int) float64 { return exact.Mix(tropicalMixing, stormMixing, a.storms[i]) })
	a.crossRanges(loss)
	for row := range a.rows {
		gradient := (a.zonal[max(row-1, 0)].air - a.zonal[min(row+1, a.rows-1)].air) / (2 * a.cellHeight())
		fronts := stormRate * exact.Mix(1, min(math.Abs(gradient)/usualGradient, 2), winterStorms)
		for i := row * a.columns(); i < (row+1)*a.columns(); i++ {
			saturation := saturatedWater * exact.Exp(waterPerDegree*exact.Mix(a.temperature[i], a.zonal[row].air, evenAloft))
			returned := exact.Mix(coldRecycling, recycling, exact.Smoothstep(a.temperature[i]/20))
			rising := sigmoid(a.ascent[i] - showerAscent)
			a.rainfalls[i] = rainfall{
				perSaturation: 1 / saturation, climbing: loss[i], lost: (1 - float64(returned*(1-a.sea[i]))) * (1 - float64(gathering*rising)),
				showers: showerRate * rising,
				fronts:  fronts * a.storms[i] * sigmoid(stormSharpness*(a.ascent[i]-stormAscent)),
			}
			wetting := float64(evaporation * a.sea[i])
			supply[i] = wetting * seaHumidity * saturation
			loss[i] += wetting + float64(sinkingDrying*sigmoid(-2*a.ascent[i]))
			water[i] = saturation * exact.Mix(0.5, 0.7, a.sea[i])
		}
	}
	for range newtonSteps {
		for i := range water {
			r := &a.rainfalls[i]
			rain, slope := r.from(water[i])
			t.decay[i], t.source[i] = loss[i]+float64(r.lost*slope), supply[i]+float64(r.lost*(float64(slope*water[i])-rain))
		}
		t.solve(water, t.rounds(2))
	}
	for i := range water {
		rain, _ := a.rainfalls[i].from(water[i])
		rain += float64(slopeRain * a.rainfalls[i].climbing * water[i])
		a.rain[i] = rain * unitsPerMonth * plateauDrying / (plateauDrying + a.altitude[i])
	}
}

// crossRanges weakens the links across steps in the ground, and writes the rate at which the wind loses water as it
// climbs.
func (a *atmosphere) crossRanges(loss []float64) {
	for row, p := range a.parallels {
		perWidth, perHeight := 1/p.width, 1/a.cellHeight()
		for column := range a.columns() {
			i := row*a.columns() + column
			west, east := a.beside(i, column)
			loss[i] = 0
			cross := func(link *float64, from int, speed, perStep float64) {
				climb := a.crest[i] - a.crest[from]
				if climb == 0 {
					return
				}
				blown := min(max(float64(speed*perStep), 0), *link)
				steep, x := float64(math.Abs(climb)*(1e-3*mixingBarrier)*perStep), float64(max(climb, 0)*(1/barrierHeight))
				kept := blown / (1 + x + float64(0.5*x*x))
				*link, loss[i] = kept+(*link-blown)/(1+steep), loss[i]+blown-kept
			}
			l := &a.transport.links[i]
			cross(&l.west, west, a.wind.east[i], perWidth)
			cross(&l.east, east, -a.wind.east[i], perWidth)
			cross(&l.south, i+p.south, a.wind.north[i], perHeight)
			cross(&l.north, i+p.north, -a.wind.north[i], perHeight)
		}
	}
}
