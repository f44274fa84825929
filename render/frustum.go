//go:build cgo

package render

import (
	"math"

	"example.com/planetview/terrain"
)

// plane bounds the half-space of the positions p with normal·p + offset ≥ 0.
type plane struct {
	normal terrain.Vec
	offset float64
}

// frustum is the four side planes of a perspective or orthographic view. It has no near or far plane.
type frustum [4]plane

// signedDistance returns the distance from p to the nearest plane: positive inside, negative outside.
func (v *frustum) signedDistance(p terrain.Vec) float64 {
	nearest := math.MaxFloat64
	for i := range v {
		if d := v[i].normal.Dot(p) + v[i].offset; d < nearest {
			nearest = d
		}
	}
	return nearest
}

// contains reports whether a bounding sphere lies wholly in the frustum.
func (v *frustum) contains(b terrain.Ball) bool { return v.signedDistance(b.Center) >= b.Radius }

// intersects reports whether a bounding sphere may reach into the frustum.
func (v *frustum) intersects(b terrain.Ball) bool { return v.signedDistance(b.Center) >= -b.Radius }
