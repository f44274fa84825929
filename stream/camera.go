package stream

import (
	"math"

	"example.com/planetview/internal/format/vector"
	"example.com/planetview/terrain"
)

// minLODHeight is the least image height, in pixels, for which the LOD is selected. Smaller images get the same detail.
const minLODHeight = 360

// camera is a View in one planet's space, with its frustum.
type camera struct {
	position    terrain.Vec
	planes      [4]terrain.Vec // inward unit normals of the frustum's side planes, which pass through position
	focalPixels float64        // the focal length: pixels that a metre spans at a distance of a metre
}

func newCamera(v *View, planetPosition [3]float64) camera {
	forward := v.Forward.Unit()
	right := forward.Cross(v.Up).Unit()
	up := right.Cross(forward)
	tanY := math.Tan(min(max(v.FOV, 0.01), 179) * math.Pi / 360)
	tanX := tanY * float64(max(v.Width, 1)) / float64(max(v.Height, 1))
	return camera{
		position: v.Position.Sub(vector.Of(planetPosition)),
		planes: [4]terrain.Vec{
			forward.Scale(tanX).Add(right).Unit(), forward.Scale(tanX).Sub(right).Unit(),
			forward.Scale(tanY).Add(up).Unit(), forward.Scale(tanY).Sub(up).Unit(),
		},
		focalPixels: float64(max(v.Height, minLODHeight)) / (2 * tanY),
	}
}

// ballInFrustum reports whether a bounding sphere may reach into the frustum.
func (c *camera) ballInFrustum(b terrain.Ball) bool {
	d := b.Center.Sub(c.position)
	for _, plane := range c.planes {
		if plane.Dot(d) < -b.Radius {
			return false
		}
	}
	return true
}

// boxInFrustum reports whether a box may reach into the frustum.
func (c *camera) boxInFrustum(b *obb) bool {
	d := b.center.Sub(c.position)
	for _, plane := range &c.planes {
		inside := plane.Dot(d)
		if inside >= 0 {
			continue
		}
		for k, axis := range &b.axes {
			inside += math.Abs(plane.Dot(vector.FromFloat32(axis))) * float64(b.halfExtents[k])
		}
		if inside < 0 {
			return false
		}
	}
	return true
}
