package camera

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// Look turns the view in place, by degrees to the right and upward.
func (c *Camera) Look(s *terrain.Shape, right, up float64) {
	c.Bearing = rotate(c.Bearing, upAt(s, c.Eye), -right*exact.Degree).Unit()
	c.Pitch = exact.Clamp(c.Pitch+up, -90, 90)
}

// Pan moves the camera so that ground at a distance follows a step of the pointer. From far away this orbits the
// planet.
func (c *Camera) Pan(w World, step Screen, distance float64) {
	s := w.Shape
	metres := min(distance, 6*max(s.Radius(), s.Length())) * c.TanHalfFOV()
	foreshortening := max(math.Abs(math.Sin(c.Pitch*exact.Degree)), 0.35)
	_, right, _ := c.Axes(s)
	move := right.Scale(-step.X * metres).Add(c.Bearing.Scale(-step.Y * metres / foreshortening))
	point, height := s.Drop(c.Eye)
	f := s.FrameAt(point)
	c.MoveTo(s, s.Lift(f.At(move.Dot(f.East), move.Dot(f.North)), height))
	c.KeepAboveGround(w)
}

// Orbit rotates the camera about a pivot: by degrees to the right about the pivot's vertical, and by degrees of pitch.
func (c *Camera) Orbit(w World, pivot terrain.Vec, right, up float64) {
	s := w.Shape
	vertical := upAt(s, pivot)
	forward, side, top := c.Axes(s)
	// Seen from the pivot, the view stays between straight down and a little above level.
	pitch := math.Atan2(forward.Dot(vertical), top.Dot(vertical)) / exact.Degree
	tilt := (exact.Clamp(pitch+up, min(pitch, -90), max(pitch, 10)) - pitch) * exact.Degree
	turn := func(v terrain.Vec) terrain.Vec { return rotate(rotate(v, side, tilt), vertical, -right*exact.Degree) }

	c.Eye = pivot.Add(turn(c.Eye.Sub(pivot)))
	forward, level := turn(forward), upAt(s, c.Eye)
	c.Bearing = horizontal(level.Cross(turn(side)), level, forward)
	c.Pitch = exact.Clamp(math.Atan2(forward.Dot(level), forward.Dot(c.Bearing))/exact.Degree, -90, 90)
	c.KeepAboveGround(w)
}

// zoomStep is the factor by which one notch of the wheel multiplies the distance.
const zoomStep = 0.8

// Zoom moves toward a target by notches of the wheel, or away for negative ones. The target keeps its position in the
// image, except when zooming out above a quarter of the radius, where the camera pitches down to keep the planet in
// view.
func (c *Camera) Zoom(w World, target terrain.Vec, notches float64) {
	s := w.Shape
	distance := target.Sub(c.Eye).Len()
	wanted := exact.Clamp(distance*math.Pow(zoomStep, notches), min(distance, 1.5*MinAltitude), 1e13)
	point, height := s.Drop(c.Eye)
	if notches < 0 && height > s.Radius()/4 {
		growth := math.Pow(zoomStep, notches)
		c.MoveTo(s, s.Lift(point, min(height*growth, maxHeight(s))))
		c.Pitch = -90 + (c.Pitch+90)/(growth*growth)
	} else if seen, ok := c.Project(s, target); ok {
		c.keepOnScreen(s, target, seen, wanted)
	}
	c.KeepAboveGround(w)
}

// keepOnScreen moves the eye, keeping pitch and bearing, so that a target is at a distance and at a position in the
// image. Moving changes the local vertical and so the answer, which is found by damped fixed-point iteration.
func (c *Camera) keepOnScreen(s *terrain.Shape, target terrain.Vec, seen Screen, distance float64) {
	c.MoveTo(s, target.Sub(c.Ray(s, seen).Scale(distance)))
	for range 40 {
		miss := target.Sub(c.Ray(s, seen).Scale(distance)).Sub(c.Eye)
		if miss.Len() < 1e-7*distance {
			return
		}
		c.MoveTo(s, c.Eye.Add(miss.Scale(0.5)))
	}
}

// MoveInput is the direction that the movement keys ask for, each component in −1..1.
type MoveInput struct{ Forward, Right, Up float64 }

// Fly moves for a time at speedFactor × (6 + 0.8 × altitude) m/s. The altitude that counts is at most otherDistance,
// the distance to the nearest other planet.
func (c *Camera) Fly(w World, t MoveInput, speedFactor, otherDistance, seconds float64) {
	// Short steps, so that a slow frame does not carry the eye through the ground.
	steps := int(exact.Clamp(math.Ceil(seconds*speedFactor*20), 1, 200))
	for range steps {
		forward, right, _ := c.Axes(w.Shape)
		direction := forward.Scale(t.Forward).Add(right.Scale(t.Right)).Add(upAt(w.Shape, c.Eye).Scale(t.Up)).Unit()
		speed := speedFactor * (6 + 0.8*min(math.Abs(c.Altitude(w)), otherDistance))
		c.MoveTo(w.Shape, c.Eye.Add(direction.Scale(speed*seconds/float64(steps))))
		c.KeepAboveGround(w)
	}
}

// DampRoll decays the roll exponentially over a time.
func (c *Camera) DampRoll(seconds float64) {
	if c.Roll *= math.Exp(-4 * seconds); math.Abs(c.Roll) < 0.05 {
		c.Roll = 0
	}
}
