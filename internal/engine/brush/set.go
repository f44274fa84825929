package brush

import (
	"maps"
	"slices"

	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/index"
	"example.com/planetview/terrain"
)

// Set is the primitives of one planet in a spatial index. It is immutable: an edit gives a new set that shares what
// did not change, at a cost that follows the edit and not the set's size.
type Set struct {
	shape              *terrain.Shape
	tree               index.Tree[*Primitive]
	length             int
	dragging           bool
	generationBrushes  int
	generationHash     uint64 // a sum, like geographyHash
	geographyBrushes   int
	geographyHash      uint64 // a sum, so that an edit can take its part out again
	climateHash        uint64 // a sum too
	landHash           uint64 // and another
	landBrushes        int
	climateBrushes     int
	drawnRivers        int
	layeredLandBrushes int
	cutsAndFills       int
	roundCutouts       int
	clearingBrushes    int
	materials          map[uint16]int // how many primitives paint each entry of the palette
	baking             []*Primitive   // those that read the ground, in order
	conditioned        []*Primitive   // those with GroundConditions, in order
	conditions         conditionSummary
	geographyPaintHash uint64 // a sum over all the geography brushes, with their paint
}

// Change tells where an edit has an effect: the old and the new bounds of what changed.
type Change struct {
	// Land holds those of land and sea brushes. The others are by stage, and include the bakes that became pending.
	Land, Geography, Surface []terrain.Ball
	// Cells holds those of generation brushes again.
	Cells []terrain.Ball
	// Climate holds those of brushes that change the climate again.
	Climate []terrain.Ball
	// First is the earliest primitive that was removed or added: all before it is as it was.
	First *Primitive
}

// NewSet returns an empty set.
func NewSet(shape *terrain.Shape) *Set { return &Set{shape: shape, tree: index.New[*Primitive](shape)} }

// Len returns the number of primitives.
func (s *Set) Len() int { return s.length }

// HasGeography reports whether any primitive is a geography brush.
func (s *Set) HasGeography() bool { return s.geographyBrushes > 0 }

// GeographyHash covers the primitives that change the height before the surface brushes, and their order.
func (s *Set) GeographyHash() uint64 {
	if s.ShapingInputs(true)&batch.BiomeWeights != 0 {
		return s.geographyHash + s.geographyPaintHash
	}
	return s.geographyHash
}

// HasLand reports whether any primitive is a land or sea brush.
func (s *Set) HasLand() bool { return s.landBrushes > 0 }

// LandHash covers the land and sea brushes, and their order.
func (s *Set) LandHash() uint64 { return s.landHash }

// HasClimate reports whether any primitive ChangesClimate.
func (s *Set) HasClimate() bool { return s.climateBrushes > 0 }

// ClimateHash covers the primitives that change the climate, and their order.
func (s *Set) ClimateHash() uint64 { return s.climateHash }

// HasLandLayers reports whether any land or sea brush has layers.
func (s *Set) HasLandLayers() bool { return s.layeredLandBrushes > 0 }

// Near lists the primitives that may have influence in a ball, in the order in which they apply. It reuses dst.
func (s *Set) Near(dst []*Primitive, b terrain.Ball) []*Primitive {
	dst = s.tree.AppendTouching(dst[:0], b)
	sortPrimitives(dst)
	return slices.Compact(dst)
}

// Everywhere touches every ball.
var Everywhere = terrain.Ball{Radius: 1e12}

// setEditor makes one new set.
type setEditor struct {
	Set
	tx            *index.Transaction
	change        Change
	heightChanges []heightChange
	parts         []terrain.Ball // scratch for tight bounds
}

func (s *Set) editor() *setEditor {
	e := &setEditor{Set: *s, tx: new(index.Transaction)}
	e.baking, e.conditioned = slices.Clone(s.baking), slices.Clone(s.conditioned)
	e.materials = maps.Clone(s.materials)
	return e
}

func (e *setEditor) finish() (*Set, Change) {
	e.summariseConditions()
	e.invalidateBakes()
	done := e.Set
	return &done, e.change
}

