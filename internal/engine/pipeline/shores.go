package pipeline

import (
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/engine/condition"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// shoreSearch is what one batch has found out about the chunks round it.
type shoreSearch struct {
	balls  map[terrain.ChunkID]terrain.Ball
	shores map[shoreKey]*condition.Shore
	near   []*condition.Shore
}

type shoreKey struct {
	chunk  terrain.ChunkID
	before *brush.Primitive
}

func (s *shoreSearch) forget() {
	clear(s.balls)
	clear(s.shores)
	clear(s.near)
}

// waterLevel returns the height of the sea, or of a lake or river above it, at one of a batch's points. It is −Inf for none.
func (w *World) waterLevel(g *batch.Ground, i int) float64 {
	level := w.seaLevel()
	if water := g.Scalar(batch.Water); len(water) > 0 && water[i] > level {
		return water[i]
	}
	return level
}

// waterDistances writes the metres to the nearest water from the batch's points that start at an index. Beyond reach they
// are only known to be more than that. The ground is as the primitives before one left it, or with nil the finished ground.
//
// The shores are traced on the posts of a level that suits the reach. The drainage's own measure adds the rivers that
// are too small for those, and stands alone where the batch's posts are farther apart than the reach.
func (e *Evaluator) waterDistances(dst []float64, from int, reach float64, before *brush.Primitive) {
	const postsPerReach = 24 // at least; and fewer than twice as many
	w, shape := e.world, e.world.Shape()
	level := shapes.LevelFor(shape, max(reach/postsPerReach, e.Finest))
	traced := e.Finest <= reach && (e.estimate == 0 || w.drainage.config == nil)
	natural, trusted := e.Scalar(batch.WaterDistance), math.Inf(1)
	if traced {
		if trusted = 2 * w.DrainageCellWidth(); level == shape.MaxLevel() {
			natural = nil
		}
	}
	for i := range dst {
		dst[i] = math.Inf(1)
		if w.waterLevel(&e.Ground, from+i) > e.Height[from+i] {
			dst[i] = 0
		} else if len(natural) > 0 && natural[from+i] > 0 && natural[from+i] < trusted { // at 0, a brush has made it dry
			dst[i] = natural[from+i]
		}
	}
	if !traced || reach == 0 {
		return
	}
	step := len(dst)
	if batch.BoundPoints(e.Points.Slice(from, from+step)).Radius > terrain.ChunkCells*shape.Spacing(level) {
		step = 1 // the chunks between scattered points are of no use
	}
	for first := 0; first < len(dst); first += step {
		own, points := dst[first:first+step], e.Points.Slice(from+first, from+first+step)
		bounds := batch.BoundPoints(points)
		// The search widens until every point has a shore within it, since a reach may span the world.
		for searched := 0.0; searched < min(reach, slices.Max(own)); {
			searched = min(max(2*searched, terrain.ChunkCells*shape.Spacing(level)), reach)
			ball := terrain.Ball{Center: bounds.Center, Radius: bounds.Radius + searched}
			for _, shore := range e.shoresNear(ball, level, before) {
				shore.Lessen(own, points, ball, reach)
			}
		}
	}
}

// shoresNear returns the shores of a level's chunks that touch a ball. The list lasts until the next call.
func (e *Evaluator) shoresNear(ball terrain.Ball, level int, before *brush.Primitive) []*condition.Shore {
	s, shape := &e.conditionMemory().shores, e.world.Shape()
	if s.balls == nil {
		s.balls, s.shores = map[terrain.ChunkID]terrain.Ball{}, map[shoreKey]*condition.Shore{}
	}
	s.near = s.near[:0]
	var descend func(c terrain.ChunkID, bounds terrain.Ball)
	descend = func(c terrain.ChunkID, bounds terrain.Ball) {
		if key := (shoreKey{c, before}); int(c.Level) == level {
			if s.shores[key] == nil {
				s.shores[key] = e.shoreOf(c, bounds, before)
			}
			s.near = append(s.near, s.shores[key])
			return
		}
		for _, child := range c.Children() {
			bounds, known := s.balls[child]
			if !known {
				bounds = shape.ChunkBall(child)
				s.balls[child] = bounds
			}
			if bounds.Touches(ball) {
				descend(child, bounds)
			}
		}
	}
	for k, bounds := range e.world.rootBalls() {
		if bounds.Touches(ball) {
			descend(shape.Roots()[k], bounds)
		}
	}
	return s.near
}

// shoreOf traces a chunk's shore, or finds it in the cache.
func (e *Evaluator) shoreOf(c terrain.ChunkID, bounds terrain.Ball, before *brush.Primitive) *condition.Shore {
	w, shape := e.world, e.world.Shape()
	tile := evaluators.Get().(*Evaluator)
	defer tile.release()
	tile.Begin(w, Query{Level: int(c.Level), Channels: batch.Height | batch.Water, Include: func(p *brush.Primitive) bool {
		list := p.GroundConditions()
		return e.includes(p) && (before == nil || p.BeforeSurface() || p.Before(before) && (list == nil || !list.ReadsWater()))
	}})
	bounds.Radius += w.Brushes.ConditionReach(bounds)
	tile.gatherWithin(bounds)
	key := exact.Hash(exact.Hash(tile.hashAfter(len(tile.near)), chunkHash(c)), math.Float64bits(w.seaLevel()))
	if shore, found := w.shores.Get(key); found {
		return shore
	}
	tile.Resize(condition.ShorePosts)
	grid := new(shapes.ChunkPoints)
	grid.Fill(shape, c)
	for k := range tile.Len() {
		tile.SetPoint(k, grid.At(condition.ShorePost(k)))
	}
	tile.Gather()
	tile.Run()
	shore := condition.TraceShore(&tile.Batch.Batch, func(i int) float64 { return w.waterLevel(&tile.Ground, i) })
	w.shores.Put(key, shore, shore.Bytes())
	return shore
}
