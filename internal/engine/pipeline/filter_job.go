package pipeline

import (
	"context"

	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/engine/erosion"
	"example.com/planetview/terrain"
)

func (s brushStage) bakeHash(w *World) uint64 { return w.inputHash(s, batch.Height) }

func (s brushStage) invalidate(w *World, regions []terrain.Ball) {
	w.setBrushes(w.Brushes.InvalidateFilters(s.geography, regions))
}

func (s brushStage) pendingBakes(w *World) int {
	count, _ := w.Brushes.Pending(s.geography)
	return count
}

func (s brushStage) bakeCost(w *World) (seconds, bytes float64) {
	return w.Brushes.BakeCost(s.geography)
}

// nextBake takes the filters one at a time, in order, since each may read the last.
func (s brushStage) nextBake(w *World) Job {
	_, first := w.Brushes.Pending(s.geography)
	return &filterJob{world: w, stage: s, filter: first, baseHash: s.bakeHash(w)}
}

// filterJob bakes one filter.
type filterJob struct {
	world  *World
	stage  brushStage
	filter *brush.Primitive
	// baseHash covers the heights beneath the stage's brushes, and inputHash all that the filter reads.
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
	e := w.evaluateAt(points, 0, batch.Height, w.indexOf(j.stage)+1, j.filter.Reads)
	defer e.release()
	copy(heights, e.Height)
}

// Obsolete is false for a filter that was edited but still exists. Its result is newer than the one that shows, and
// cancelling at each step of a drag would show none.
func (j *filterJob) Obsolete(now *World) bool {
	return j.stage.bakeHash(now) != j.baseHash || now.Brushes.Current(j.filter) == nil
}

func (j *filterJob) Commit(next *World) bool {
	filter := next.Brushes.Current(j.filter)
	if filter == nil || !filter.Pending() || next.Shape() != j.world.Shape() {
		return false
	}
	_, first := next.Brushes.Pending(filter.IsGeography())
	baseHash := j.stage.bakeHash(next)
	unedited := next.Brushes == j.world.Brushes && baseHash == j.baseHash
	final := first == filter && (unedited || next.Brushes.InputHash(filter, baseHash) == j.inputHash)
	next.setBrushes(next.Brushes.WithResult(filter, j.result, final))
	return true
}
