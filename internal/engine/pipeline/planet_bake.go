package pipeline

import (
	"context"
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/lru"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/format/cachefile"
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
)

// bakeResult is what a planet-wide stage bakes: a pointer to something immutable.
type bakeResult interface {
	comparable
	// Bytes returns the memory that it holds.
	Bytes() int
	Encode(w *serialization.Writer)
}

// bakeFunc bakes from the stages before its own in a world, whose heights are local means.
type bakeFunc[T bakeResult] func(ctx context.Context, w *World, progress func(done float64)) (T, error)

// bakePlan is a planet-wide stage's settings, compiled.
type bakePlan[T bakeResult] struct {
	// hash covers the settings that bake reads.
	hash uint64
	// seconds and bytes estimate the cost of bake.
	seconds, bytes float64
	// preview is quick enough for a drag. It is nil if bake is.
	bake, preview bakeFunc[T]
	// previewMargin is how many metres round an edit a preview shows, or +Inf if it shows everywhere.
	previewMargin float64
	// decode reads what Encode wrote, from untrusted bytes. It leaves any fault in the reader.
	decode func(r *serialization.Reader) T
	// adapt gives an earlier result, which may be nil, the settings that bake does not read. It is nil if there are none.
	adapt func(T) T
}

// bakeState is a planet-wide stage's part of a World.
type bakeState[T bakeResult] struct {
	plan *bakePlan[T] // nil if the planet lacks the stage

	// exact is the last full bake, and shows until the next lands. preview is a quick bake of a later revision, and
	// shows in previewRegions.
	exact, preview baked[T]
	previewRegions []terrain.Ball
	// edited holds the regions in which the stage's inputs have changed since the exact bake.
	edited []terrain.Ball

	// recent makes an undo instant. All revisions of a planet share it.
	recent *lru.Cache[uint64, T]
}

// baked is a result with its stage's hashes. They are 0 while there is no result.
type baked[T bakeResult] struct {
	result              T
	previewKey, bakeKey uint64
}

// configure follows a change of settings. Results are dropped with the stage, and when the shape changes. budget is the
// bytes of recent results to keep.
func (b *bakeState[T]) configure(plan *bakePlan[T], w, before *World, budget int) {
	if before == nil {
		b.recent = lru.New[uint64, T](budget)
	}
	if before == nil || w.Shape() != before.Shape() || plan == nil {
		*b = bakeState[T]{recent: b.recent}
	}
	b.plan = plan
	b.exact, b.preview = b.adapted(b.exact), b.adapted(b.preview)
}

func (b *bakeState[T]) adapted(r baked[T]) baked[T] {
	if b.plan != nil && b.plan.adapt != nil {
		r.result = b.plan.adapt(r.result)
	}
	return r
}

// shown returns the result that shows over most of the planet, or nil.
func (b *bakeState[T]) shown() T {
	if slices.Contains(b.previewRegions, brush.Everywhere) {
		return b.preview.result
	}
	return b.exact.result
}

// editedEverywhere reports whether there is no exact bake, or the settings have changed its inputs since.
func (b *bakeState[T]) editedEverywhere() bool {
	return b.exact.bakeKey == 0 || slices.ContainsFunc(b.edited, func(r terrain.Ball) bool { return r.Radius >= brush.Everywhere.Radius })
}

// bakeModel is what differs between the planet-wide stages.
type bakeModel[T bakeResult] interface {
	stage
	state(w *World) *bakeState[T]
	// tag names its section in the cache file.
	tag() cachefile.Tag
	// inputKeys hashes the settings and brushes of the earlier stages: all on which the bake depends, and those
	// settings and brushes, its own among them, whose change is worth a preview. It is called only if there is a plan.
	inputKeys(w *World) (all, previewed uint64)
}

// planetBake is embedded by the planet-wide stage S, whose result is a T. It gives S all of planetWideStage but key and check.
type planetBake[T bakeResult, S bakeModel[T]] struct{}

func (planetBake[T, S]) model() (s S) { return s }

func (planetBake[T, S]) apron(*World) float64 { return math.Inf(1) }

// wanted returns the hashes of the bake that the settings and brushes call for. They do not depend on what shows.
func (p planetBake[T, S]) wanted(w *World) (keys baked[T]) {
	if plan := p.model().state(w).plan; plan != nil {
		keys.bakeKey, keys.previewKey = p.model().inputKeys(w)
		keys.bakeKey = exact.Hash(keys.bakeKey, plan.hash)
	}
	return keys
}

