package pipeline

import (
	"math"
	"slices"
	"sync"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/engine/drainage"
	"example.com/planetview/internal/engine/procedural"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// Query says what an Evaluator is to work out.
type Query struct {
	// Level is the level of detail.
	Level int
	// Overview leaves out every brush that is limited to some levels.
	Overview bool
	// Estimate, if it is not 0, has drainage answer from its coarse grid, which is quick for scattered points.
	Estimate drainage.Estimate
	// BaseOnly stops after the geography brushes.
	BaseOnly bool
	// Channels is what the caller will read. The others may hold anything.
	Channels batch.Channels
	// Include, if it is not nil, picks the primitives that take part, whatever levels they show on. Their changes of
	// climate always do.
	Include func(*brush.Primitive) bool
}

// Evaluator runs the stages on batches of points. Samples, posts and bakes all go through it. One goroutine may reuse
// it: Begin; then for each batch Resize, set the points, Gather, Run and read the ground; then End.
type Evaluator struct {
	procedural.Batch
	spare      batch.Ground // holds the biome weights while a stage works with others
	scratch    brush.Scratch
	tectonics  *tectonicsScratch                  // made when first needed
	drainage   *drainage.Scratch                  // made when first needed
	undrained  struct{ heights, water []float64 } // what undoDrainage restores
	conditions *brushConditions
	cover      *coverScratch // made when first needed

	world    *World
	asked    batch.Channels // what the caller will read
	count    int            // of the stages that may run
	estimate drainage.Estimate
	level    int // of a query that Begin started
	stages   stageSet
	wanted   batch.Channels // what the caller and the stages will read
	stage    int            // the index of the one that is running
	// include picks the primitives that take part. If it is nil, those do that show so many levels above the finest.
	include           func(*brush.Primitive) bool
	levelsAboveFinest int

	near []*brush.Primitive // those that may reach the batch, in order
	// nearClimate is those that change its climate. No query leaves any out.
	nearClimate []*brush.Primitive
	applied     int // how many of them the surface has had
	// pointsHash names the batch's points in the cache of checkpoints, if checkpointed. restored is set when it
	// resumed from one.
	pointsHash             uint64
	checkpointed, restored bool
	resumed                bool // see run
	// skipsPaint is set when nothing reads the paint, so that a brush need not evaluate its conditions for that alone.
	skipsPaint bool
	// layout is nil unless the batch is the posts of a chunk.
	layout *PostLayout
	chunk  terrain.ChunkID
	grid   *shapes.ChunkPoints
	// gridLayout is nil unless the batch is a grid. See RunGrid.
	gridLayout *GridLayout
}

// Begin starts a query.
func (e *Evaluator) Begin(w *World, q Query) {
	shape := w.Shape()
	e.estimate, e.level = q.Estimate, q.Level
	e.world, e.include = w, q.Include
	if e.plan(q.Channels, len(w.stages)); q.BaseOnly {
		e.plan(q.Channels, w.indexOf(geographyBrushes)+1)
	}
	if e.Finest, e.levelsAboveFinest = 0, shape.MaxLevel()-q.Level; e.levelsAboveFinest > 0 {
		e.Finest = shape.Spacing(q.Level)
	}
	if q.Overview {
		e.levelsAboveFinest = math.MaxInt
	}
}

// plan picks the stages, among the first so many, that some channels need.
func (e *Evaluator) plan(channels batch.Channels, count int) {
	e.asked, e.count, e.skipsPaint = channels, count, false
	e.stages, e.wanted = e.world.toRun(e.world.Brushes.ConditionInputs(), channels, count)
}

// End lets go of the world, so that a pooled evaluator does not keep it alive.
func (e *Evaluator) End() {
	clear(e.near)
	clear(e.nearClimate)
	e.conditions.forget()
	e.world, e.include = nil, nil
}

// Resize starts a batch of n points.
func (e *Evaluator) Resize(n int) { e.Reset(n, e.Finest) }

// Gather bounds the points and finds the primitives that can reach them.
func (e *Evaluator) Gather() {
	e.Bound()
	e.gatherWithin(e.Bounds)
}

func (e *Evaluator) gatherWithin(reach terrain.Ball) {
	conditioned := e.world.Brushes.ConditionInputs() != brush.Inputs{}
	if conditioned {
		e.plan(e.asked, e.count)
		reach.Radius += e.coarseApron()
	}
	for k, s := range e.world.stages {
		if apron := s.apron(e.world); e.stages.has(k) && !math.IsInf(apron, 1) {
			reach.Radius += apron // so that a checkpoint's hash covers the brushes under the apron
		}
	}
	e.near, e.nearClimate = e.world.Brushes.Near(e.near, reach), e.nearClimate[:0]
	if e.world.Brushes.HasClimate() {
		for _, p := range e.near {
			if p.ChangesClimate() {
				e.nearClimate = append(e.nearClimate, p)
			}
		}
	}
	e.near = slices.DeleteFunc(e.near, func(p *brush.Primitive) bool {
		return !e.includes(p) || e.wanted&batch.Painted == 0 && p.OnlyPaintsMaterial()
	})
	if conditioned {
		e.planConditions()
	}
}

func (e *Evaluator) includes(p *brush.Primitive) bool {
	if e.include != nil {
		return e.include(p)
	}
	return p.ShowsAt(e.levelsAboveFinest)
}

// Run evaluates the gathered points. Foliage, filters and distant views ask for the same points again after each edit,
// so under many brushes it keeps a checkpoint for them.
func (e *Evaluator) Run() { e.run(false) }

// run is Run. With resumed, the caller will be back for the same points with more brushes on top, so it always leaves a
// checkpoint after the last.
func (e *Evaluator) run(resumed bool) {
	if e.checkpointed, e.resumed = resumed || len(e.near) >= manyPrimitives, resumed; e.checkpointed {
		e.pointsHash = math.Float64bits(e.Finest)
		for i := range e.Len() {
			p := e.Point(i)
			e.pointsHash = exact.Hash(e.pointsHash, exact.Hash(exact.Hash(math.Float64bits(p.X), math.Float64bits(p.Y)), math.Float64bits(p.Z)))
		}
	}
	e.layout, e.gridLayout = nil, nil
	e.runStages()
}

// RunChunk is Run for the posts of a chunk, which always have a checkpoint while a brush on them is edited.
func (e *Evaluator) RunChunk(c terrain.ChunkID, layout *PostLayout, grid *shapes.ChunkPoints) {
	e.checkpointed, e.resumed, e.pointsHash, e.chunk, e.layout = true, false, chunkHash(c), c, layout
	e.grid, e.gridLayout = grid, nil
	e.runStages()
}

// RunGrid is Run for the whole rows of a grid, whose cover takes its slopes from the grid's own points. That is far
// quicker than from the level's posts, and is the one case in which a point's result depends on the others.
func (e *Evaluator) RunGrid(layout *GridLayout) {
	e.checkpointed, e.resumed, e.layout, e.gridLayout = false, false, nil, layout
	e.runStages()
}

func chunkHash(c terrain.ChunkID) uint64 {
	return exact.Hash(exact.Hash(uint64(c.Face)<<8|uint64(c.Level), uint64(c.X)), uint64(c.Y))
}

func (e *Evaluator) runStages() {
	w := e.world
	e.conditions.forget()
	e.stage, e.applied, e.scratch.LowPass = 0, 0, w.Generator.LowPass()
	if e.restored = e.checkpointed && e.restoreCheckpoint(); e.restored {
		e.stage = w.indexOf(surfaceBrushes)
	} else {
		e.Clear(e.Len())
	}
	for ; e.stage < e.count; e.stage++ {
		if e.stages.has(e.stage) {
			w.stages[e.stage].run(e)
		}
	}
}

// Approximate reports whether some input of a chunk's posts was not final.
func (e *Evaluator) Approximate(c terrain.ChunkID) bool {
	for s := range stagesOf[planetWideStage](e.world.stages) {
		if s.pendingBakes(e.world) > 0 {
			return true
		}
	}
	// A filter's bake dirties only the chunks whose bounding spheres it touches, so no other may count as approximate.
	return e.world.Generator.Approximate() || slices.ContainsFunc(e.near, func(p *brush.Primitive) bool {
		return p.Pending() && slices.ContainsFunc(e.Blocks, p.Touches) && p.Touches(e.world.Shape().ChunkBall(c))
	})
}

// Scattered reports whether the gathered points are quicker one at a time: their blocks are each about as wide as the
// whole batch, and span many more primitives than one point has.
func (e *Evaluator) Scattered() bool {
	const pointCost = 8 // of evaluating one point alone, in primitives applied to a block
	if len(e.near) < batch.BlockSize*pointCost {
		return false
	}
	sum := 0.0
	for _, b := range e.Blocks {
		sum += b.Radius
	}
	if 4*sum < 3*e.Bounds.Radius*float64(len(e.Blocks)) {
		return false
	}
	return len(e.near) > batch.BlockSize*(pointCost+len(e.world.Brushes.Near(nil, terrain.Ball{Center: e.Point(0)})))
}

var evaluators = sync.Pool{New: func() any { return new(Evaluator) }}

// evaluateAt runs the first so many stages at some points, for some channels. The caller reads the ground,
// and releases it.
func (w *World) evaluateAt(points []terrain.Vec, finest float64, channels batch.Channels, count int, include func(*brush.Primitive) bool) *Evaluator {
	e := w.gatherAt(points, finest, channels, count, include)
	e.Run()
	return e
}

// gatherAt is evaluateAt up to the Run.
func (w *World) gatherAt(points []terrain.Vec, finest float64, channels batch.Channels, count int, include func(*brush.Primitive) bool) *Evaluator {
	e := evaluators.Get().(*Evaluator)
	e.world, e.include, e.estimate = w, include, 0
	e.plan(channels, count)
	e.Reset(len(points), finest)
	for i, point := range points {
		e.SetPoint(i, point)
	}
	e.Gather()
	return e
}

// upstream gives the running stage its inputs at other points, which lie within its apron. The caller
// releases the result.
func (e *Evaluator) upstream(points []terrain.Vec) *Evaluator {
	inputs, _ := e.world.stages[e.stage].channels()
	return e.world.evaluateAt(points, e.Finest, inputs, e.stage, e.includes)
}

func (e *Evaluator) release() {
	e.End()
	evaluators.Put(e)
}
