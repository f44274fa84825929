package pipeline

import (
	"slices"

	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/engine/condition"
	"example.com/planetview/internal/engine/layer"
	"example.com/planetview/terrain"
)

// A brush's slope, aspect and curvature come from the ground that the brushes before it left at a stencil round each
// point. Evaluating those brushes' own conditions there would take a stencil of stencils, and so on down the stack. So a
// block's stencil is evaluated once and follows the block through the brushes, and where one of them reads neighbours, it
// takes the factor of the point in its middle. The cost is linear in the brushes, and nothing reaches past one stencil.

// brushConditions is an evaluator's memory for the conditions of brushes. It is made when first needed.
type brushConditions struct {
	neighbours              kernel.Stencil // first, for the alignment of its arrays
	bending                 [batch.BlockSize]float64
	probe, stencilProbe     condition.Probe
	layers                  layer.Scratch
	scratch                 brush.Scratch // for applying brushes to stencils
	factors, stencilFactors []float64
	points                  []terrain.Vec

	// kept holds factors that are needed again, and keptAt where those of a primitive and a block start.
	kept   []float64
	keptAt map[primitiveBlock]int
	// stencils holds those of the running stage, by block.
	stencils [][]*stencilGround
	spare    []*stencilGround
	posts    postGround
	shores   shoreSearch
}

type primitiveBlock struct {
	primitive *brush.Primitive
	block     int
}

// stencilGround is the ground at one stencil round the points of a block.
type stencilGround struct {
	condition.Survey
	ground  batch.Batch
	bounded bool // whether ground has its bounds
	applied int  // how many of the evaluator's primitives it has had
}

func (e *Evaluator) conditionMemory() *brushConditions {
	if e.conditions == nil {
		e.conditions = &brushConditions{keptAt: map[primitiveBlock]int{}}
	}
	return e.conditions
}

// forget drops all that belongs to one batch.
func (c *brushConditions) forget() {
	if c == nil {
		return
	}
	c.kept = c.kept[:0]
	clear(c.keptAt)
	c.forgetStencils()
	c.shores.forget()
}

// forgetStencils drops all that belongs to one stage.
func (c *brushConditions) forgetStencils() {
	if c == nil {
		return
	}
	for k, list := range c.stencils {
		c.spare, c.stencils[k] = append(c.spare, list...), list[:0]
	}
	c.posts.state = postsUntried
}

// paintChannels is what brush.Paint and brush.Materials write.
var paintChannels = batch.BiomeWeights | batch.Color | batch.Cleared | batch.Painted

// planConditions plans the batch for the conditions of its own primitives alone.
func (e *Evaluator) planConditions() {
	var inputs brush.Inputs
	for _, p := range e.near {
		inputs.Add(p)
	}
	for _, p := range e.nearClimate {
		inputs.Add(p)
	}
	e.stages, e.wanted = e.world.toRun(inputs, e.asked, e.count)
	e.skipsPaint = (e.asked|inputs.Geography|inputs.Surface)&(paintChannels|batch.Cover) == 0
}

// applyPrimitive applies some parts of the primitive at a position in e.near to the batch.
func (e *Evaluator) applyPrimitive(at int, parts brush.Parts) {
	p := e.near[at]
	if p.GroundConditions() != nil {
		if !p.Shapes() && e.skipsPaint {
			return
		}
		e.scratch.Factors = e.brushFactors(at, parts)
	}
	if parts&brush.Paint != 0 && e.wanted&batch.Painted != 0 {
		parts |= brush.Materials
	}
	p.Apply(&e.Batch.Batch, e.world.Shape(), parts, &e.scratch)
}

// brushFactors returns a primitive's factors, for the blocks that it touches.
func (e *Evaluator) brushFactors(at int, parts brush.Parts) []float64 {
	c, p := e.conditionMemory(), e.near[at]
	list := p.GroundConditions()
	c.factors = batch.Resized(c.factors, e.Len())
	if list.ReadsNeighbours() && parts&brush.Shaping != 0 {
		c.posts.start(e, at)
	}
	// A stencil may reach into the brush from a block that does not.
	margin := e.world.Brushes.ConditionApron() + e.coarseApron()
	var coarse coarsePosts
	if posts, ok := e.estimatesForBrushes(); ok && p.TakesShares() {
		coarse = posts
	}
	for k, ball := range e.Blocks {
		from, to := e.Span(k)
		factors := c.factors[from:to]
		if ball.Radius += margin; !p.Touches(ball) {
			clear(factors)
			continue
		}
		if parts&brush.Shaping == 0 { // geographyPaint, which comes long after the ground that the brush read
			copy(factors, c.kept[c.keptAt[primitiveBlock{p, k}]:])
			continue
		}
		c.probe.Reset(brushGround{conditionGround{e}, at, k, coarse}, &e.Batch.Batch, from, to, &c.layers)
		if list.Factors(&c.probe, factors); parts&brush.Paint == 0 || list.ReadsNeighbours() && at+1 < len(e.near) {
			c.keptAt[primitiveBlock{p, k}], c.kept = len(c.kept), append(c.kept, factors...)
		}
	}
	return c.factors
}

// coarseApron returns how far from a point brushes may read the posts of a coarse level, in metres.
func (e *Evaluator) coarseApron() float64 {
	if e.world.Brushes.ConditionInputs().Surface&batch.Hidden == 0 {
		return 0
	}
	return 2 * e.Finest
}

// brushGround is the ground round one block, as the primitives before a position in e.near left it.
type brushGround struct {
	conditionGround
	at, block int
	coarse    coarsePosts // from which the primitive estimates its slopes, or the zero value
}

