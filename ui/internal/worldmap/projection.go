package worldmap

import (
	"math"

	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// uv is a position on the map, 0..1 from its top left corner.
type uv struct{ x, y float64 }

// projection maps a planet to a rectangle, north up and east to the right: a sphere equirectangularly, a ring unrolled,
// a disc as it is.
type projection struct {
	shape *terrain.Shape
	span  terrain.Place // the range of each coordinate of a place across the whole map
}

func newProjection(s *terrain.Shape) projection {
	axes := shapes.Of(s).Axes()
	return projection{s, terrain.Place{axes[0].Span, axes[1].Span}}
}

func (p projection) place(at uv) terrain.Place {
	at = p.nearest(at, wholeMap.center)
	return terrain.Place{(0.5 - at.y) * p.span[0], (at.x - 0.5) * p.span[1]}
}

func (p projection) point(at uv) terrain.Vec { return p.shape.Point(p.place(at)) }

// uv returns a point's position on the map. It is outside 0..1 for a point beyond the edge of a ring or a disc.
func (p projection) uv(point terrain.Vec) uv {
	at := p.shape.Place(point)
	return uv{0.5 + at[1]/p.span[1], 0.5 - at[0]/p.span[0]}
}

// wraps reports whether the left and right edges meet.
func (p projection) wraps() bool { return shapes.Of(p.shape).Wraps() }

// aspect is the map's width over its height. A ring is stretched where its true band would be too thin to click on.
func (p projection) aspect() float64 {
	width, height := shapes.Of(p.shape).MapSize()
	return max(1, min(width/height, 4))
}

// areaWeight is proportional to the ground area of a pixel in the row at y.
func (p projection) areaWeight(y float64) float64 {
	if shapes.Of(p.shape).Axes().Geographic() {
		return math.Sin(y * math.Pi)
	}
	return 1
}
