package stream

import (
	"sync"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

// apronGrid is scratch space for a square of samples with an apron of one sample, which central differences need.
type apronGrid struct {
	width   int
	points  []terrain.Vec
	samples []ground.Sample
	cover   []ground.Cover
}

var scratchApronGrids = sync.Pool{New: func() any {
	const maxPosts = (terrain.ChunkPosts + 2) * (terrain.ChunkPosts + 2)
	return &apronGrid{points: make([]terrain.Vec, maxPosts), samples: make([]ground.Sample, maxPosts), cover: make([]ground.Cover, maxPosts)}
}}

// newApronGrid returns a pooled grid for a square of up to 64 samples a side. It calls point for i, j in −1..side.
func newApronGrid(side int, point func(i, j int) terrain.Vec) *apronGrid {
	g := scratchApronGrids.Get().(*apronGrid)
	g.width = side + 2
	g.points, g.samples, g.cover = g.points[:g.width*g.width], g.samples[:g.width*g.width], g.cover[:g.width*g.width]
	for k := range g.points {
		g.points[k] = point(k%g.width-1, k/g.width-1)
	}
	return g
}

// lift raises the points from the smooth surface to their sampled heights.
func (g *apronGrid) lift(shape *terrain.Shape) {
	for k, point := range g.points {
		g.points[k] = shape.Lift(point, g.samples[k].Height)
	}
}

func (g *apronGrid) coverAt(i, j int) ground.Cover { return g.cover[(j+1)*g.width+i+1] }

// at returns a sample with its position and its normal by central differences. Call lift first.
func (g *apronGrid) at(shape *terrain.Shape, i, j int) (s *ground.Sample, position, normal terrain.Vec) {
	k, p := (j+1)*g.width+i+1, g.points
	normal = p[k+1].Sub(p[k-1]).Cross(p[k+g.width].Sub(p[k-g.width])).Unit()
	if up := shape.Up(p[k]); normal.Dot(up) <= 0 { // neighbours that a disc's rim has pulled into line
		normal = up.Unit()
	}
	return &g.samples[k], p[k], normal
}
