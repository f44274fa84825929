package pipeline

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/condition"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// The cover reads a point's slope from the level's posts on either side of it. A chunk has those already, and a sample
// evaluates them, so both get the same bits. Where the grid bends, both evaluate the four points of the compass instead.

// reliefScratch is the ground round a batch's points.
type reliefScratch struct {
	heights shapes.ChunkPlane // of a chunk
	// band holds the results for a span of a chunk, in the order of its rows.
	band [3][shapes.SquareSide * shapes.PostsWithApron]float64
	// surveyed lists the batch's points whose neighbours were evaluated, and around and aroundHeights have four for each.
	surveyed      []int
	around        []terrain.Vec
	aroundHeights []float64
	gain          [condition.SpanSize]float64
}

// coverGround is the finished ground as a material.Ground.
type coverGround struct {
	finishedGround
	coarsePosts // those that give slopes
	pole        terrain.Vec
}

func newCoverGround(e *Evaluator) *coverGround {
	shape := e.world.Shape()
	g := &coverGround{finishedGround{conditionGround{e}}, coarsePosts{shape.Spacing(e.level), shape.MaxLevel() - e.level}, shapes.Pole(shape)}
	if l := e.gridLayout; l != nil {
		step := e.Point(l.middle).Sub(e.Point(int(l.neighbours[1][l.middle]))).Len()
		for ; math.Sqrt2*g.spacing < step; g.doublings++ {
			g.spacing *= 2
		}
	}
	return g
}

func (g *coverGround) Inland(point terrain.Vec) float64 { return g.e.world.Inland(point) }

// findNeighbours evaluates those that the batch does not hold.
func (g *coverGround) findNeighbours() {
	e, r, shape := g.e, &g.e.cover.relief, g.Shape()
	r.surveyed, r.around = r.surveyed[:0], r.around[:0]
	compass := shapes.NewCompass(shape, g.spacing)
	survey := func(i int, around [4]terrain.Vec, onPosts bool) {
		if !onPosts {
			around[0], around[1], around[2], around[3] = compass.Around(e.Point(i))
		}
		r.surveyed, r.around = append(r.surveyed, i), append(r.around, around[:]...)
	}
	switch {
	case e.layout != nil:
		e.layout.toRows(&r.heights, e.Height)
		e.grid.WithoutNeighbours(shape, e.chunk, func(i, j int) { survey(e.layout.slot(i, j), [4]terrain.Vec{}, false) })
	case e.gridLayout == nil:
		for i := range e.Len() {
			around, found := shapes.PostNeighbours(shape, e.Point(i), e.level)
			survey(i, around, found)
		}
	}
	if len(r.around) > 0 {
		ground := e.world.evaluateAt(r.around, e.Finest, batch.Height, e.stage, e.includes)
		r.aroundHeights = append(r.aroundHeights[:0], ground.Height...)
		ground.release()
	}
}

// MeasureRelief implements material.Ground.
func (g *coverGround) MeasureRelief(r *condition.Relief, from, to int, heading bool) {
	stencil := &g.e.cover.stencil
	upXZ, upY, upOffset := shapes.Vertical(g.Shape())
	isChunk := g.e.layout != nil
	if isChunk {
		g.measureBand(r, from, heading)
	}
	for first := from; first < to; first += batch.BlockSize {
		n, at := min(batch.BlockSize, to-first), first-from
		if isChunk && !slices.ContainsFunc(g.e.cover.relief.surveyed, func(i int) bool { return uint(i-first) < uint(n) }) {
			continue
		}
		g.fillStencil(stencil, first, n)
		if kernel.Derivatives(n, r.Steepness[at:], r.Laplacian[at:], r.Bending[at:], stencil); heading {
			kernel.Heading(n, r.Heading[at:], stencil, upXZ, upY, upOffset, g.pole.X, g.pole.Y, g.pole.Z)
		}
	}
	clear(r.Hidden[:])
	if r.Coarse = g.doublings > 0; r.Coarse {
		g.estimateHidden(r, from, to)
	}
}

