package pipeline

import (
	"math"

	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/condition"
	"example.com/planetview/terrain"
)

// conditionGround is the ground beneath the running stage, as a condition.Ground.
type conditionGround struct{ e *Evaluator }

func (g conditionGround) Shape() *terrain.Shape { return g.e.world.Shape() }

func (g conditionGround) Temperatures(dst, atSeaLevel, heights []float64) {
	config := g.e.world.climate.config
	if config == nil {
		copy(dst, atSeaLevel)
		return
	}
	config.Temperatures(dst, atSeaLevel, heights)
}

// Survey reads finer ground than the level has, so that each point meets a condition on every level or on none. Only the
// drainage's finer valleys cost too much for that, and their slope is estimated.
func (g conditionGround) Survey(points []terrain.Vec, scale float64, heights, hidden []float64) {
	around := g.survey(points, scale, batch.Height, hidden)
	defer around.release()
	copy(heights, around.Height)
}

// survey is Survey for any channels. The caller reads them from the result, and releases it.
func (g conditionGround) survey(points []terrain.Vec, scale float64, channels batch.Channels, hidden []float64) *Evaluator {
	const postsPerScale = 4
	e, w := g.e, g.e.world
	finest := min(e.Finest, scale/postsPerScale)
	if finest <= g.Shape().Spacing(g.Shape().MaxLevel()) {
		finest = 0
	}
	count, hiddenShare := e.stage, 0.0
	network, _ := w.Drainage()
	switch drained := w.indexOf(drainageStage{}); {
	case network == nil || drained >= e.stage:
	case e.estimate != 0: // the base stands in for the drained ground
		count, hiddenShare, finest = drained, network.HiddenShare(math.Inf(1), scale/2), e.Finest
	case network.HiddenShare(e.Finest, finest) > 0:
		channels, hiddenShare, finest = channels|batch.HiddenSlope, network.HiddenShare(e.Finest, scale/2), e.Finest
	}
	around := w.evaluateAt(points, finest, channels, count, e.includes)
	clear(hidden)
	if hiddenShare == 0 {
		return around
	}
	for i, slope := range around.ScalarPlane(batch.HiddenSlope) {
		if e.estimate != 0 {
			slope = network.EstimateHiddenSlope(points[i])
		}
		hidden[i] = hiddenShare * slope
	}
	return around
}

// finishedGround is the ground that an evaluator has run all its stages for.
type finishedGround struct{ conditionGround }

// WaterDistances implements condition.Shores.
func (g finishedGround) WaterDistances(dst []float64, from int, reach float64) {
	g.e.waterDistances(dst, from, reach, nil)
}

// ConditionChannels returns those that a query needs for Factors and Values.
func ConditionChannels(list *condition.List) batch.Channels { return withWater(list.Inputs()) }

// withWater adds to the channels that conditions read those which tell wet from dry.
func withWater(inputs batch.Channels) batch.Channels {
	if inputs&batch.WaterDistance != 0 {
		return inputs | batch.Height | batch.Water
	}
	return inputs
}

// Factors writes those of a list on the ground that Run gave, or within a stage on the ground beneath that.
func (e *Evaluator) Factors(list *condition.List, dst []float64) { e.probeBlocks(dst, list.Factors) }

// Values is Factors for the values that the list's first condition tests.
func (e *Evaluator) Values(list *condition.List, dst []float64) { e.probeBlocks(dst, list.Values) }

func (e *Evaluator) probeBlocks(dst []float64, read func(*condition.Probe, []float64)) {
	c := e.conditionMemory()
	for k := range e.Blocks {
		from, to := e.Span(k)
		c.probe.Reset(finishedGround{conditionGround{e}}, &e.Batch.Batch, from, to, &c.layers)
		read(&c.probe, dst[from:to])
	}
}
