package pipeline

import "example.com/planetview/internal/engine/batch"

// climateBrushes applies the brushes' warming and rain factors, whatever stage they name and whatever levels they show on.
// The climate adds them to what it has baked, so they start no bake of its own.
type climateBrushes struct{ pointwise }

func (climateBrushes) channels() (inputs, outputs batch.Channels) {
	return 0, batch.Warming | batch.Wetting
}

func (climateBrushes) hash(*World, *hasher) {}

func (climateBrushes) run(e *Evaluator) {
	for _, p := range e.nearClimate {
		p.ApplyClimate(&e.Batch.Batch, e.world.Shape(), &e.scratch)
	}
}