// measureBand reads the relief of a chunk's span, which is a row of squares, straight from the chunk's grid.
func (g *coverGround) measureBand(r *condition.Relief, from int, heading bool) {
	const side, stride = shapes.SquareSide, shapes.PostsWithApron
	grid, band := g.e.grid, &g.e.cover.relief.band
	below := from/terrain.ChunkPosts*stride + 1
	x, y, z, heights := grid.X[below:], grid.Y[below:], grid.Z[below:], g.e.cover.relief.heights[below:]
	toSquares := func(dst *[condition.SpanSize]float64, rows *[side * stride]float64) {
		for j := range side {
			for square := range terrain.ChunkPosts / side {
				part := [side]float64(rows[j*stride+square*side:])
				*(*[side]float64)(dst[(square*side+j)*side:]) = part
			}
		}
	}
	for at := 0; at < side*stride; at += stride {
		kernel.GridDerivatives(terrain.ChunkPosts, band[0][at:], band[1][at:], band[2][at:], x[at:], y[at:], z[at:], heights[at:])
	}
	toSquares(&r.Steepness, &band[0])
	toSquares(&r.Laplacian, &band[1])
	toSquares(&r.Bending, &band[2])
	if heading {
		upXZ, upY, upOffset := shapes.Vertical(g.Shape())
		for at := 0; at < side*stride; at += stride {
			kernel.GridHeading(terrain.ChunkPosts, band[0][at:], x[at:], y[at:], z[at:], heights[at:], upXZ, upY, upOffset, g.pole.X, g.pole.Y, g.pole.Z)
		}
		toSquares(&r.Heading, &band[0])
	}
}

// fillStencil is for the block of n points that starts at an index.
func (g *coverGround) fillStencil(stencil *kernel.Stencil, first, n int) {
	e, r, planes := g.e, &g.e.cover.relief, stencil.Planes()
	own := [4][]float64{e.Points.X, e.Points.Y, e.Points.Z, e.Height}
	for c, plane := range own {
		copy(planes[0][c][:n], plane[first:])
	}
	set := func(k, i int, point terrain.Vec, height float64) {
		p := &planes[1+k]
		p[0][i], p[1][i], p[2][i], p[3][i] = point.X, point.Y, point.Z, height
	}
	surveyed, offset := r.surveyed, 0
	switch {
	case e.layout != nil:
		post := e.layout.posts[first]
		for k, step := range shapes.PostSteps {
			for c, plane := range [4]*shapes.ChunkPlane{&e.grid.X, &e.grid.Y, &e.grid.Z, &r.heights} {
				plane.CopySquare(planes[1+k][c], post[0]+step[0], post[1]+step[1])
			}
		}
	case e.gridLayout != nil:
		for k, neighbours := range &e.gridLayout.neighbours {
			for c, plane := range own {
				dst := planes[1+k][c][:n]
				for i, next := range neighbours[first:][:n] {
					dst[i] = plane[next]
				}
			}
		}
	default:
		surveyed, offset = surveyed[first:first+n], first
	}
	for at, i := range surveyed {
		for k := 0; uint(i-first) < uint(n) && k < 4; k++ {
			set(k, i-first, r.around[4*(offset+at)+k], r.aroundHeights[4*(offset+at)+k])
		}
	}
}

func (g *coverGround) estimateHidden(r *condition.Relief, from, to int) {
	e, n := g.e, to-from
	r.Variation = e.hiddenVariation()
	if network, _ := e.world.Drainage(); network != nil {
		e.hiddenByDrainage(r.Hidden[:n], r.Bending[:], from, g.coarsePosts)
		return
	}
	gain := e.cover.relief.gain[:n]
	e.hiddenByLayers(gain, r.Hidden[:n], from, g.coarsePosts)
	kernel.AddProduct(n, r.Hidden[:], gain, r.Bending[:])
}

// toRows puts a plane of the batch in the order of a chunk's rows.
func (l *PostLayout) toRows(dst *shapes.ChunkPlane, plane []float64) {
	const side, posts = shapes.SquareSide, terrain.ChunkPosts * terrain.ChunkPosts
	for at := 0; at < posts; at += side {
		post := l.posts[at]
		part := [side]float64(plane[at:])
		*(*[side]float64)(dst.Row(post[1])[post[0]+1:]) = part
	}
	for at := posts; at < len(l.posts); at++ {
		dst.Row(l.posts[at][1])[l.posts[at][0]+1] = plane[at]
	}
}

// GridLayout says where a batch of a grid's points has the neighbours of each. On the border a point stands in for
// the neighbour that it lacks.
type GridLayout struct {
	neighbours [4][]int32 // for each of shapes.PostSteps
	middle     int
}

// NewGridLayout describes a batch of whole rows. order gives each of its points' index in the row-major grid.
func NewGridLayout(order []int32, width int) *GridLayout {
	slots, rows := make([]int32, len(order)), len(order)/width
	for slot, index := range order {
		slots[index] = int32(slot)
	}
	l := &GridLayout{middle: int(slots[rows/2*width+width/2])}
	for k, step := range shapes.PostSteps {
		l.neighbours[k] = make([]int32, len(order))
		for slot, index := range order {
			i, j := int(index)%width+step[0], int(index)/width+step[1]
			l.neighbours[k][slot] = slots[min(max(j, 0), rows-1)*width+min(max(i, 0), width-1)]
		}
	}
	return l
}
