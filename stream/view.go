package stream

import (
	"math"

	"example.com/planetview/internal/base/vector"
	"example.com/planetview/terrain"
)

// View is the camera of one frame, in the scene's space.
type View struct {
	Position, Forward, Up terrain.Vec
	FOV                   float64 // vertical, in degrees
	Width, Height         int     // in pixels
	Quality               Quality // the zero value is Low

	// ShadowRange lists chunks and foliage that are outside the frustum but within this many metres, as Hidden.
	ShadowRange float64
	NoFoliage   bool
	// Frozen keeps selecting for the last view that was not frozen, so that one can fly round the selection.
	Frozen bool
}

// Quality trades detail for work.
type Quality struct {
	PostPixels   float64 // a chunk of ordinary relief splits when its nearest posts are this far apart on the screen
	Triangles    int     // the most triangles of terrain in a frame, skirts and far planets included
	FarTexels    int     // along a cube face of the far planet's maps; a multiple of 64
	FoliageRange float64 // how far a tree can be seen, in metres; small or dense foliage ends sooner
	FoliageCount int     // about the most instances of one rule round the camera
}

// The qualities.
var (
	Low    = Quality{PostPixels: 10, Triangles: 480_000, FarTexels: 256, FoliageRange: 480, FoliageCount: 4_000}
	Medium = Quality{PostPixels: 6, Triangles: 1_500_000, FarTexels: 384, FoliageRange: 900, FoliageCount: 25_000}
	High   = Quality{PostPixels: 4, Triangles: 4_000_000, FarTexels: 512, FoliageRange: 1400, FoliageCount: 80_000}
)

// leastDetailHeight is the height in pixels for which detail is chosen when the picture is smaller still.
const leastDetailHeight = 360

// eye is a View in one planet's space, with what selection derives from it.
type eye struct {
	position terrain.Vec
	sides    [4]terrain.Vec // inward unit normals of the frustum's sides, which pass through position
	focal    float64        // pixels that a metre spans at a distance of a metre
}

func newEye(v *View, planetPosition [3]float64) eye {
	forward := v.Forward.Unit()
	right := forward.Cross(v.Up).Unit()
	up := right.Cross(forward)
	tanY := math.Tan(min(max(v.FOV, 0.01), 179) * math.Pi / 360)
	tanX := tanY * float64(max(v.Width, 1)) / float64(max(v.Height, 1))
	return eye{
		position: v.Position.Sub(vector.Of(planetPosition)),
		sides: [4]terrain.Vec{
			forward.Scale(tanX).Add(right).Unit(), forward.Scale(tanX).Sub(right).Unit(),
			forward.Scale(tanY).Add(up).Unit(), forward.Scale(tanY).Sub(up).Unit(),
		},
		focal: float64(max(v.Height, leastDetailHeight)) / (2 * tanY),
	}
}

// seesBall reports whether a ball may reach into the frustum.
func (e *eye) seesBall(b terrain.Ball) bool {
	d := b.Center.Sub(e.position)
	for _, side := range e.sides {
		if side.Dot(d) < -b.Radius {
			return false
		}
	}
	return true
}

// seesBox reports whether a box may reach into the frustum.
func (e *eye) seesBox(b *box) bool {
	d := b.center.Sub(e.position)
	for _, side := range &e.sides {
		inside := side.Dot(d)
		if inside >= 0 {
			continue
		}
		for k, axis := range &b.axes {
			inside += math.Abs(side.Dot(vector.FromFloat32(axis))) * float64(b.half[k])
		}
		if inside < 0 {
			return false
		}
	}
	return true
}

// box is an oriented bounding box. Its last axis points up.
type box struct {
	center terrain.Vec
	axes   [3][3]float32
	half   [3]float32
}

// distance returns how far a position is from the box: 0 inside it.
func (b *box) distance(position terrain.Vec) float64 {
	d, sum := position.Sub(b.center), 0.0
	for k, axis := range &b.axes {
		if out := math.Abs(d.Dot(vector.FromFloat32(axis))) - float64(b.half[k]); out > 0 {
			sum += out * out
		}
	}
	return math.Sqrt(sum)
}

func (b *box) ball() terrain.Ball {
	return terrain.Ball{Center: b.center, Radius: vector.FromFloat32(b.half).Len()}
}
