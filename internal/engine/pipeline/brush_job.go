package pipeline

import (
	"context"
	"math"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/terrain"
)

func (s brushStage) bakeHash(w *World) uint64 {
	inputs := withWater(w.Brushes.ShapingInputs(s.geography))
	hash := w.inputHash(s, batch.Height|inputs)
	if inputs&batch.Water != 0 {
		return exact.Hash(hash, math.Float64bits(w.seaLevel()))
	}
	return hash
}

func (s brushStage) invalidate(w *World, regions []terrain.Ball) {
	w.setBrushes(w.Brushes.InvalidateBakes(s.geography, regions))
}

func (s brushStage) pendingBakes(w *World) int {
	count, _ := w.Brushes.Pending(s.geography)
	return count
}

func (s brushStage) bakeCost(w *World) (seconds, bytes float64) {
	return w.Brushes.BakeCost(s.geography)
}

// nextBake takes the brushes one at a time, in order, since each may read the last.
func (s brushStage) nextBake(w *World) Job {
	_, first := w.Brushes.Pending(s.geography)
	return &brushJob{world: w, stage: s, primitive: first, baseHash: s.bakeHash(w)}
}

// AwaitsWideBakes reports whether anything but surface brushes is still to bake. All of that comes before them.
func (w *World) AwaitsWideBakes() bool {
	surface, _ := w.Brushes.Pending(false)
	return w.PendingBakes() > surface
}

// SurfaceBakesFor lists, in order, the surface brushes that must bake before samples of a level are exact at some points.
// Baking them may add others.
func (w *World) SurfaceBakesFor(points []terrain.Vec, level int) []*brush.Primitive {
	if count, _ := w.Brushes.Pending(false); count == 0 {
		return nil
	}
	reach := 3 * w.Shape().Spacing(level) // materials read the posts beside a point
	for _, later := range w.stages[w.indexOf(surfaceBrushes)+1:] {
		reach += later.apron(w)
	}
	balls := make([]terrain.Ball, len(points))
	for i, point := range points {
		balls[i] = terrain.Ball{Center: point, Radius: reach}
	}
	return w.Brushes.PendingFor(balls)
}

// SurfaceBake returns the job for the next element of SurfaceBakesFor, or nil if that is no longer pending. Those that it
// passes over lie elsewhere. Should one of them touch it after all, it becomes pending again when that one lands.
func (w *World) SurfaceBake(p *brush.Primitive) Job {
	if p = w.Brushes.Current(p); p == nil || !p.Pending() || w.AwaitsWideBakes() {
		return nil
	}
	return &brushJob{world: w, stage: surfaceBrushes, primitive: p, baseHash: surfaceBrushes.bakeHash(w), outOfOrder: true}
}

// brushJob bakes one brush.
type brushJob struct {
	world     *World
	stage     brushStage
	primitive *brush.Primitive
	baseHash  uint64 // covers the heights beneath the stage's brushes
	result    *brush.Baked
	// outOfOrder is set if brushes before it may be pending, none of which it reads.
	outOfOrder bool
}

// Run finds the result in the cache if it was baked from the same input before, as after an undo. How far an earthwork
// reads is known only from its result, so the key covers what lies under its footprint, and a hit is checked for the rest.
func (j *brushJob) Run(ctx context.Context, progress func(float64)) (err error) {
	w := j.world
	key := w.bakeInputHash(j.primitive, nil, j.baseHash)
	if cached, ok := w.brushResults.Get(key); ok && cached.InputHash == w.bakeInputHash(j.primitive, cached, j.baseHash) {
		j.result = cached
		return nil
	}
	if j.result, err = j.primitive.Bake(ctx, w.seaLevel(), j.readGround, progress); err == nil {
		if j.result.InputHash = key; !j.primitive.HasFixedBounds() {
			j.result.InputHash = w.bakeInputHash(j.primitive, j.result, j.baseHash)
		}
		w.brushResults.Put(key, j.result, j.result.Bytes())
	}
	return err
}

// bakeInputHash covers all that a primitive reads to make a result, which may be nil.
func (w *World) bakeInputHash(p *brush.Primitive, result *brush.Baked, baseHash uint64) uint64 {
	if p.IsEarthwork() {
		baseHash = exact.Hash(baseHash, math.Float64bits(w.seaLevel()))
	}
	return w.Brushes.InputHash(p.Showing(result), baseHash)
}

func (j *brushJob) readGround(points []terrain.Vec, use func(*batch.Ground)) {
	w := j.world
	e := w.gatherAt(points, 0, batch.Height, w.indexOf(j.stage)+1, func(p *brush.Primitive) bool { return w.Brushes.Reads(j.primitive, p) })
	defer e.release()
	// The next step of a drag surveys most of the same points again.
	e.run(j.primitive.SharesGrid() || j.primitive.IsEarthwork() && w.Brushes.Dragging())
	use(&e.Ground)
}

// Obsolete is false for a brush that was edited but still exists. Its result is newer than the one that shows, and
// cancelling at each step of a drag would show none.
func (j *brushJob) Obsolete(now *World) bool {
	return j.stage.bakeHash(now) != j.baseHash || now.Brushes.Current(j.primitive) == nil
}

func (j *brushJob) Commit(next *World) bool {
	primitive := next.Brushes.Current(j.primitive)
	if primitive == nil || !primitive.Pending() || next.Shape() != j.world.Shape() {
		return false
	}
	_, first := next.Brushes.Pending(primitive.IsGeography())
	baseHash := j.stage.bakeHash(next)
	unedited := next.Brushes == j.world.Brushes && baseHash == j.baseHash
	final := j.outOfOrder && unedited ||
		first == primitive && (unedited || next.bakeInputHash(primitive, j.result, baseHash) == j.result.InputHash)
	next.setBrushes(next.Brushes.WithResult(primitive, j.result, final))
	return true
}
