package pipeline

import (
	"context"
	"errors"
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

// drainedDisc returns a baked world, whose grid is fine enough to have a coarser preview.
func drainedDisc(t *testing.T) World {
	t.Helper()
	p := testworld.Varied("flat")
	p.Continents, p.SeaLevel, p.Drainage = nil, nil, new(terrain.NewDrainage())
	p.Drainage.Resolution = new(176)
	w := New(p)
	return committed(t, &w, finished(t, w.NextBake(NoPreviews)))
}

func finished(t *testing.T, job Job) Job {
	t.Helper()
	if err := job.Run(t.Context(), func(float64) {}); err != nil {
		t.Fatal(err)
	}
	return job
}

func committed(t *testing.T, w *World, job Job) World {
	t.Helper()
	next := w.Next()
	if !job.Commit(&next) {
		t.Fatal("the bake was not wanted")
	}
	return next
}

func withHill(t *testing.T, w *World) World {
	t.Helper()
	next := w.Next()
	addBrush(t, &next, func(b *brushes.Brush) { b.Stage, b.Radius, b.HeightDelta = brushes.Geography, 600, 100 })
	return next
}

func heightAt(w *World, point terrain.Vec) float64 {
	e := w.evaluateAt([]terrain.Vec{point}, 0, batch.Height, len(w.stages), nil)
	defer e.release()
	return e.Height[0]
}

func TestAPreviewOfTheDrainageShowsAndDirtiesOnlyWhereTheBaseChanged(t *testing.T) {
	centre, far := terrain.Vec{}, terrain.Vec{X: 3000}
	before := drainedDisc(t)
	edited := withHill(t, &before)
	previewed := committed(t, &edited, finished(t, edited.NextBake(PreviewsOnly)))
	if rise := heightAt(&previewed, centre) - heightAt(&before, centre); rise < 50 || heightAt(&previewed, far) != heightAt(&before, far) {
		t.Errorf("the hill rises %v m, or the ground far from it has moved", rise)
	}
	if !previewed.Dirty.touches(terrain.Ball{Center: centre}) || previewed.Dirty.touches(terrain.Ball{Center: far}) {
		t.Errorf("the preview dirties %v", previewed.Dirty)
	}
	if !previewed.DrainagePending() || previewed.NextBake(PreviewsOnly) != nil {
		t.Error("after a preview, the full bake alone must be pending")
	}
	final := committed(t, &previewed, finished(t, previewed.NextBake(PreviewsFirst)))
	direct := committed(t, &edited, finished(t, edited.NextBake(NoPreviews)))
	if final.DrainagePending() || !final.Dirty.Everything || heightAt(&final, centre) != heightAt(&direct, centre) {
		t.Error("the full bake does not replace the preview everywhere")
	}
}

func TestABakeOfTheDrainageIsWantedOnlyForItsOwnBase(t *testing.T) {
	before := drainedDisc(t)
	edited := withHill(t, &before)
	full, preview := edited.NextBake(NoPreviews), edited.NextBake(PreviewsOnly)
	painted, again := edited.Next(), withHill(t, &edited)
	addBrush(t, &painted, func(*brushes.Brush) {})
	if full.Obsolete(&painted) || !full.Obsolete(&again) || preview.Obsolete(&again) || !preview.Obsolete(&before) {
		t.Error("a full bake outlasts a surface brush alone, and a preview every edit but an undo")
	}
	if finished(t, full).Commit(&again) || !again.DrainagePending() {
		t.Error("a bake of an earlier base was taken")
	}
}

func TestACancelledBakeOfTheDrainageIsNotRemembered(t *testing.T) {
	before := drainedDisc(t)
	edited := withHill(t, &before)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if err := edited.NextBake(NoPreviews).Run(ctx, func(float64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Fatalf("it gave the error %v", err)
	}
	if redone := withHill(t, &before); !redone.DrainagePending() {
		t.Error("the same edit needs no bake after it")
	}
	finished(t, edited.NextBake(NoPreviews))
	if redone := withHill(t, &before); redone.DrainagePending() {
		t.Error("the same edit needs another bake after one that finished")
	}
}
