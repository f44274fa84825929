package climate

import (
	"math"

	"example.com/planetview/internal/base/exact"
)

const (
	boundaryWidth   = 0.18  // of a western boundary current
	gyreDamping     = 0.04  // per unit of length that a gyre reaches west
	gyreSpeed       = 0.036 // m/s of the drift across the middle of a subtropical gyre
	subpolarGyre    = 3.0   // its strength, over the subtropical one's
	seaMixing       = 0.01  // diffusivity
	seaMemory       = 20.0  // the time over which water forgets the warmth of where it came from
	upwelling       = 0.4   // °C for each unit of time by which the wind cools a coast that it drives water from
	greatestAnomaly = 9.0   // °C that a current never passes
)

// currentWarmth returns the °C that currents add to the sea's surface. The winds drive gyres (Stommel, 1948), which run
// poleward along an ocean's western side in the subtropics and along its eastern side farther on. They carry the water's
// temperature with them, and cold water wells up along the eastern side under the trades.
func currentWarmth(s *surface, year *[months][]zonalMonth) []float64 {
	t, flow := newTransport(s.mesh), s.newVectorField()
	s.gradient(flow, gyres(s, t))
	flow.east, flow.north = flow.north, flow.east
	for i := range flow.east {
		flow.east[i] = -flow.east[i]
	}
	t.setFlow(flow, func(int) float64 { return seaMixing })

	open := make([]float64, s.rows) // the year's mean temperature of open water
	for row := range open {
		for m := range year {
			open[row] += max(year[m][row].sea, freezing) / months
		}
	}
	coast := s.newVectorField()
	s.gradient(coast, s.sea)
	for row, p := range s.parallels {
		northward := (open[max(row-1, 0)] - open[min(row+1, s.rows-1)]) / (2 * s.cellHeight())
		trades := bell((math.Abs(p.latitude)-0.6*subtropicalHigh)/subtropicalHigh) * exact.Smoothstep((open[row]-freezing)/20)
		for i := row * s.columns(); i < (row+1)*s.columns(); i++ {
			t.decay[i] = 1 / seaMemory
			t.source[i] = float64(-flow.north[i]*northward) - float64(upwelling*trades*max(-coast.east[i], 0)*s.sea[i])
		}
	}
	warmth := s.newField()
	t.solve(warmth, t.rounds(4))
	for i := range warmth {
		warmth[i] = limited(warmth[i], greatestAnomaly)
	}
	return warmth
}

// gyres returns the stream function of the currents, which is 0 on land. They run clockwise round its highs.
func gyres(s *surface, t *transport) []float64 {
	const shore = 60 // the decay on land, which holds the function at 0
	// The change of the Coriolis force with latitude acts on the function as a westward flow would.
	drift := s.newVectorField()
	for row, p := range s.parallels {
		// The curl of the wind follows the pressure: it turns one way under the highs, and the other under the lows.
		distance, half := math.Abs(p.latitude), (subpolarLow-subtropicalHigh)/2
		curl := bell((distance-subtropicalHigh+3)/(half+3)) - float64(subpolarGyre*bell((distance-subpolarLow+3)/half))
		if p.latitude < 0 {
			curl = -curl
		}
		for i := row * s.columns(); i < (row+1)*s.columns(); i++ {
			land := 1 - s.sea[i]
			drift.east[i], t.decay[i], t.source[i] = -1, gyreDamping+float64(shore*land*land*land), gyreSpeed*curl*s.sea[i]
		}
	}
	t.setFlow(drift, func(int) float64 { return boundaryWidth })
	stream := s.newField()
	t.solve(stream, t.rounds(5))
	return stream
}
