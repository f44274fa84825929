package stream

import (
	"sync"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

// ringed is scratch space for the samples of a square with one more ring round it.
type ringed struct {
	width   int
	points  []terrain.Vec
	samples []ground.Sample
}

var scratchRinged = sync.Pool{New: func() any {
	const most = (terrain.ChunkPosts + 2) * (terrain.ChunkPosts + 2)
	return &ringed{points: make([]terrain.Vec, most), samples: make([]ground.Sample, most)}
}}

// newRinged returns scratch space for a square of up to 64 samples a side, with its points set from i, j in −1..side.
func newRinged(side int, point func(i, j int) terrain.Vec) *ringed {
	r := scratchRinged.Get().(*ringed)
	r.width = side + 2
	r.points, r.samples = r.points[:r.width*r.width], r.samples[:r.width*r.width]
	for k := range r.points {
		r.points[k] = point(k%r.width-1, k/r.width-1)
	}
	return r
}

// lift turns the points into positions, once they are sampled.
func (r *ringed) lift(shape *terrain.Shape) {
	for k, point := range r.points {
		r.points[k] = shape.Lift(point, r.samples[k].Height)
	}
}

// at returns a sample of the square after lift, with its position and normal.
func (r *ringed) at(shape *terrain.Shape, i, j int) (s *ground.Sample, position, normal terrain.Vec) {
	k, p := (j+1)*r.width+i+1, r.points
	normal = p[k+1].Sub(p[k-1]).Cross(p[k+r.width].Sub(p[k-r.width])).Unit()
	if up := shape.Up(p[k]); normal.Dot(up) <= 0 { // neighbours that a disc's rim has pulled into line
		normal = up.Unit()
	}
	return &r.samples[k], p[k], normal
}
