package pipeline

import (
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/brush"
)

// climateBrushes applies the brushes' warming and rain factors, whatever stage they name and whatever levels they show on.
// The climate adds them to what it has baked, so they start no bake of its own.
type climateBrushes struct{}

func (climateBrushes) channels() (inputs, outputs batch.Channels) {
	return 0, batch.Warming | batch.Wetting
}

func (climateBrushes) apron(w *World) float64 {
	if w.Brushes.ConditionInputs().Climate == 0 {
		return 0
	}
	return w.Brushes.ConditionApron()
}

func (climateBrushes) conditionInputs(in brush.Inputs) batch.Channels { return in.Climate }

func (climateBrushes) hash(*World, *hasher) {}

func (climateBrushes) run(e *Evaluator) {
	for _, p := range e.nearClimate {
		if list := p.GroundConditions(); list != nil { // on the base, with all its geography brushes
			c := e.conditionMemory()
			c.factors = batch.Resized(c.factors, e.Len())
			e.Factors(list, c.factors)
			e.scratch.Factors = c.factors
		}
		p.ApplyClimate(&e.Batch.Batch, e.world.Shape(), &e.scratch)
	}
}