func (p planetBake[T, S]) bakeHash(w *World) uint64 { return p.wanted(w).bakeKey }

func (p planetBake[T, S]) hashShown(w *World, h *hasher) {
	b := p.model().state(w)
	h.Uint(b.exact.bakeKey, b.preview.bakeKey)
	for _, region := range b.previewRegions {
		h.Float(region.Center.X, region.Center.Y, region.Center.Z, region.Radius)
	}
}

// invalidate notes where the inputs have changed. If the change leads back to a result that is at hand, it takes that.
func (p planetBake[T, S]) invalidate(w *World, regions []terrain.Ball) {
	b, wanted := p.model().state(w), p.wanted(w)
	if b.plan == nil {
		return
	}
	if wanted.bakeKey == b.exact.bakeKey {
		shown := b.previewRegions
		b.preview, b.previewRegions, b.edited = baked[T]{}, nil, nil
		w.showBake(p.model(), shown)
	} else if result, ok := b.recent.Get(wanted.bakeKey); ok {
		wanted.result = result
		p.setExact(w, wanted)
	} else {
		b.edited = merged(b.edited, regions)
	}
}

// merged adds regions to a list, joining those that touch so that a long drag keeps it short.
func merged(list, regions []terrain.Ball) []terrain.Ball {
	list = slices.Clone(list)
	for _, region := range regions {
		if at := slices.IndexFunc(list, region.Touches); at >= 0 {
			list[at] = list[at].Union(region)
		} else {
			list = append(list, region)
		}
	}
	return list
}

func (p planetBake[T, S]) setExact(w *World, result baked[T]) {
	b := p.model().state(w)
	b.exact, b.preview, b.previewRegions, b.edited = b.adapted(result), baked[T]{}, nil, nil
	w.showBake(p.model(), everywhere)
}

func (p planetBake[T, S]) setPreview(w *World, result baked[T]) {
	b, regions := p.model().state(w), everywhere
	if !b.editedEverywhere() && !math.IsInf(b.plan.previewMargin, 1) {
		regions = merged(b.previewRegions, widened(b.edited, b.plan.previewMargin))
	}
	b.preview, b.previewRegions = b.adapted(result), regions
	w.showBake(p.model(), regions)
}

func (p planetBake[T, S]) pendingBakes(w *World) int {
	if p.bakeHash(w) != p.model().state(w).exact.bakeKey {
		return 1
	}
	return 0
}

func (p planetBake[T, S]) bakeCost(w *World) (seconds, bytes float64) {
	if plan := p.model().state(w).plan; p.pendingBakes(w) > 0 {
		return plan.seconds, plan.bytes
	}
	return 0, 0
}

func (p planetBake[T, S]) nextBake(w *World) Job {
	return &planetJob[T, S]{world: w, bake: p.model().state(w).plan.bake, baked: p.wanted(w)}
}

// nextPreview needs none of a grid that is itself quick to bake, but during a drag, when it is its own.
func (p planetBake[T, S]) nextPreview(w *World, mode BakeMode) Job {
	b, wanted := p.model().state(w), p.wanted(w)
	if wanted.bakeKey == b.exact.bakeKey || wanted.previewKey == b.exact.previewKey && b.preview.bakeKey == 0 || wanted.previewKey == b.preview.previewKey {
		return nil
	}
	j := &planetJob[T, S]{world: w, bake: b.plan.preview, preview: true, baked: wanted}
	if j.bake == nil {
		if j.bake = b.plan.bake; mode != PreviewsOnly {
			return nil
		}
	}
	return j
}

func (p planetBake[T, S]) encode(w *World, file *cachefile.Encoder) {
	if b := p.model().state(w); b.plan != nil {
		file.Section(p.model().tag(), b.exact.result.Encode)
	}
}

func (p planetBake[T, S]) decode(w *World, planet *cachefile.Planet) {
	if b := p.model().state(w); b.plan != nil {
		planet.Section(p.model().tag(), func(r *serialization.Reader) { b.exact.result = b.plan.decode(r) })
	}
}

func (p planetBake[T, S]) markBaked(w *World) {
	b, wanted := p.model().state(w), p.wanted(w)
	b.exact.previewKey, b.exact.bakeKey = wanted.previewKey, wanted.bakeKey
}