// SurveyAround implements condition.Surveyor.
func (g brushGround) SurveyAround(stencil condition.Stencil) *condition.Survey {
	e, c := g.e, g.e.conditions
	if stencil.Posts && g.coarse.doublings > 0 {
		stencil = condition.Stencil{Distance: g.coarse.spacing, Scale: g.coarse.spacing, Posts: true, Doublings: g.coarse.doublings}
	}
	for len(c.stencils) <= g.block {
		c.stencils = append(c.stencils, nil)
	}
	list := &c.stencils[g.block]
	k := slices.IndexFunc(*list, func(s *stencilGround) bool { return s.Stencil == stencil })
	if k < 0 {
		k, *list = len(*list), append(*list, e.newStencilGround(stencil, g.block))
	}
	s := (*list)[k]
	e.catchUp(s, g.block, g.at)
	if s.Heights, s.Points = s.ground.Height, s.ground.Points; stencil.Doublings > 0 {
		from, to := e.Span(g.block)
		s.MeasureBending(c.bending[:], e.Height[from:to], &c.neighbours)
		e.hiddenUnderBrush(s.HiddenSquares[:to-from], c.bending[:], from, g.coarse)
		s.Variation = e.hiddenVariation()
	}
	return &s.Survey
}

// WaterDistances implements condition.Shores. It leaves out the earlier brushes that look for water themselves, each of
// which would widen the search.
func (g brushGround) WaterDistances(dst []float64, from int, reach float64) {
	g.e.waterDistances(dst, from, reach, g.e.near[g.at])
}

func (e *Evaluator) newStencilGround(stencil condition.Stencil, block int) *stencilGround {
	c := e.conditions
	var s *stencilGround
	if last := len(c.spare) - 1; last >= 0 {
		s, c.spare = c.spare[last], c.spare[:last]
	} else {
		s = new(stencilGround)
	}
	s.Stencil, s.Hidden = stencil, s.Hidden[:0]
	onPosts := stencil.Posts && (e.Finest == 0 || stencil.Doublings > 0)
	if onPosts && c.posts.fill(e, s, block) {
		return s
	}
	c.points = stencil.Place(c.points[:0], e.world.Shape(), e.Points.Slice(e.Span(block)), onPosts)
	e.evaluateStencil(s, c.points)
	return s
}

// evaluateStencil gives a stencil its points, and the ground beneath the running stage's brushes there.
func (e *Evaluator) evaluateStencil(s *stencilGround, points []terrain.Vec) {
	var around *Evaluator
	if s.Doublings > 0 {
		around = e.world.evaluateAt(points, e.Finest, e.stencilChannels(), e.stage, e.includes)
	} else {
		s.Hidden = batch.Resized(s.Hidden, len(points))
		around = conditionGround{e}.survey(points, s.Scale, e.stencilChannels(), s.Hidden)
	}
	defer around.release()
	s.ground.Reset(len(points), around.Finest)
	for i, point := range points {
		s.ground.SetPoint(i, point)
	}
	s.ground.CopyFrom(&around.Ground)
	s.ground.Bound()
	if s.applied, s.bounded = 0, true; e.inGeography() {
		e.applyLandLayers(&s.ground)
	}
}

func (e *Evaluator) inGeography() bool { return e.world.stages[e.stage] == geographyBrushes }

// stencilChannels returns what the running stage's brushes need at a stencil to give it its heights.
func (e *Evaluator) stencilChannels() batch.Channels {
	shaping, all, geography := batch.Height, batch.Height, e.inGeography()
	for _, p := range e.near {
		if list := p.GroundConditions(); list != nil && !list.ReadsNeighbours() && p.IsGeography() == geography {
			if all |= list.Inputs(); p.Shapes() {
				shaping |= list.Inputs()
			}
		}
	}
	if shaping&batch.BiomeWeights != 0 {
		return all
	}
	return shaping
}

// catchUp applies to a block's stencil the running stage's primitives that it has not had, up to a position in e.near.
func (e *Evaluator) catchUp(s *stencilGround, block, upTo int) {
	if s.applied == upTo {
		return
	}
	c, parts, geography := e.conditions, brush.Shaping, e.inGeography()
	if e.world.Brushes.ShapingInputs(geography)&batch.BiomeWeights != 0 {
		parts |= brush.Paint
	}
	c.scratch.LowPass = e.scratch.LowPass
	for _, p := range e.near[s.applied:upTo] {
		if p.IsGeography() != geography || parts == brush.Shaping && !p.Shapes() {
			continue
		}
		if !s.bounded {
			s.ground.Bound()
			s.bounded = true
		}
		if p.Touches(s.ground.Bounds) && (p.GroundConditions() == nil || e.setStencilFactors(p, &s.ground, block)) {
			p.Apply(&s.ground, e.world.Shape(), parts, &c.scratch)
		}
	}
	s.applied = upTo
}

// setStencilFactors readies the stencils' scratch for a primitive with conditions. It reports false if that has no influence.
func (e *Evaluator) setStencilFactors(p *brush.Primitive, stencil *batch.Batch, block int) bool {
	c, list := e.conditions, p.GroundConditions()
	c.stencilFactors = batch.Resized(c.stencilFactors, stencil.Len())
	if c.scratch.Factors = c.stencilFactors; !list.ReadsNeighbours() {
		c.stencilProbe.Reset(conditionGround{e}, stencil, 0, stencil.Len(), &c.layers)
		list.Factors(&c.stencilProbe, c.stencilFactors)
		return true
	}
	start, kept := c.keptAt[primitiveBlock{p, block}]
	from, to := e.Span(block)
	for done := 0; kept && done < stencil.Len(); done += to - from {
		copy(c.stencilFactors[done:], c.kept[start:][:to-from])
	}
	return kept
}
