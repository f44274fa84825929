package pipeline

import (
	"slices"
	"sync"

	"example.com/planetview/internal/base/lru"
	"example.com/planetview/internal/engine/brush"
	"example.com/planetview/internal/engine/condition"
	"example.com/planetview/internal/engine/material"
	"example.com/planetview/internal/engine/procedural"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// Bytes that each of a planet's caches may hold.
const (
	brushResultBudget = 64 << 20
	checkpointBudget  = 64 << 20
	shoreBudget       = 16 << 20
)

// World is everything that the stages read: one revision of a compiled planet. The methods that edit it are for a
// revision that Next has made and that is not yet published. After that it is immutable and safe for concurrent use.
type World struct {
	Generator *procedural.Generator
	Brushes   *brush.Set
	// BrushCount is how many brushes the set was compiled from, those that do nothing included.
	BrushCount int
	// Dirty is where this revision differs from the one before.
	Dirty Dirty

	settings  *terrain.Planet
	tectonics tectonicsState
	climate   climateState
	drainage  drainageState
	stages    []stage
	// Each stage has a hash of its settings, and one of those and of the bake that shows.
	settingsHashes, stageHashes []uint64
	// firstEdited is the earliest primitive that this revision removed or added, or nil.
	firstEdited *brush.Primitive

	// All revisions of a planet share these. They are keyed by hashes of their inputs, and dropping them
	// changes no result.
	brushResults *lru.Cache[uint64, *brush.Baked]
	checkpoints  *lru.Cache[uint64, *checkpoint]
	shores       *lru.Cache[uint64, *condition.Shore]

	albedos *material.Albedos

	// palette returns the looks of the materials.
	palette func() []material.Look
	// hiddenSlopes outlives any change of settings that leaves the layers alone.
	hiddenSlopes *procedural.HiddenSlopes
	// rootBalls returns the ChunkBall of each root.
	rootBalls func() []terrain.Ball
	// foliageApron is how far from an instance the conditions of any foliage rule read the ground, in metres.
	foliageApron float64
}

// Dirty is a part of a world whose posts may have changed.
type Dirty struct {
	Everything bool
	Regions    []terrain.Ball // on the smooth surface
}

func (d *Dirty) touches(b terrain.Ball) bool {
	return d.Everything || slices.ContainsFunc(d.Regions, b.Touches)
}

// New returns a world with no brushes, for settings that pass Check.
func New(settings *terrain.Planet) World {
	g := procedural.New(settings, nil)
	return newWorld(settings, g, stagesFor(g))
}

func newWorld(settings *terrain.Planet, g *procedural.Generator, stages []stage) World {
	w := World{
		Generator: g, Brushes: brush.NewSet(g.Shape()), Dirty: Dirty{Everything: true}, settings: settings, stages: stages,
		brushResults: lru.New[uint64, *brush.Baked](brushResultBudget),
		checkpoints:  lru.New[uint64, *checkpoint](checkpointBudget),
		shores:       lru.New[uint64, *condition.Shore](shoreBudget),
		albedos:      material.NewAlbedos(),
	}
	w.configure(nil)
	return w
}

// Check says why settings that pass their own Check cannot be evaluated, if they cannot.
func Check(settings *terrain.Planet) error {
	for s := range stagesOf[planetWideStage](stages) {
		if err := s.check(settings); err != nil {
			return err
		}
	}
	return nil
}

func (w *World) configure(before *World) {
	shape := w.Shape()
	w.rootBalls = sync.OnceValue(func() (balls []terrain.Ball) {
		for _, root := range shape.Roots() {
			balls = append(balls, shape.ChunkBall(root))
		}
		return balls
	})
	w.foliageApron = foliageApron(w.settings, shape)
	for s := range stagesOf[configuredStage](w.stages) {
		s.configure(w, before)
	}
	w.rehash()
}

func foliageApron(settings *terrain.Planet, shape *terrain.Shape) (metres float64) {
	for i := range settings.Biomes {
		for _, rule := range settings.Biomes[i].Foliage {
			if list := condition.Compile(rule.Conditions(), settings, shape, condition.HardEdges); list != nil {
				metres = max(metres, list.Apron(), list.ShoreApron())
			}
		}
	}
	return metres
}

var everywhere = []terrain.Ball{brush.Everywhere}

// Settings returns the planet's settings, for reading only.
func (w *World) Settings() *terrain.Planet { return w.settings }

// Shape returns the planet's geometry.
func (w *World) Shape() *terrain.Shape { return w.Generator.Shape() }

// seaLevel returns −Inf for a planet without a sea.
func (w *World) seaLevel() float64 { return shapes.SeaLevel(w.settings) }

// Approximate reports whether a bake is pending or an image is still loading.
func (w *World) Approximate() bool { return w.PendingBakes() > 0 || w.Generator.Approximate() }

// Next returns a copy to edit, with nothing dirty.
func (w *World) Next() World {
	next := *w
	next.Dirty, next.firstEdited = Dirty{}, nil
	return next
}

// SetSettings changes the settings, which must pass Check. Unless keepBrushes is set, which needs the same shape, it
// also removes every brush. Brushes that are kept must be compiled again if the seed or the list of biomes
// has changed.
func (w *World) SetSettings(settings *terrain.Planet, keepBrushes bool) {
	before := *w
	w.settings, w.Generator = settings, procedural.New(settings, w.Generator)
	w.stages = stagesFor(w.Generator)
	if !keepBrushes {
		w.Brushes, w.BrushCount = brush.NewSet(w.Shape()), 0
	}
	w.Generator, _ = w.Brushes.ComposeCells(w.Generator, everywhere)
	w.configure(&before)
	if !keepBrushes || w.postsHash() != before.postsHash() {
		w.Dirty = Dirty{Everything: true}
	}
	for s := range stagesOf[bakedStage](w.stages) {
		if s.bakeHash(w) != s.bakeHash(&before) {
			s.invalidate(w, everywhere)
		}
	}
	if w.seaLevel() != before.seaLevel() {
		w.setBrushes(w.Brushes.InvalidateEarthworks())
	}
}

// EditBrushes takes out some primitives and puts in others.
func (w *World) EditBrushes(removed, added []*brush.Primitive) {
	w.setBrushes(w.Brushes.Edit(removed, added))
}

// setBrushes takes an edited set, with all that follows from the edit.
func (w *World) setBrushes(set *brush.Set, change brush.Change) {
	w.Brushes = set
	if w.firstEdited == nil && !w.Dirty.Everything {
		w.firstEdited = change.First
	}
	if w.hasClimateBiomes() && (change.Cells != nil || change.Climate != nil) {
		w.rehash()
	}
	w.invalidate(surfaceBrushes, change.Surface)
	w.invalidate(climateBrushes{}, change.Climate)
	w.invalidate(geographyBrushes, change.Geography)
	w.invalidate(landBrushes{}, change.Land)
	if change.Cells == nil {
		return
	}
	if w.hasClimateBiomes() {
		w.invalidateClimateBiomes(change.Cells)
	} else if g, moved := set.ComposeCells(w.Generator, change.Cells); moved != nil {
		w.Generator = g
		w.rehash()
		w.invalidate(biomeMap{}, moved)
	}
}

// invalidate records that a stage's outputs have changed in some regions. Each later stage that reads them widens the
// regions by its apron, and invalidates what it has baked there.
func (w *World) invalidate(changed stage, regions []terrain.Ball) {
	w.propagate(changed, regions, true)
}

// showBake is invalidate for a planet-wide stage that shows another bake. That is no news to the later ones, which have
// known of the edit since it was made.
func (w *World) showBake(changed stage, regions []terrain.Ball) {
	w.rehash()
	w.propagate(changed, regions, false)
}

func (w *World) propagate(changed stage, regions []terrain.Ball, edited bool) {
	if len(regions) == 0 {
		return
	}
	everything := slices.Contains(regions, brush.Everywhere)
	_, dirty := changed.channels()
	if _, ok := changed.(brushStage); ok { // later brushes of the same stage read it too
		regions = w.throughConditions(regions)
	}
	for _, later := range w.stages[w.indexOf(changed)+1:] {
		inputs, outputs := channelsWith(w.Brushes.ConditionInputs(), later)
		if inputs&dirty == 0 {
			continue
		}
		dirty |= outputs
		// A planet-wide stage keeps its last bake for now, and reports the change when the next one lands.
		_, wide := later.(planetWideStage)
		if _, ok := later.(brushStage); ok {
			regions = w.throughConditions(regions)
		} else if apron := later.apron(w); apron > 0 && !wide {
			regions = widened(regions, apron)
		}
		if baked, ok := later.(bakedStage); ok && (edited || !wide) {
			baked.invalidate(w, regions)
		}
	}
	if everything {
		w.Dirty, w.firstEdited = Dirty{Everything: true}, nil
	}
	if !w.Dirty.Everything {
		if w.foliageApron > 0 {
			regions = widened(regions, w.foliageApron)
		}
		w.Dirty.Regions = append(w.Dirty.Regions, regions...)
	}
}

// throughConditions widens each region by as far as the conditions of the brushes round it carry a change.
func (w *World) throughConditions(regions []terrain.Ball) []terrain.Ball {
	if w.Brushes.ConditionInputs() == (brush.Inputs{}) {
		return regions
	}
	regions = slices.Clone(regions)
	for i := range regions {
		regions[i].Radius += w.Brushes.ConditionReach(regions[i])
	}
	return regions
}

func widened(regions []terrain.Ball, metres float64) []terrain.Ball {
	regions = slices.Clone(regions)
	for i := range regions {
		regions[i].Radius += metres
	}
	return regions
}
