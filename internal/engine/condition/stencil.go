package condition

import (
	"math"

	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// Stencil names the points round a place whose heights give a measure.
type Stencil struct {
	// Distance is how far east, west, north and south they lie, in metres. At 0 the only point is the place itself.
	Distance float64
	// Scale is the width of the detail that their heights must show, in metres.
	Scale float64
	// Posts lets a Surveyor take any two pairs of opposite points about a post spacing away instead.
	Posts bool
	// Doublings is set by a Surveyor that takes the posts of a coarse level: so many levels above the finest.
	Doublings int
}

// Survey is the ground at a stencil round each point of a span. Its planes hold the points of each direction in turn,
// which keeps neighbours in the list close together.
type Survey struct {
	Stencil
	// Heights and Hidden are as Ground.Survey writes them, but Hidden may be empty for all 0.
	Heights, Hidden []float64
	// Points is set if the stencil has Posts.
	Points shapes.Points
	// These are a Relief's Steepness, Hidden and Variation for a block, if the stencil has Doublings.
	Steepness, HiddenSquares [kernel.Block]float64
	Variation                float64
}

// Place appends the stencil's points round those of a span to dst. With onPosts, they follow a level's grid.
func (s Stencil) Place(dst []terrain.Vec, shape *terrain.Shape, span shapes.Points, onPosts bool) []terrain.Vec {
	n, first := len(span.X), len(dst)
	for i := range n {
		dst = append(dst, pointOf(&span, i))
	}
	if s.Distance == 0 {
		return dst
	}
	dst = append(dst, make([]terrain.Vec, 3*n)...)
	own, compass := dst[first:], shapes.NewCompass(shape, s.Distance)
	for i := range n {
		var around [4]terrain.Vec
		found := false
		if onPosts {
			around, found = shapes.PostNeighbours(shape, own[i], shape.MaxLevel()-s.Doublings)
		}
		if !found {
			around[0], around[1], around[2], around[3] = compass.Around(own[i])
		}
		own[i], own[n+i], own[2*n+i], own[3*n+i] = around[0], around[1], around[2], around[3]
	}
	return dst
}

func pointOf(p *shapes.Points, i int) terrain.Vec {
	return terrain.Vec{X: p.X[i], Y: p.Y[i], Z: p.Z[i]}
}

// gradient returns the rise of the ground eastward and northward at a point, by central differences.
func (s *Survey) gradient(i int, point terrain.Vec, compass *shapes.Compass) (east, north float64) {
	p, h, n := &s.Points, s.Heights, len(s.Heights)/4
	if !s.Posts {
		return (h[i] - h[n+i]) / (2 * s.Distance), (h[2*n+i] - h[3*n+i]) / (2 * s.Distance)
	}
	first, second := pointOf(p, i).Sub(pointOf(p, n+i)), pointOf(p, 2*n+i).Sub(pointOf(p, 3*n+i))
	firstRise, secondRise := h[i]-h[n+i], h[2*n+i]-h[3*n+i]
	across := first.Dot(second)
	area := float64(first.Dot(first)*second.Dot(second)) - float64(across*across)
	uphill := first.Scale(float64(firstRise*second.Dot(second)) - float64(secondRise*across)).
		Add(second.Scale(float64(secondRise*first.Dot(first)) - float64(firstRise*across))).Scale(1 / area)
	toEast, toWest, toNorth, toSouth := compass.Around(point)
	return uphill.Dot(toEast.Sub(toWest).Unit()), uphill.Dot(toNorth.Sub(toSouth).Unit())
}

// steepness writes the square of the gradient at each point.
func (s *Survey) steepness(dst []float64, scratch *kernel.Stencil) {
	if !s.Posts {
		for i := range dst {
			east, north := s.gradient(i, terrain.Vec{}, nil)
			dst[i] = float64(east*east) + float64(north*north)
		}
		return
	}
	var unused [2][kernel.Block]float64
	for first := 0; first < len(dst); first += kernel.Block {
		n := min(kernel.Block, len(dst)-first)
		s.loadNeighbours(scratch, first, n)
		kernel.Derivatives(n, dst[first:], unused[0][:], unused[1][:], scratch)
	}
}

// MeasureBending sets the Steepness of a survey of posts round one block, and writes a Relief's Bending. heights are the block's own.
func (s *Survey) MeasureBending(dst, heights []float64, scratch *kernel.Stencil) {
	var unused [kernel.Block]float64
	copy(scratch.Height[:], heights)
	s.loadNeighbours(scratch, 0, len(heights))
	kernel.Derivatives(len(heights), s.Steepness[:], unused[:], dst, scratch)
}

// loadNeighbours copies those of n points, from an index on.
func (s *Survey) loadNeighbours(dst *kernel.Stencil, first, n int) {
	planes := dst.Planes()
	for direction, neighbours := range planes[1:] {
		for c, plane := range [4][]float64{s.Points.X, s.Points.Y, s.Points.Z, s.Heights} {
			copy(neighbours[c][:n], plane[direction*len(s.Heights)/4+first:])
		}
	}
}

func (s *Survey) hiddenSlope(i int) float64 {
	if s.Doublings > 0 {
		return math.Sqrt(s.HiddenSquares[i])
	}
	if len(s.Hidden) == 0 {
		return 0
	}
	return meanAround(s.Hidden, i)
}

// meanAround averages the four elements of a survey's plane that belong to a point.
func meanAround(plane []float64, i int) float64 {
	n := len(plane) / 4
	return float64((plane[i] + plane[n+i] + plane[2*n+i] + plane[3*n+i]) / 4)
}
