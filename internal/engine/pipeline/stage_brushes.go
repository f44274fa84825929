package pipeline

import (
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/format/cachefile"
	"example.com/planetview/internal/format/serialization"
)

// brushStage applies the geography or the surface brushes, in brush order. A filter reads its neighbours only within
// its own footprint, on a grid that is baked (brush_job.go), so only conditions need an apron.
type brushStage struct {
	geography bool
}

var geographyBrushes, surfaceBrushes = brushStage{geography: true}, brushStage{}

func (s brushStage) channels() (inputs, outputs batch.Channels) {
	outputs = batch.Height | batch.BiomeWeights | batch.Color | batch.Holes | batch.Water | batch.Cleared | batch.Deposit | batch.Painted
	if s.geography {
		return batch.Height, outputs | batch.Erosion | batch.ErosionCover
	}
	return batch.Height, outputs | batch.Widened
}

func (s brushStage) apron(w *World) float64 {
	if s.conditionInputs(w.Brushes.ConditionInputs()) == 0 {
		return 0
	}
	return w.Brushes.ConditionApron()
}

func (s brushStage) conditionInputs(in brush.Inputs) batch.Channels {
	if s.geography {
		return in.Geography
	}
	return withWater(in.Surface)
}

func (brushStage) hash(*World, *hasher) {}

func (s brushStage) run(e *Evaluator) {
	e.conditions.forgetStencils()
	if e.wanted&batch.Deposit != 0 && (!s.geography || e.world.drainage.config == nil) { // drainage makes the ground anew
		e.ScalarPlane(batch.Deposit) // for the filters to add to
	}
	if !s.geography {
		e.applySurfaceBrushes()
		return
	}
	e.applyLandLayers(&e.Batch.Batch)
	if e.world.hasClimateBiomes() {
		e.applyGeographyBrushes(brush.Shaping) // geographyPaint does the rest
	} else {
		e.applyGeographyBrushes(brush.Shaping | brush.Paint)
	}
}

func (e *Evaluator) applyLandLayers(b *batch.Batch) {
	if e.world.Brushes.HasLandLayers() {
		for _, p := range e.near {
			p.ApplyLandLayers(b, e.world.Shape(), &e.scratch)
		}
	}
}

func (e *Evaluator) applyGeographyBrushes(parts brush.Parts) {
	if !e.world.Brushes.HasGeography() {
		return
	}
	for at, p := range e.near {
		if p.IsGeography() {
			e.applyPrimitive(at, parts)
		}
	}
}

func (e *Evaluator) applySurfaceBrushes() {
	if at, wanted := e.checkpointPosition(); wanted {
		e.applyUpTo(at)
		e.saveCheckpoint()
	}
	e.applyUpTo(len(e.near))
}

func (e *Evaluator) applyUpTo(count int) {
	for at := e.applied; at < count; at++ {
		if !e.near[at].IsGeography() {
			e.applyPrimitive(at, brush.Shaping|brush.Paint)
		}
	}
	e.applied = count
}

const tagBrushes cachefile.Tag = "BRSH"

// encode writes the brushes of both stages, as one set.
func (s brushStage) encode(w *World, file *cachefile.Encoder) {
	if s.geography {
		return
	}
	file.Section(tagBrushes, func(out *serialization.Writer) {
		out.U32(w.BrushCount)
		w.Brushes.Encode(out, file)
	})
}

func (s brushStage) decode(w *World, planet *cachefile.Planet) {
	if s.geography {
		return
	}
	planet.Section(tagBrushes, func(r *serialization.Reader) {
		w.BrushCount = r.U32()
		w.Brushes = brush.DecodeSet(r, w.Shape(), planet)
	})
}
