package camera

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// Look turns the view in place, by degrees to the right and upward.
func (c *Camera) Look(s *terrain.Shape, right, up float64) {
	c.Ahead = rotate(c.Ahead, upAt(s, c.Eye), -right*exact.Degree).Unit()
	c.Pitch = exact.Clamp(c.Pitch+up, -90, 90)
}

// Drag pulls the world along with the pointer, which has moved by a step and holds ground at some distance. From
// afar this orbits the planet; near the ground it pans.
func (c *Camera) Drag(w World, step Screen, distance float64) {
	s := w.Shape
	metres := min(distance, 6*max(s.Radius(), s.Length())) * c.Spread()
	foreshortening := max(math.Abs(math.Sin(c.Pitch*exact.Degree)), 0.35)
	_, right, _ := c.Axes(s)
	move := right.Scale(-step.X * metres).Add(c.Ahead.Scale(-step.Y * metres / foreshortening))
	point, height := s.Drop(c.Eye)
	f := s.FrameAt(point)
	c.MoveTo(s, s.Lift(f.At(move.Dot(f.East), move.Dot(f.North)), height))
	c.KeepAboveGround(w)
}

// Orbit circles a pivot: by degrees to the right round its upright, and by degrees of pitch.
func (c *Camera) Orbit(w World, pivot terrain.Vec, right, up float64) {
	s := w.Shape
	upright := upAt(s, pivot)
	forward, side, top := c.Axes(s)
	// Seen from the pivot, the view stays between straight down and a little above level.
	pitch := math.Atan2(forward.Dot(upright), top.Dot(upright)) / exact.Degree
	tilt := (exact.Clamp(pitch+up, min(pitch, -90), max(pitch, 10)) - pitch) * exact.Degree
	turn := func(v terrain.Vec) terrain.Vec { return rotate(rotate(v, side, tilt), upright, -right*exact.Degree) }

	c.Eye = pivot.Add(turn(c.Eye.Sub(pivot)))
	forward, level := turn(forward), upAt(s, c.Eye)
	c.Ahead = levelled(level.Cross(turn(side)), level, forward)
	c.Pitch = exact.Clamp(math.Atan2(forward.Dot(level), forward.Dot(c.Ahead))/exact.Degree, -90, 90)
	c.KeepAboveGround(w)
}

// zoomStep is what one notch of the wheel leaves of the distance.
const zoomStep = 0.8

// Zoom moves toward a target by notches of the wheel, or away for negative ones. The target stays where it is seen,
// until the camera is so high that it has to turn toward the world to keep it in view.
func (c *Camera) Zoom(w World, target terrain.Vec, notches float64) {
	s := w.Shape
	distance := target.Sub(c.Eye).Len()
	wanted := exact.Clamp(distance*math.Pow(zoomStep, notches), min(distance, 1.5*Clearance), 1e13)
	point, height := s.Drop(c.Eye)
	if notches < 0 && height > s.Radius()/4 {
		growth := math.Pow(zoomStep, notches)
		c.MoveTo(s, s.Lift(point, min(height*growth, ceiling(s))))
		c.Pitch = -90 + (c.Pitch+90)/(growth*growth)
	} else if seen, ok := c.Project(s, target); ok {
		c.hold(s, target, seen, wanted)
	}
	c.KeepAboveGround(w)
}

// hold finds the eye that sees a target at a distance and at a position in the picture, with the same pitch and
// bearing. Moving tips the level, which moves the answer, so it closes in by half steps.
func (c *Camera) hold(s *terrain.Shape, target terrain.Vec, seen Screen, distance float64) {
	c.MoveTo(s, target.Sub(c.Ray(s, seen).Scale(distance)))
	for range 40 {
		miss := target.Sub(c.Ray(s, seen).Scale(distance)).Sub(c.Eye)
		if miss.Len() < 1e-7*distance {
			return
		}
		c.MoveTo(s, c.Eye.Add(miss.Scale(0.5)))
	}
}

// Thrust is a wish to fly, each part in −1..1.
type Thrust struct{ Forward, Right, Up float64 }

// Fly moves for a time at a speed that follows altitude. Pace multiplies the speed, and room caps the altitude that
// counts: it is the distance to any other world.
func (c *Camera) Fly(w World, t Thrust, pace, room, seconds float64) {
	// Short steps, so that a slow frame does not carry the eye through the ground.
	steps := int(exact.Clamp(math.Ceil(seconds*pace*20), 1, 200))
	for range steps {
		forward, right, _ := c.Axes(w.Shape)
		way := forward.Scale(t.Forward).Add(right.Scale(t.Right)).Add(upAt(w.Shape, c.Eye).Scale(t.Up)).Unit()
		speed := pace * (6 + 0.8*min(math.Abs(c.Altitude(w)), room))
		c.MoveTo(w.Shape, c.Eye.Add(way.Scale(speed*seconds/float64(steps))))
		c.KeepAboveGround(w)
	}
}

// Level eases away any roll over a time.
func (c *Camera) Level(seconds float64) {
	if c.Roll *= math.Exp(-4 * seconds); math.Abs(c.Roll) < 0.05 {
		c.Roll = 0
	}
}
