package viewport

import (
	"cmp"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/camera"
	"example.com/planetview/ui/internal/screen"
)

// Hit is the ground at a pixel. Holes count as ground. Where the ray meets the sea, it is the sea floor directly below
// that point of the water's surface.
type Hit struct {
	OnGround bool        // false in the sky, where the other fields are zero
	Point    terrain.Vec // on the smooth surface
	Place    terrain.Place
	Position terrain.Vec // the visible surface, in the planet's space
	Distance float64     // metres from the camera to Position
}

// pickCache holds the hits of one snapshot and view, because every UI pass picks the same pixels.
type pickCache struct {
	key  pickKey
	hits map[screen.Point]Hit
}

type pickKey struct {
	snapshot *ground.Snapshot
	camera   camera.Camera
	rect     screen.Rect
}

const maxCachedHits = 1 << 15

// Pick casts a ray through a pixel.
func (v *Viewport) Pick(pixel screen.Point) Hit {
	c, key := &v.picks, pickKey{cmp.Or(v.PickSnapshot, v.session.Snapshot()), v.Camera, v.Rect}
	if c.key != key || len(c.hits) > maxCachedHits {
		c.key = key
		clear(c.hits)
	}
	hit, ok := c.hits[pixel]
	if !ok {
		hit = v.raycast(key.snapshot, v.Ray(pixel))
		c.hits[pixel] = hit
	}
	return hit
}

// PickCenter picks the viewport's centre.
func (v *Viewport) PickCenter() Hit { return v.Pick(v.Rect.Center()) }

func (v *Viewport) raycast(snapshot *ground.Snapshot, direction terrain.Vec) Hit {
	s, eye := snapshot.Shape(), v.Camera.Eye
	found, ok := snapshot.Raycast(ground.Ray{Origin: eye, Direction: direction, Spread: v.PixelSize(1), Solid: true})
	if !ok {
		return Hit{}
	}
	hit := Hit{OnGround: true, Point: found.Point, Position: found.Position, Distance: found.Distance}
	_, eyeHeight := s.Drop(eye)
	if sea := snapshot.Settings().Sea(); sea != nil && found.Height < *sea && eyeHeight > *sea {
		// Bisect for the distance at which the ray crosses sea level.
		above := 0.0
		for range 48 {
			middle := (above + hit.Distance) / 2
			if _, height := s.Drop(eye.Add(direction.Scale(middle))); height > *sea {
				above = middle
			} else {
				hit.Distance = middle
			}
		}
		hit.Position = eye.Add(direction.Scale(hit.Distance))
		hit.Point, _ = s.Drop(hit.Position)
	}
	hit.Place = v.session.RoundedPlace(hit.Point)
	return hit
}

// PickPlanet returns a planet other than the current one whose bounding sphere covers a pixel, or nil. A distant planet
// counts as at least 0.01 radians in radius.
func (v *Viewport) PickPlanet(pixel screen.Point) *ground.Planet {
	eye, ray := v.ScenePosition(), v.Ray(pixel)
	for _, other := range v.session.Planets() {
		to := Center(other).Sub(eye)
		radius := max(other.Snapshot().Shape().Radius(), 0.01*to.Len())
		if other != v.session.Ground() && to.Dot(ray) > 0 && to.Cross(ray).Len() < radius {
			return other
		}
	}
	return nil
}
