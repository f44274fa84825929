package editor

import (
	"math"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
	"example.com/planetview/ui/internal/camera"
	"example.com/planetview/ui/internal/widget"
)

// Spot is the ground that is seen at a pixel. Holes count as ground, and under the sea it is the floor beneath the
// water that is seen.
type Spot struct {
	OnGround bool
	Point    terrain.Vec // on the smooth surface
	Place    terrain.Place
	Height   float64
	Position terrain.Vec // what is seen, in the planet's space
	Distance float64     // from the eye
}

// picker remembers the rays and samples of one snapshot and view, since each pass over the UI asks for the same ones.
type picker struct {
	sampled *ground.Snapshot
	samples map[terrain.Vec]ground.Sample

	picked pickKey
	spots  map[imgui.Vec2]Spot
}

type pickKey struct {
	snapshot *ground.Snapshot
	camera   camera.Camera
	viewport widget.Rect
}

const mostRemembered = 1 << 15

func newPicker() picker {
	return picker{samples: map[terrain.Vec]ground.Sample{}, spots: map[imgui.Vec2]Spot{}}
}

func (p *picker) sample(snapshot *ground.Snapshot, point terrain.Vec) ground.Sample {
	p.fetch(snapshot, []terrain.Vec{point})
	return p.samples[point]
}

// fetch puts points in samples. Those that are missing are evaluated as one batch.
func (p *picker) fetch(snapshot *ground.Snapshot, points []terrain.Vec) {
	if p.sampled != snapshot || len(p.samples) > mostRemembered {
		p.sampled = snapshot
		clear(p.samples)
	}
	var missing []terrain.Vec
	for _, point := range points {
		if _, ok := p.samples[point]; !ok {
			missing = append(missing, point)
		}
	}
	if len(missing) == 0 {
		return
	}
	found := make([]ground.Sample, len(missing))
	snapshot.SamplePoints(missing, snapshot.Shape().MaxLevel(), found)
	for i, point := range missing {
		p.samples[point] = found[i]
	}
}

// Pick returns the ground that is seen at a pixel. During a drag that is the ground as it was at the press, so that
// what the drag changes does not push the pointer about.
func (e *Editor) Pick(at imgui.Vec2) Spot {
	p, key := &e.picker, pickKey{e.Snapshot(), e.Camera, e.Viewport}
	if e.pointer.drag != nil {
		key.snapshot = e.pointer.ground
	}
	if p.picked != key || len(p.spots) > mostRemembered {
		p.picked = key
		clear(p.spots)
	}
	spot, ok := p.spots[at]
	if !ok {
		spot = e.cast(key.snapshot, e.Camera.Ray(e.Shape(), e.screen(at)))
		p.spots[at] = spot
	}
	return spot
}

func (e *Editor) cast(snapshot *ground.Snapshot, direction terrain.Vec) Spot {
	s, eye := snapshot.Shape(), e.Camera.Eye
	hit, ok := snapshot.Raycast(ground.Ray{Origin: eye, Direction: direction, Spread: e.PixelSize(1), Solid: true})
	if !ok {
		return Spot{}
	}
	spot := Spot{OnGround: true, Point: hit.Point, Height: hit.Height, Position: hit.Position, Distance: hit.Distance}
	_, eyeHeight := s.Drop(eye)
	if sea := snapshot.Settings().SeaLevel; sea != nil && hit.Height < *sea && eyeHeight > *sea {
		above := 0.0
		for range 48 {
			middle := (above + spot.Distance) / 2
			if _, height := s.Drop(eye.Add(direction.Scale(middle))); height > *sea {
				above = middle
			} else {
				spot.Distance = middle
			}
		}
		spot.Position = eye.Add(direction.Scale(spot.Distance))
		spot.Point, _ = s.Drop(spot.Position)
		spot.Height = e.picker.sample(snapshot, spot.Point).Height
	}
	spot.Place = e.Place(spot.Point)
	return spot
}

// Place returns the place of a point, rounded to about a centimetre so that it reads well in a project file.
func (e *Editor) Place(point terrain.Vec) terrain.Place {
	s := e.Shape()
	place := s.Place(point)
	degrees := math.Pow10(int(math.Ceil(math.Log10(s.Radius() * math.Pi / 180 * 100))))
	for i, axis := range shapes.Of(s).Axes() {
		steps := 100.0 // in a metre
		if axis.Angular {
			steps = degrees
		}
		place[i] = math.Trunc(place[i]*steps+math.Copysign(1e-3, place[i]))/steps + 0
	}
	return place
}

func (e *Editor) halfHeight() float64 { return max(float64(e.Viewport.Size().Y), 2) / 2 }

func (e *Editor) screen(at imgui.Vec2) camera.Screen {
	offset := at.Minus(e.Viewport.Center())
	return camera.Screen{X: float64(offset.X) / e.halfHeight(), Y: -float64(offset.Y) / e.halfHeight()}
}

// PixelSize returns the metres that one pixel spans at a distance from the eye.
func (e *Editor) PixelSize(distance float64) float64 {
	return distance * e.Camera.Spread() / e.halfHeight()
}

// ViewDistance returns about how far away the ground is that the user is looking at.
func (e *Editor) ViewDistance() float64 {
	altitude := max(math.Abs(e.Camera.Altitude(e.World())), camera.Clearance)
	distance := 4*altitude + 20
	if spot := e.Pick(e.Viewport.Center()); spot.OnGround {
		distance = min(spot.Distance, distance)
	}
	return distance
}
