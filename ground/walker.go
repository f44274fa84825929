package ground

import (
	"math"

	"example.com/planetview/terrain"
)

const (
	gravity          = 9.81 // m/s², against the shape's up
	jumpSpeed        = 5.0
	terminalSpeed    = 55.0
	steepestClimb    = 1.4 // rise over run: about 55°
	ledgeHeight      = 0.5 // can be stepped onto out of a hole
	longestFall      = 2.0 // seconds with no ground below, after which a walker is put back
	walkerTick       = 1.0 / 60
	safePlaceSpacing = 2.0 // metres between the places that are remembered
)

// Walker is a person on foot, who collides with the triangles of max_level. It is for one goroutine.
type Walker struct {
	EyeHeight float64 // 1.7 m to begin with

	shape         *terrain.Shape
	point         terrain.Vec
	height        float64
	verticalSpeed float64 // m/s
	grounded      bool
	beneath       bool    // has fallen through a hole, and the ground is overhead
	fallSeconds   float64 // seconds since there was ground below

	// The last two places where it stood. The older is well back from whatever edge the walker went over.
	safePlace, olderSafePlace terrain.Place
}

// WalkInput is what a walker is asked to do.
type WalkInput struct {
	Velocity terrain.Vec // m/s in the planet's space; only its level part counts
	Jump     bool        // counts only on the ground
}

// NewWalker stands a walker on the ground at a place, or near it if that is a hole.
func NewWalker(s *Snapshot, at terrain.Place) *Walker {
	w := &Walker{EyeHeight: 1.7}
	w.standNear(s, at)
	return w
}

// Feet returns the walker's position.
func (w *Walker) Feet() terrain.Vec { return w.shape.Lift(w.point, w.height) }

// Eye returns the position that the walker sees from.
func (w *Walker) Eye() terrain.Vec { return w.shape.Lift(w.point, w.height+w.EyeHeight) }

// Grounded reports whether the walker is standing, and not jumping or falling.
func (w *Walker) Grounded() bool { return w.grounded }

// Step moves the walker for some seconds, at most one, over a snapshot's ground. Ground that an edit has raised lifts
// it. After falling through a hole or off the world for two seconds, it is put back a few steps from the edge.
func (w *Walker) Step(s *Snapshot, in WalkInput, seconds float64) {
	if !s.Shape().Equal(w.shape) {
		w.standNear(s, w.shape.Place(w.point))
	}
	if !(seconds > 0) {
		return
	}
	if speed := in.Velocity.Len(); math.IsNaN(speed) || math.IsInf(speed, 0) {
		in.Velocity = terrain.Vec{}
	}
	if in.Jump && w.grounded {
		w.verticalSpeed, w.grounded = jumpSpeed, false
	}
	seconds = min(seconds, 1)
	ticks := math.Ceil(seconds / walkerTick)
	for range int(ticks) {
		w.tick(s, in.Velocity, seconds/ticks)
	}
}

func (w *Walker) tick(s *Snapshot, velocity terrain.Vec, seconds float64) {
	here, overGround := s.HitUnder(w.point)
	if overGround && !w.beneath {
		w.height = max(w.height, here.Height)
	}
	move := w.horizontal(velocity.Scale(seconds))
	there, point, solid := w.probe(s, move)
	if solid && overGround && !w.beneath && w.tooSteep(there, move) {
		// Slide along the slope if that is open, and otherwise stay.
		downhill := w.horizontal(there.Normal).Unit()
		move = move.Sub(downhill.Scale(move.Dot(downhill)))
		if there, point, solid = w.probe(s, move); solid && w.tooSteep(there, move) {
			there, point = here, w.point
		}
	}
	w.point = point
	if solid && (!overGround || w.beneath) {
		w.beneath = there.Height > w.height+ledgeHeight
	}

	supported := solid && !w.beneath
	w.verticalSpeed = max(w.verticalSpeed-float64(gravity*seconds), -terminalSpeed)
	w.height += float64(w.verticalSpeed * seconds)
	reach := 0.0
	if w.grounded {
		reach = float64(steepestClimb * move.Len()) // keeps its feet on the way down a slope
	}
	if w.grounded = supported && w.height <= there.Height+reach; w.grounded {
		w.height = there.Height
		w.land()
	}

	if w.fallSeconds += seconds; supported {
		w.fallSeconds = 0
	}
	if low, _ := w.shape.HeightLimits(); w.fallSeconds > longestFall || w.height < low {
		w.standNear(s, w.olderSafePlace)
	}
}

func (w *Walker) land() {
	w.verticalSpeed = 0
	if w.shape.Point(w.safePlace).Sub(w.point).Len() > safePlaceSpacing {
		w.olderSafePlace, w.safePlace = w.safePlace, w.shape.Place(w.point)
	}
}

// horizontal returns the part of a vector that is level where the walker is.
func (w *Walker) horizontal(v terrain.Vec) terrain.Vec {
	up := w.shape.Up(w.point)
	return v.Sub(up.Scale(v.Dot(up)))
}

// probe returns the ground, if there is any, and the point that a level move leads to.
func (w *Walker) probe(s *Snapshot, move terrain.Vec) (there Hit, point terrain.Vec, solid bool) {
	point, _ = w.shape.Drop(w.Feet().Add(move))
	there, solid = s.HitUnder(point)
	return there, point, solid
}

func (w *Walker) tooSteep(there Hit, move terrain.Vec) bool {
	return there.Height-w.height > float64(steepestClimb*move.Len())+1e-4
}

// standNear puts the walker on the first ground along a spiral from a place. With none at all, it hangs at height 0.
func (w *Walker) standNear(s *Snapshot, at terrain.Place) {
	shape := s.Shape()
	frame := shape.Frame(at)
	*w = Walker{EyeHeight: w.EyeHeight, shape: shape, point: frame.Origin, safePlace: at, olderSafePlace: at}

	const tries, widening = 600, 1.04
	const cos, sin = -0.7373688780783197, 0.6754902942615238 // of the golden angle
	east, north := shape.Spacing(shape.MaxLevel()), 0.0
	point := frame.Origin
	for try := range 2 * tries {
		if hit, ok := s.HitUnder(point); ok {
			at = shape.Place(point)
			w.point, w.height, w.grounded, w.safePlace, w.olderSafePlace = point, hit.Height, true, at, at
			return
		}
		east, north = widening*(float64(east*cos)-float64(north*sin)), widening*(float64(east*sin)+float64(north*cos))
		if point = frame.At(east, north); try >= tries { // far off the world: try anywhere on it
			point = shape.Scatter(float64(try*37%tries)/tries, (float64(try-tries)+0.5)/tries)
		}
	}
}
