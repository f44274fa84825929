package brush

import (
	"slices"

	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/trim"
	"example.com/planetview/terrain"
)

// maxFineness is how many times finer than a coarse mesh its holes are drawn. That is about a pixel.
const maxFineness = 8

// leastWidth, in a mask's cells, is that of a line that is unbroken whichever way it runs.
const leastWidth = 1.5

// HoleMask returns the holes that some primitives, which are in order, make in a grid of points of the smooth surface. Its
// cells are ratio times as wide as those of the finest level. Up to maxFineness the mask has the finest level's holes.
// Past that, it leaves out the brushes that are too narrow for it to show unbroken.
//
// It is nil without a cutout or a fill, and false if one has conditions, which need the ground at the mask's posts.
func HoleMask(near []*Primitive, shape *terrain.Shape, points []terrain.Vec, cells, ratio int) (mask *trim.Mask, ok bool) {
	near = slices.DeleteFunc(slices.Clone(near), func(p *Primitive) bool { return p.writes&batch.Holes == 0 })
	if slices.ContainsFunc(near, func(p *Primitive) bool { return p.extras.where != nil }) {
		return nil, false
	}
	m := &trim.Mask{Fineness: min(ratio, maxFineness), Dilated: ratio <= maxFineness}
	finest := 0.0
	if !m.Dilated {
		finest = shape.Spacing(shape.MaxLevel()) * float64(ratio) / maxFineness
		near = slices.DeleteFunc(near, func(p *Primitive) bool { return p.isNarrowerThan(leastWidth * finest) })
	}
	if len(near) == 0 {
		return nil, true
	}
	m.Side = cells*m.Fineness + 1
	m.Holes = make([]bool, m.Side*m.Side)
	var b batch.Batch
	s := new(Scratch)
	cornersOf := func(left, bottom, right, top int) [4]terrain.Vec {
		low, high := points[bottom*(cells+1):], points[top*(cells+1):]
		return [4]terrain.Vec{low[left], low[right], high[left], high[right]}
	}
	touched := func(corners [4]terrain.Vec, padding float64) bool {
		ball := terrain.Ball{Center: corners[0].Add(corners[3]).Scale(0.5)}
		for _, corner := range corners {
			ball.Radius = max(ball.Radius, padding*corner.Sub(ball.Center).Len())
		}
		return slices.ContainsFunc(near, func(p *Primitive) bool { return p.Touches(ball) })
	}
	const square = 8 // cells each way, which are passed over together
	var squares [terrain.ChunkPosts / square][terrain.ChunkPosts / square]bool
	for j := 0; j < cells; j += square {
		for i := 0; i < cells; i += square {
			squares[j/square][i/square] = touched(cornersOf(i, j, min(i+square, cells), min(j+square, cells)), 1.5)
		}
	}
	for cell := range cells * cells {
		i, j := cell%cells, cell/cells
		if !squares[j/square][i/square] {
			continue
		}
		corners := cornersOf(i, j, i+1, j+1)
		if !touched(corners, 1.1) {
			continue
		}
		side := m.Fineness + 1
		b.Reset(side*side, finest)
		for k := range b.Len() {
			u, v := float64(k%side)/float64(m.Fineness), float64(k/side)/float64(m.Fineness)
			point, _ := shape.Drop(between(between(corners[0], corners[1], u), between(corners[2], corners[3], u), v))
			b.SetPoint(k, point)
		}
		b.Bound()
		b.Clear(b.Len())
		for _, p := range near {
			p.eachBlock(&b, shape, s, p.effect.apply)
		}
		for k, hole := range b.Holes {
			m.Holes[(j*m.Fineness+k/side)*m.Side+i*m.Fineness+k%side] = hole
		}
	}
	return m, true
}

// DistantBores is BoresOf for a coarse mesh, without the round cutouts that are too narrow to show on it.
func DistantBores(near []*Primitive, shape *terrain.Shape, ball terrain.Ball, postSpacing float64) Bores {
	return BoresOf(slices.DeleteFunc(slices.Clone(near), func(p *Primitive) bool {
		return p.isRoundCutout() && p.isNarrowerThan(leastWidth*postSpacing/maxFineness)
	}), shape, ball, postSpacing)
}

func between(a, b terrain.Vec, t float64) terrain.Vec { return a.Add(b.Sub(a).Scale(t)) }

// isNarrowerThan reports whether what a cutout or a fill takes is nowhere so many metres wide.
func (p *Primitive) isNarrowerThan(metres float64) bool {
	width, strength := 1.0, 1.0
	if p.curve != nil {
		if p.curve.InsideHalfWidth() > metres/2 {
			return false
		}
		width, strength = 0, 0
		for _, v := range p.curve.Vertices() {
			width, strength = max(width, v.Width), max(strength, v.Strength*(1+v.Dwell))
		}
	}
	if p.isRoundCutout() {
		return 2*p.falloff.Radius*width < metres
	}
	return !p.effect.(cutout).takes(p.falloff.At(metres/2, width) * strength * p.falloff.Opacity)
}
