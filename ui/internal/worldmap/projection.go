package worldmap

import (
	"math"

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
	switch s.Kind() {
	case terrain.Ring:
		return projection{s, terrain.Place{s.Length(), 360}}
	case terrain.Flat:
		return projection{s, terrain.Place{2 * s.Radius(), 2 * s.Radius()}}
	default:
		return projection{s, terrain.Place{180, 360}}
	}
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
func (p projection) wraps() bool { return p.shape.Kind() != terrain.Flat }

// aspect is the map's width over its height. A ring is stretched where its true band would be too thin to click on.
func (p projection) aspect() float64 {
	if p.shape.Kind() == terrain.Ring {
		return max(1, min(2*math.Pi*p.shape.Radius()/p.shape.Length(), 4))
	}
	return p.span[1] / p.span[0]
}

// area is in proportion to the ground under a pixel at a height on the map.
func (p projection) area(y float64) float64 {
	if p.shape.Kind() == terrain.Sphere {
		return math.Sin(y * math.Pi)
	}
	return 1
}
