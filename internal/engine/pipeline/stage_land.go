package pipeline

import "example.com/planetview/internal/engine/batch"

// continents divides land from sea by noise.
type continents struct{ pointwise }

func (continents) channels() (inputs, outputs batch.Channels) { return 0, batch.Land }
func (continents) hash(_ *World, h *hasher)                   { h.settings("continents") }
func (continents) run(e *Evaluator)                           { e.world.Generator.Continents(&e.Batch) }

// landBrushes applies the land and sea brushes, in brush order.
type landBrushes struct{ pointwise }

func (landBrushes) channels() (inputs, outputs batch.Channels) { return 0, batch.Land }
func (landBrushes) hash(*World, *hasher)                       {}

func (landBrushes) run(e *Evaluator) {
	if (tectonicsStage{}).runs(e) { // its bake has read them
		return
	}
	for _, p := range e.near {
		p.ApplyLand(&e.Batch.Batch, e.world.Shape(), &e.scratch)
	}
}
