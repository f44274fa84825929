package render

import (
	"math"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

// Tint colours part of a planet's ground, in any view. It is a square map on the plane that touches the planet at a frame's
// origin. Its texels are evenly spaced within about Core metres of the middle, and beyond that grow with their distance.
// It must not change once it has been drawn.
type Tint struct {
	Planet *ground.Planet
	Frame  terrain.Frame
	// Core and Extent are in metres on the plane. The middle of each side lies at Extent.
	Core, Extent float64
	Color        Color
	// Coverage holds Size × Size texels from 0 to 255, row by row from the south-west.
	Size     int
	Coverage []uint8
}

// Position returns where a texel lies on the plane, in the planet's space. It colours the ground straight above or below.
func (t *Tint) Position(x, y int) terrain.Vec {
	u, v := float64(2*x+1)/float64(t.Size)-1, float64(2*y+1)/float64(t.Size)-1
	out := max(math.Hypot(u, v), 1e-9)
	scale := t.Core * math.Sinh(out*math.Asinh(t.Extent/t.Core)) / out
	return t.Frame.Origin.Add(t.Frame.East.Scale(u * scale)).Add(t.Frame.North.Scale(v * scale))
}
