package worldmap

import (
	"math"

	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// spot is a position on the map, 0..1 from its top left corner.
type spot struct{ x, y float64 }

// projection lays a world on a rectangle, north up and east to the right: a sphere by longitude and latitude, a ring
// unrolled, a disc as it is.
type projection struct {
	shape *terrain.Shape
	span  terrain.Place // of each half of a place, across the whole map
}

func project(s *terrain.Shape) projection {
	axes := shapes.Of(s).Axes()
	return projection{s, terrain.Place{axes[0].Span, axes[1].Span}}
}

func (p projection) place(at spot) terrain.Place {
	return terrain.Place{(0.5 - at.y) * p.span[0], (at.x - 0.5) * p.span[1]}
}

func (p projection) point(at spot) terrain.Vec { return p.shape.Point(p.place(at)) }

// spot lies outside 0..1 for a point that is far enough off a ring or a disc.
func (p projection) spot(point terrain.Vec) spot {
	at := p.shape.Place(point)
	return spot{0.5 + at[1]/p.span[1], 0.5 - at[0]/p.span[0]}
}

// wraps reports whether the left and right edges meet.
func (p projection) wraps() bool { return shapes.Of(p.shape).Wraps() }

// aspect is the map's width over its height. A ring is stretched where its true band would be too thin to click on.
func (p projection) aspect() float64 {
	width, height := shapes.Of(p.shape).MapSize()
	return max(1, min(width/height, 4))
}

// area is in proportion to the ground under a pixel at a height on the map.
func (p projection) area(y float64) float64 {
	if shapes.Of(p.shape).Axes().Geographic() {
		return math.Sin(y * math.Pi)
	}
	return 1
}
