package pipeline

import (
	"context"
	"hash/maphash"
	"math"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/base/lru"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/engine/drainage"
	"example.com/planetview/internal/format/cachefile"
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
)

// Bytes that each of a planet's drainage caches may hold.
const (
	networkBudget = 288 << 20 // about eight networks at a resolution of 512, or two of the largest
	tileBudget    = 96 << 20
)

// drainageStage replaces the base's heights with valleys, and adds rivers and lakes. Without [planet.drainage]
// it does nothing.
type drainageStage struct{}

var _ planetWideStage = drainageStage{}

// drainageState is the stage's part of a World.
type drainageState struct {
	config *drainage.Config // nil without drainage

	// exact is the last full bake, and shows until the next lands. preview is a quick bake of a later revision. It
	// shows in previewRegions, or everywhere if there is no exact one.
	exact, preview bakedNetwork
	previewRegions []terrain.Ball
	// edited holds the regions in which the base has changed since the exact bake.
	edited []terrain.Ball

	// All revisions of a planet share these. networks makes an undo instant.
	networks *lru.Cache[uint64, *drainage.Network]
	tiles    *drainage.TileCache
}

// bakedNetwork is a network with the hashes of the base that it drains and of all that it was baked from.
type bakedNetwork struct {
	*drainage.Network
	baseHash, bakeHash uint64
}

func newDrainageState() drainageState {
	return drainageState{networks: lru.New[uint64, *drainage.Network](networkBudget), tiles: drainage.NewTileCache(tileBudget)}
}

// Drainage returns the network that shows over most of the planet, or nil, and the cache of its tiles.
func (w *World) Drainage() (*drainage.Network, *drainage.TileCache) {
	d := &w.drainage
	if d.preview.Network != nil && (d.exact.Network == nil || slices.Contains(d.previewRegions, brush.Everywhere)) {
		return d.preview.Network, d.tiles
	}
	return d.exact.Network, d.tiles
}

// DrainageCellWidth returns that of the settings' coarse grid, or 0 without drainage.
func (w *World) DrainageCellWidth() float64 {
	if w.drainage.config == nil {
		return 0
	}
	return w.drainage.config.CellWidth()
}

// DrainagePending reports whether the drainage awaits its full bake.
func (w *World) DrainagePending() bool { return drainageStage{}.pendingBakes(w) > 0 }

// DrainageAt is Drainage for one point, where a preview may show.
func (w *World) DrainageAt(point terrain.Vec) (*drainage.Network, *drainage.TileCache) {
	if d := &w.drainage; slices.ContainsFunc(d.previewRegions, terrain.Ball{Center: point}.Touches) {
		return d.preview.Network, d.tiles
	}
	return w.Drainage()
}

func (drainageStage) channels() (inputs, outputs batch.Channels) {
	return batch.Height | batch.Erosion | batch.ErosionCover, batch.Height | batch.Water | batch.Discharge | batch.Widened
}

func (drainageStage) apron(*World) float64 { return math.Inf(1) }

func (drainageStage) hash(w *World, h *hasher) {
	d := &w.drainage
	h.settings("drainage")
	maphash.WriteComparable(&h.Hash, [2]uint64{d.exact.bakeHash, d.preview.bakeHash})
	for _, region := range d.previewRegions {
		maphash.WriteComparable(&h.Hash, region)
	}
}

func (drainageStage) run(e *Evaluator) {
	d := &e.world.drainage
	if d.config == nil {
		return
	}
	if e.estimate != 0 {
		if network, _ := e.world.Drainage(); network != nil {
			network.ApplyEstimate(&e.Batch.Batch, e.estimate)
		}
		return
	}
	if e.drainage == nil {
		e.drainage = new(drainage.Scratch)
	}
	if d.exact.Network != nil {
		d.exact.Apply(&e.Batch.Batch, d.config.Erosion, drainage.Region{Balls: d.previewRegions}, d.tiles, e.drainage)
	}
	if d.preview.Network != nil {
		d.preview.Apply(&e.Batch.Batch, d.config.Erosion, drainage.Region{Balls: d.previewRegions, Inside: true}, d.tiles, e.drainage)
	}
}

func (drainageStage) check(settings *terrain.Planet) error {
	if settings.Drainage == nil {
		return nil
	}
	return drainage.NewConfig(settings, terrain.NewShape(settings)).Check()
}

// configure follows a change of settings. A network that was baked for another shape is dropped. The others take on
// the settings that only refinement reads, at once.
func (drainageStage) configure(w, before *World) {
	d, settings := &w.drainage, w.Settings()
	if before == nil || w.Shape() != before.Shape() || settings.Drainage == nil {
		*d = drainageState{networks: d.networks, tiles: d.tiles}
	}
	if settings.Drainage == nil {
		return
	}
	d.config = drainage.NewConfig(settings, w.Shape())
	d.exact.Network, d.preview.Network = d.exact.WithRivers(d.config), d.preview.WithRivers(d.config)
}

func (s drainageStage) baseHash(w *World) uint64 {
	inputs, _ := s.channels()
	return exact.Hash(w.inputHash(s, inputs), w.Brushes.GeographyHash())
}

