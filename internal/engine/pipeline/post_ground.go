package pipeline

import (
	"slices"

	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/engine/condition"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// PostLayout says where a chunk's batch has the neighbours of each post.
type PostLayout struct {
	// neighbours holds, for each of shapes.PostSteps, an index for each point: into the batch, or past its end into fringe.
	neighbours [4][]int32
	// fringe is the posts beside the apron that the batch does not hold.
	fringe [][2]int
	// posts holds i and j for each point of the batch. A block is a square of them, row by row, or a side of the apron.
	posts [][2]int
	slot  func(i, j int) int
}

// NewPostLayout describes a batch of a chunk's posts and its apron, without the apron's corners. slot gives the index of post (i, j).
func NewPostLayout(slot func(i, j int) int) *PostLayout {
	const side = terrain.ChunkPosts
	l, indices := new(PostLayout), map[[2]int]int{}
	posts := make([][2]int, side*side+4*side)
	for j := -1; j <= side; j++ {
		for i := -1; i <= side; i++ {
			if i >= 0 && i < side || j >= 0 && j < side {
				posts[slot(i, j)], indices[[2]int{i, j}] = [2]int{i, j}, slot(i, j)
			}
		}
	}
	l.posts, l.slot = posts, slot
	for _, post := range posts {
		for k, step := range shapes.PostSteps {
			next := [2]int{post[0] + step[0], post[1] + step[1]}
			if _, listed := indices[next]; !listed {
				indices[next], l.fringe = len(indices), append(l.fringe, next)
			}
			l.neighbours[k] = append(l.neighbours[k], int32(indices[next]))
		}
	}
	return l
}

// postGround spares a chunk the evaluation of its stencils of posts, which are its own points. It keeps
// their heights from before the first brush that reads neighbours, which are the same whichever stencil a point is in.
type postGround struct {
	state   postsState
	applied int // how many of the evaluator's primitives the heights have had
	// points and heights are the batch's, and from postsReady on the fringe's after those.
	points  shapes.Points
	heights []float64
	fringe  stencilGround
}

type postsState uint8

const (
	postsUntried postsState = iota
	postsUnusable
	postsKept
	postsReady
)

// start is called before each primitive that reads neighbours, with its position in e.near.
func (g *postGround) start(e *Evaluator, at int) {
	if g.state != postsUntried {
		return
	}
	if g.state = postsUnusable; e.layout == nil || e.estimate != 0 || !shapes.IsInnerChunk(e.world.Shape(), e.chunk) {
		return
	}
	// Only heights are kept, and an earthwork reads the water too. It matters only if a later brush surveys what it left.
	last := len(e.near) - 1
	for last > at && e.near[last].GroundConditions() == nil {
		last--
	}
	if e.stencilChannels() == batch.Height && !slices.ContainsFunc(e.near[at:last], (*brush.Primitive).IsEarthwork) {
		g.state, g.applied, g.heights = postsKept, at, append(g.heights[:0], e.Height...)
	}
}

// fill gives a block's stencil of posts its points and heights, if it can.
func (g *postGround) fill(e *Evaluator, s *stencilGround, block int) bool {
	if g.state == postsKept {
		g.addFringe(e, s.Stencil)
	}
	if g.state != postsReady {
		return false
	}
	from, to := e.Span(block)
	n := to - from
	s.ground.Reset(4*n, e.Finest)
	s.ground.Clear(0)
	s.ground.Height = batch.Resized(s.ground.Height, 4*n)
	x, y, z, heights := g.points.X, g.points.Y[:len(g.points.X)], g.points.Z[:len(g.points.X)], g.heights[:len(g.points.X)]
	for k := range e.layout.neighbours {
		indices, p := e.layout.neighbours[k][from:to], s.ground.Points.Slice(k*n, k*n+n)
		toX, toY, toZ, toHeights := p.X[:len(indices)], p.Y[:len(indices)], p.Z[:len(indices)], s.ground.Height[k*n:][:len(indices)]
		for i, at := range indices {
			toX[i], toY[i], toZ[i], toHeights[i] = x[at], y[at], z[at], heights[at]
		}
	}
	s.applied, s.bounded = g.applied, false
	return true
}

func (g *postGround) addFringe(e *Evaluator, stencil condition.Stencil) {
	c := e.conditions
	c.points = c.points[:0]
	for _, post := range e.layout.fringe {
		c.points = append(c.points, e.world.Shape().PostPoint(e.chunk, post[0], post[1]))
	}
	g.fringe.Stencil = stencil
	e.evaluateStencil(&g.fringe, c.points)
	e.catchUp(&g.fringe, 0, g.applied) // no primitive before that takes the factors of a block
	own, fringe := &e.Points, &g.fringe.ground
	g.points.X = append(append(g.points.X[:0], own.X...), fringe.Points.X...)
	g.points.Y = append(append(g.points.Y[:0], own.Y...), fringe.Points.Y...)
	g.points.Z = append(append(g.points.Z[:0], own.Z...), fringe.Points.Z...)
	g.heights, g.state = append(g.heights, fringe.Height...), postsReady
}
