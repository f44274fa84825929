package pipeline

import (
	"context"

	"example.com/planetview/internal/engine/layer"
)

// planetJob bakes a planet-wide stage, or its preview.
type planetJob[T bakeResult, S bakeModel[T]] struct {
	stage   planetBake[T, S]
	world   *World
	bake    bakeFunc[T]
	preview bool
	baked[T]
}

func (j *planetJob[T, S]) Run(ctx context.Context, progress func(float64)) (err error) {
	base := j.world.Next()
	base.Generator = base.Generator.LowPassed(layer.LowPass{})
	if j.preview {
		j.result, err = j.bake(ctx, &base, progress)
		return err
	}
	var stored bool
	if j.result, stored = j.stage.load(j.world); !stored {
		if j.result, err = j.bake(ctx, &base, progress); err != nil {
			return err
		}
		j.stage.save(j.world, j.result)
	}
	j.stage.model().state(j.world).recent.Put(j.bakeKey, j.result, j.result.Bytes())
	return nil
}

// Obsolete lets a preview bake on through later edits, or nothing would show during a drag.
func (j *planetJob[T, S]) Obsolete(now *World) bool {
	if j.preview {
		return now.Shape() != j.world.Shape() || j.stage.pendingBakes(now) == 0
	}
	return j.stage.bakeHash(now) != j.bakeKey || j.stage.pendingBakes(now) == 0
}

func (j *planetJob[T, S]) Commit(next *World) bool {
	switch {
	case j.Obsolete(next):
		return false
	case j.preview:
		j.stage.setPreview(next, j.baked)
	default:
		j.stage.setExact(next, j.baked)
	}
	return true
}

// previewJob previews each planet-wide stage that wants it, from the previews before, and shows them all at once. As
// separate jobs the later ones would never have their turn during a drag.
type previewJob struct {
	world *World
	mode  BakeMode
	first Job
	done  []Job
}

func (j *previewJob) Run(ctx context.Context, progress func(float64)) error {
	w := j.world
	for s := range stagesOf[planetWideStage](w.stages) {
		job := s.nextPreview(w, j.mode)
		if job == nil {
			continue
		}
		if err := job.Run(ctx, progress); err != nil {
			return err
		}
		w = new(w.Next())
		job.Commit(w)
		j.done = append(j.done, job)
	}
	return nil
}

func (j *previewJob) Obsolete(now *World) bool { return j.first.Obsolete(now) }

func (j *previewJob) Commit(next *World) (used bool) {
	if j.Obsolete(next) {
		return false
	}
	for _, job := range j.done {
		used = job.Commit(next) || used
	}
	return used
}
