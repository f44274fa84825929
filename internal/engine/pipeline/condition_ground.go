package pipeline

import (
	"math"

	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/terrain"
)

// conditionGround is the ground beneath the running stage, as a condition.Ground.
type conditionGround struct{ e *Evaluator }

func (g conditionGround) Shape() *terrain.Shape { return g.e.world.Shape() }

func (g conditionGround) Temperature(seaLevelTemperature, height float64) float64 {
	return g.e.world.climate.config.Temperature(seaLevelTemperature, height)
}

// Survey reads finer ground than the level has, so that each point meets a condition on every level or on none. Only the
// drainage's finer valleys cost too much for that, and their slope is estimated.
func (g conditionGround) Survey(points []terrain.Vec, scale float64, heights, hidden []float64) {
	const postsPerScale = 4
	e, w := g.e, g.e.world
	finest := min(e.Finest, scale/postsPerScale)
	if finest <= g.Shape().Spacing(g.Shape().MaxLevel()) {
		finest = 0
	}
	channels, count, hiddenShare := batch.Height, e.stage, 0.0
	network, _ := w.Drainage()
	switch drained := w.indexOf(drainageStage{}); {
	case network == nil || drained >= e.stage:
	case e.estimate != 0: // the base stands in for the drained ground
		count, hiddenShare, finest = drained, network.HiddenShare(math.Inf(1), scale/2), e.Finest
	case network.HiddenShare(e.Finest, finest) > 0:
		channels, hiddenShare, finest = channels|batch.HiddenSlope, network.HiddenShare(e.Finest, scale/2), e.Finest
	}
	around := w.evaluateAt(points, finest, channels, count, e.includes)
	defer around.release()
	copy(heights, around.Height)
	clear(hidden)
	if hiddenShare == 0 {
		return
	}
	for i, slope := range around.ScalarPlane(batch.HiddenSlope) {
		if e.estimate != 0 {
			slope = network.EstimateHiddenSlope(points[i])
		}
		hidden[i] = hiddenShare * slope
	}
}
