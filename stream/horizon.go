package stream

import (
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/terrain"
)

// sphereHorizon holds the inputs of horizon culling on a sphere. Lengths are metres.
type sphereHorizon struct {
	radius    float64
	roots     int      // along a face's edge
	rootAngle float64  // from the centre of the widest root chunk to its corners, in radians
	low, peak float64  // bounds of the ground's height
	sea       *float64 // nil without an ocean
}

// cone returns the half-angle, in radians, of the cone round the camera's direction that holds the centres of all root
// chunks that may be visible. distance is the camera's from the centre.
func (h *sphereHorizon) cone(distance float64) float64 {
	nominal := h.visibleAngle(h.radius, distance) + (7.5+90/float64(h.roots))*exact.Degree

	// The nominal cone takes the base sphere as the occluder. Dry ground below that sphere makes the occluder smaller.
	floor := h.radius + h.low
	if h.sea != nil && distance > h.radius+*h.sea {
		floor = max(floor, h.radius+*h.sea)
	}
	return min(max(nominal, h.visibleAngle(floor, distance)+h.rootAngle), math.Pi)
}

// visibleAngle returns the greatest angle at the centre, in radians, between the camera and a highest peak that it can
// see over a spherical occluder.
func (h *sphereHorizon) visibleAngle(occluderRadius, distance float64) float64 {
	dip := func(from float64) float64 {
		if from <= occluderRadius {
			return 0
		}
		return math.Acos(max(occluderRadius, 0) / from)
	}
	return dip(distance) + dip(h.radius+h.peak)
}

// horizonOccluder culls single chunks behind a sphere that lies wholly under the ground. The zero value culls nothing.
type horizonOccluder struct {
	radius         float64 // the planet's
	occluderRadius float64
	tangent        float64 // the distance from the camera to the occluder's horizon; 0 if there is none
}

func (h *sphereHorizon) occluder(camera terrain.Vec) horizonOccluder {
	floor, distance := h.radius+h.low, camera.Len()
	if floor <= 0 || distance <= floor {
		return horizonOccluder{}
	}
	return horizonOccluder{h.radius, floor, math.Sqrt((distance - floor) * (distance + floor))}
}

// hides reports whether ground at least distance metres away and at most height metres high is below the horizon.
func (h *horizonOccluder) hides(distance, height float64) bool {
	beyond, top := distance-h.tangent, h.radius+height
	return h.tangent > 0 && beyond > 0 && beyond*beyond > (top-h.occluderRadius)*(top+h.occluderRadius)
}
