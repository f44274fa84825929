package pipeline

import (
	"context"

	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/engine/erosion"
	"example.com/planetview/internal/format/cachefile"
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
)

// surfaceBrushes applies every brush but land and sea, in brush order. A filter reads its neighbours only within its
// own footprint, on a grid that is baked, so the stage needs no apron.
type surfaceBrushes struct{ pointwise }

func (surfaceBrushes) channels() (inputs, outputs batch.Channels) {
	return batch.Height, batch.Height | batch.BiomeWeights | batch.Color | batch.Holes | batch.Water
}

func (surfaceBrushes) hash(*World, *hasher) {}

func (surfaceBrushes) run(e *Evaluator) {
	if at, wanted := e.checkpointPosition(); wanted {
		e.applyUpTo(at)
		e.saveCheckpoint()
	}
	e.applyUpTo(len(e.near))
}

func (e *Evaluator) applyUpTo(count int) {
	for _, p := range e.near[e.applied:count] {
		p.Apply(&e.Batch.Batch, e.world.Shape(), &e.scratch)
	}
	e.applied = count
}

const tagBrushes cachefile.Tag = "BRSH"

func (surfaceBrushes) encode(w *World, file *cachefile.Encoder) {
	file.Section(tagBrushes, func(out *serialization.Writer) {
		out.U32(w.BrushCount)
		w.Brushes.Encode(out, file)
	})
}

func (surfaceBrushes) decode(w *World, planet *cachefile.Planet) {
	planet.Section(tagBrushes, func(r *serialization.Reader) {
		w.BrushCount = r.U32()
		w.Brushes = brush.DecodeSet(r, w.Shape(), len(w.Settings().Biomes), planet.Buffers)
	})
}

func (surfaceBrushes) pendingBakes(w *World) int {
	count, _ := w.Brushes.Pending()
	return count
}

func (surfaceBrushes) bakeCost(w *World) (seconds, bytes float64) { return w.Brushes.BakeCost() }

// nextBake takes the filters one at a time, in order, since each may read the last.
func (s surfaceBrushes) nextBake(w *World) Job {
	_, first := w.Brushes.Pending()
	return &filterJob{world: w, filter: first, baseHash: w.inputHash(s, batch.Height)}
}

// filterJob bakes one filter.
type filterJob struct {
	world  *World
	filter *brush.Primitive
	// baseHash covers the heights beneath all brushes, and inputHash all that the filter reads.
	baseHash, inputHash uint64
	result              *erosion.Result
}

// Run finds the result in the cache if it was baked from the same input before, as after an undo.
func (j *filterJob) Run(ctx context.Context, progress func(float64)) (err error) {
	w := j.world
	j.inputHash = w.Brushes.InputHash(j.filter, j.baseHash)
	if cached, ok := w.filterResults.Get(j.inputHash); ok {
		j.result = cached
		return nil
	}
	if j.result, err = j.filter.Bake(ctx, w.Shape(), j.inputHash, j.readHeights, progress); err == nil {
		w.filterResults.Put(j.inputHash, j.result, j.result.Bytes())
	}
	return err
}

func (j *filterJob) readHeights(points []terrain.Vec, heights []float64) {
	w := j.world
	e := w.evaluateAt(points, 0, batch.Height, w.indexOf(surfaceBrushes{})+1, j.filter.Reads)
	defer e.release()
	copy(heights, e.Height)
}

// Obsolete lets a filter that was merely edited bake on: its result is nearer the truth than the last, and during a
// drag nothing would show otherwise.
func (j *filterJob) Obsolete(now *World) bool {
	return now.inputHash(surfaceBrushes{}, batch.Height) != j.baseHash || now.Brushes.Current(j.filter) == nil
}

func (j *filterJob) Commit(next *World) bool {
	filter := next.Brushes.Current(j.filter)
	if filter == nil || !filter.Pending() || next.Shape() != j.world.Shape() {
		return false
	}
	_, first := next.Brushes.Pending()
	baseHash := next.inputHash(surfaceBrushes{}, batch.Height)
	unedited := next.Brushes == j.world.Brushes && baseHash == j.baseHash
	final := first == filter && (unedited || next.Brushes.InputHash(filter, baseHash) == j.inputHash)
	next.setBrushes(next.Brushes.WithResult(filter, j.result, final))
	return true
}
