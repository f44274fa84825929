package pipeline

import (
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/format/cachefile"
	"example.com/planetview/internal/format/serialization"
)

// brushStage applies the geography or the surface brushes, in brush order. A filter reads its neighbours only within
// its own footprint, on a grid that is baked (filter_job.go), so the stage needs no apron.
type brushStage struct {
	pointwise
	geography bool
}

var geographyBrushes, surfaceBrushes = brushStage{geography: true}, brushStage{}

func (s brushStage) channels() (inputs, outputs batch.Channels) {
	outputs = batch.Height | batch.BiomeWeights | batch.Color | batch.Holes | batch.Water | batch.Cleared
	if s.geography {
		return batch.Height, outputs | batch.Erosion | batch.ErosionCover
	}
	return batch.Height, outputs | batch.Widened
}

func (brushStage) hash(*World, *hasher) {}

func (s brushStage) run(e *Evaluator) {
	if !s.geography {
		e.applySurfaceBrushes()
		return
	}
	if e.world.Brushes.HasLandLayers() {
		for _, p := range e.near {
			p.ApplyLandLayers(&e.Batch.Batch, e.world.Shape(), &e.scratch)
		}
	}
	if e.world.hasClimateBiomes() {
		e.applyGeographyBrushes(brush.Shaping) // geographyPaint does the rest
	} else {
		e.applyGeographyBrushes(brush.Shaping | brush.Paint)
	}
}

func (e *Evaluator) applyGeographyBrushes(parts brush.Parts) {
	if !e.world.Brushes.HasGeography() {
		return
	}
	for _, p := range e.near {
		if p.IsGeography() {
			p.Apply(&e.Batch.Batch, e.world.Shape(), parts, &e.scratch)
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
	for _, p := range e.near[e.applied:count] {
		if !p.IsGeography() {
			p.Apply(&e.Batch.Batch, e.world.Shape(), brush.Shaping|brush.Paint, &e.scratch)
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
