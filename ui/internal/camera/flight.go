package camera

import "math"

// Flight is an animated transition between two views. Halfway it climbs high enough to see both ends.
type Flight struct {
	From, To Camera
	elapsed  float64
}

// Durations of a flight, in seconds. A far one starts more than three radii above the surface.
const (
	nearFlightTime = 0.6
	farFlightTime  = 2.0
)

// Step advances the flight by a time, and returns the view then and whether it has arrived.
func (f *Flight) Step(w World, seconds float64) (c Camera, arrived bool) {
	s := w.Shape
	f.elapsed += seconds
	fromPoint, fromHeight := s.Drop(f.From.Eye)
	toPoint, toHeight := s.Drop(f.To.Eye)
	t := f.elapsed / nearFlightTime
	if math.Abs(fromHeight) > 3*s.Radius() {
		t = f.elapsed / farFlightTime
	}
	if t >= 1 {
		return f.To, true
	}
	t = t * t * (3 - 2*t)

	// Interpolate the logarithm of the height, which looks like constant speed.
	base := min(fromHeight, toHeight) - max(10, math.Abs(f.To.Altitude(w)))
	height := base + math.Pow(fromHeight-base, 1-t)*math.Pow(toHeight-base, t)
	climb := max(0, min(s.Distance(fromPoint, toPoint)/2, s.Radius())-max(fromHeight, toHeight))
	height = min(height+climb*4*t*(1-t), max(maxHeight(s), fromHeight))

	c = f.From
	c.MoveTo(s, s.Lift(s.Between(fromPoint, toPoint, t), height))
	goal := f.To
	goal.MoveTo(s, c.Eye)
	up := upAt(s, c.Eye)
	turn := math.Atan2(c.Bearing.Cross(goal.Bearing).Dot(up), c.Bearing.Dot(goal.Bearing))
	c.Bearing = rotate(c.Bearing, up, turn*t)
	c.Pitch += (f.To.Pitch - c.Pitch) * t
	c.Roll *= 1 - t
	c.KeepAboveGround(w)
	return c, false
}