// Edit returns the set without some of its primitives and with others. One that bakes, and takes the place of an earlier
// version of itself shows that one's result until it is baked.
func (s *Set) Edit(removed, added []*Primitive) (*Set, Change) {
	e := s.editor()
	gone := make(map[uint64]*Primitive, len(removed))
	for _, p := range removed {
		p = e.remove(p)
		gone[p.order.serial] = p
	}
	for _, p := range added {
		old := gone[p.order.serial]
		if old != nil && p.bakesLike(old) {
			p = p.withResult(old.bake.result, true)
		}
		e.insert(p)
		if old != nil {
			part, only := p.grownFrom(old)
			if !only {
				part, only = e.draggedFrom(p, old)
			}
			if only {
				delete(gone, p.order.serial)
				e.reportEdit(p, part)
				continue
			}
		}
		e.reportEdit(p, e.parts)
	}
	for _, p := range removed {
		if held := gone[p.order.serial]; held != nil {
			if p.bake != nil { // its result may reach farther than it does
				p = held
			}
			e.reportEdit(p, p.appendTightBounds(e.parts[:0]))
		}
	}
	return e.finish()
}

// insert leaves the primitive's tight bounds in e.parts.
func (e *setEditor) insert(p *Primitive) {
	e.parts = p.appendTightBounds(e.parts[:0])
	for _, ball := range e.parts {
		e.tree.Insert(e.tx, ball, p)
	}
	e.count(p, 1)
	if p.bake != nil {
		at, _ := slices.BinarySearchFunc(e.baking, p, comparePrimitives)
		e.baking = slices.Insert(e.baking, at, p)
	}
}

// remove returns the primitive as the set held it, which for one that bakes is with its result.
func (e *setEditor) remove(p *Primitive) *Primitive {
	if at, found := slices.BinarySearchFunc(e.baking, p, comparePrimitives); found && p.bake != nil {
		p = e.baking[at]
		e.baking = slices.Delete(e.baking, at, at+1)
	}
	e.parts = p.appendTightBounds(e.parts[:0])
	for _, ball := range e.parts {
		e.tree.Remove(e.tx, ball, p)
	}
	e.count(p, -1)
	return p
}

func (s *Set) count(p *Primitive, n int) {
	s.length += n
	if p.geography {
		s.geographyBrushes += n
		s.geographyPaintHash += uint64(n) * exact.Hash(p.withPaint(p.hash), p.order.hash())
	}
	if p.GroundConditions() != nil {
		s.countConditioned(p, n)
	}
	if p.BeforeSurface() && p.changesHeight() {
		s.geographyHash += uint64(n) * exact.Hash(p.hash, p.order.hash())
	}
	if p.WritesLand() {
		s.landBrushes += n
		s.landHash += uint64(n) * exact.Hash(p.hash, p.order.hash())
	}
	if p.drawsRiver() {
		s.drawnRivers += n
	}
	if p.ChangesClimate() {
		s.climateBrushes += n
		s.climateHash += uint64(n) * exact.Hash(p.extras.climate.hash, p.order.hash())
	}
	if p.WritesLand() && p.extras.layers != nil {
		s.layeredLandBrushes += n
	}
	if p.CutsOrFills() {
		s.cutsAndFills += n
	}
	if p.isRoundCutout() {
		s.roundCutouts += n
	}
	if m := p.extras.material; m != nil {
		if s.materials == nil {
			s.materials = map[uint16]int{}
		}
		s.materials[m.index] += n
	}
	if p.clearsFoliage() {
		s.clearingBrushes += n
	}
	if p.biome.action == biomeGenerate {
		s.generationBrushes += n
		s.generationHash += uint64(n) * exact.Hash(p.Hash(), p.order.hash())
	}
}

// reportEdit is report for a primitive that was added, removed or changed, and not only baked. A filter's bake must not
// report its cells or its climate: they lie beneath it, so it would become pending again.
func (e *setEditor) reportEdit(p *Primitive, balls []terrain.Ball) {
	if p.biome.action == biomeGenerate {
		e.change.Cells = append(e.change.Cells, balls...)
	}
	if p.ChangesClimate() {
		e.change.Climate = append(e.change.Climate, balls...)
	}
	e.report(p, balls)
}

// report records that a primitive's result changed within some balls.
func (e *setEditor) report(p *Primitive, balls []terrain.Ball) {
	list := &e.change.Surface
	if p.WritesLand() {
		list = &e.change.Land
	} else if p.geography {
		list = &e.change.Geography
	}
	*list = append(*list, balls...)
	if e.change.First == nil || p.Before(e.change.First) {
		e.change.First = p
	}
	if p.changesHeight() || p.water.present || e.heightsFollowPaint() {
		e.heightChanges = append(e.heightChanges, heightChange{by: p, balls: (*list)[len(*list)-len(balls):]})
	}
}
