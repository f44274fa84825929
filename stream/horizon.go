package stream

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// globe is what the horizon of a sphere depends on.
type globe struct {
	radius    float64
	roots     int      // along a face's edge
	rootAngle float64  // from the centre of the widest root chunk to its corners, in radians
	low, peak float64  // bounds of the ground's height
	sea       *float64 // nil without an ocean
}

// cone returns the angle, in radians, from the point under a camera at some distance from the centre, within which the
// centre of a wanted root chunk lies.
func (g *globe) cone(distance float64) float64 {
	usual := g.sightAngle(g.radius, distance) + (7.5+90/float64(g.roots))*exact.Degree

	// The usual cone takes the base sphere to block the view. Ground that lies below it, and is not under water, does not.
	floor := g.radius + g.low
	if g.sea != nil && distance > g.radius+*g.sea {
		floor = max(floor, g.radius+*g.sea)
	}
	return min(max(usual, g.sightAngle(floor, distance)+g.rootAngle), math.Pi)
}

// sightAngle returns how far round the globe the peak can be seen over a ball of some radius.
func (g *globe) sightAngle(ball, distance float64) float64 {
	dip := func(from float64) float64 {
		if from <= ball {
			return 0
		}
		return math.Acos(max(ball, 0) / from)
	}
	return dip(distance) + dip(g.radius+g.peak)
}

// horizon hides single chunks behind a ball that lies wholly under the ground. The zero value hides nothing.
type horizon struct {
	radius  float64 // the planet's
	floor   float64 // the ball's radius
	tangent float64 // the length of a tangent from the camera to the ball; 0 if there is none
}

func (g *globe) horizon(camera terrain.Vec) horizon {
	floor, distance := g.radius+g.low, camera.Len()
	if floor <= 0 || distance <= floor {
		return horizon{}
	}
	return horizon{g.radius, floor, math.Sqrt((distance - floor) * (distance + floor))}
}

// hides reports whether ground that is at least so far away, and at most so high, is out of sight.
func (h *horizon) hides(distance, height float64) bool {
	beyond, top := distance-h.tangent, h.radius+height
	return h.tangent > 0 && beyond > 0 && beyond*beyond > (top-h.floor)*(top+h.floor)
}