func (s drainageStage) bakeHash(w *World) uint64 {
	if w.drainage.config == nil {
		return 0
	}
	return exact.Hash(s.baseHash(w), w.drainage.config.BakeHash())
}

// invalidate notes where the base has changed. If the change leads back to a network that is at hand, it takes that.
func (s drainageStage) invalidate(w *World, regions []terrain.Ball) {
	d := &w.drainage
	if d.config == nil {
		return
	}
	wanted := s.bakeHash(w)
	if wanted == d.exact.bakeHash {
		shown := d.previewRegions
		d.preview, d.previewRegions, d.edited = bakedNetwork{}, nil, nil
		w.rehash()
		w.invalidate(s, shown)
	} else if network, ok := d.networks.Get(wanted); ok {
		s.setExact(w, bakedNetwork{network, s.baseHash(w), wanted})
	} else {
		d.edited = merged(d.edited, regions)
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

func (s drainageStage) setExact(w *World, baked bakedNetwork) {
	d := &w.drainage
	baked.Network = baked.WithRivers(d.config)
	d.exact, d.preview, d.previewRegions, d.edited = baked, bakedNetwork{}, nil, nil
	w.rehash()
	w.invalidate(s, everywhere)
}

func (s drainageStage) pendingBakes(w *World) int {
	if s.bakeHash(w) != w.drainage.exact.bakeHash {
		return 1
	}
	return 0
}

func (s drainageStage) bakeCost(w *World) (seconds, bytes float64) {
	if s.pendingBakes(w) == 0 {
		return 0, 0
	}
	return w.drainage.config.BakeCost()
}

// nextBake previews a change of the base. A grid that is itself quick to bake needs a preview only during a drag, and
// is then its own.
func (s drainageStage) nextBake(w *World, mode BakeMode) Job {
	d := &w.drainage
	base := w.Next()
	base.Generator = w.Generator.LowPassed()
	j := &drainageJob{world: &base, config: d.config, result: bakedNetwork{nil, s.baseHash(w), s.bakeHash(w)}}
	if mode != NoPreviews && j.result.baseHash != d.exact.baseHash && j.result.bakeHash != d.preview.bakeHash {
		if config := drainage.NewPreviewConfig(w.Settings(), w.Shape()); config != nil {
			j.config, j.preview = config, true
		} else {
			j.preview = mode == PreviewsOnly
		}
	}
	if mode == PreviewsOnly && !j.preview {
		return nil
	}
	return j
}

// drainageJob bakes the whole planet.
type drainageJob struct {
	world   *World
	config  *drainage.Config
	preview bool
	result  bakedNetwork
}

func (j *drainageJob) Run(ctx context.Context, progress func(float64)) (err error) {
	if j.result.Network, err = drainage.Bake(ctx, j.config, j.readBase, progress); err == nil && !j.preview {
		j.world.drainage.networks.Put(j.result.bakeHash, j.result.Network, j.result.Bytes())
	}
	return err
}

func (j *drainageJob) readBase(points []terrain.Vec, finest float64, heights, erosion []float64) {
	inputs, _ := drainageStage{}.channels()
	e := j.world.evaluateAt(points, finest, inputs, j.world.indexOf(drainageStage{}), (*brush.Primitive).BeforeSurface)
	defer e.release()
	copy(heights, e.Height)
	for i := range erosion {
		erosion[i] = e.ErosionAt(i, j.config.Erosion)
	}
}

// Obsolete lets a preview bake on through later edits, or nothing would show during a drag.
func (j *drainageJob) Obsolete(now *World) bool {
	s := drainageStage{}
	if j.preview {
		return now.Shape() != j.world.Shape() || s.pendingBakes(now) == 0
	}
	return s.bakeHash(now) != j.result.bakeHash || s.pendingBakes(now) == 0
}

func (j *drainageJob) Commit(next *World) bool {
	s, d := drainageStage{}, &next.drainage
	if j.Obsolete(next) {
		return false
	}
	if !j.preview {
		s.setExact(next, j.result)
		return true
	}
	regions := everywhere
	if d.exact.Network != nil && !slices.ContainsFunc(d.edited, func(b terrain.Ball) bool { return b.Radius >= brush.Everywhere.Radius }) {
		regions = merged(d.previewRegions, widened(d.edited, j.config.CellWidth()))
	}
	d.preview, d.previewRegions = j.result, regions
	d.preview.Network = d.preview.WithRivers(d.config)
	next.rehash()
	next.invalidate(s, regions)
	return true
}

const tagDrainage cachefile.Tag = "DRAN"

func (drainageStage) encode(w *World, file *cachefile.Encoder) {
	if w.drainage.config != nil {
		file.Section(tagDrainage, w.drainage.exact.Encode)
	}
}

func (drainageStage) decode(w *World, planet *cachefile.Planet) {
	if d := &w.drainage; d.config != nil {
		planet.Section(tagDrainage, func(r *serialization.Reader) { d.exact.Network = drainage.Decode(r, d.config) })
	}
}

// markBaked says that the network read from a cache is that of the world read with it.
func (s drainageStage) markBaked(w *World) {
	if d := &w.drainage; d.config != nil {
		d.exact.baseHash, d.exact.bakeHash = s.baseHash(w), s.bakeHash(w)
		w.rehash()
	}
}
