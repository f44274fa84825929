package brush

import (
	"cmp"
	"fmt"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/exact"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/condition"
	"example.com/planetview/internal/engine/coverage"
	"example.com/planetview/internal/engine/earthwork"
	"example.com/planetview/internal/engine/layer"
	"example.com/planetview/internal/engine/spline"
	"example.com/planetview/terrain"
)

// Primitive is a compiled brush: all that evaluation needs, and nothing of its name or its files. It is immutable.
type Primitive struct {
	order     order
	writes    batch.Channels // the effect's, kept here because every batch asks it of every primitive
	geography bool           // it applies before drainage
	levels    uint8          // how many of the finest levels show it; 0 is all
	hash      uint64         // of everything that its result depends on, but for its paint and its climate

	footprint
	effect effect
	water  waterPaint
	biome  biomePaint
	color  colorPaint
	extras *extras // never nil
	bake   *bake   // nil unless it reads the ground
}

// extras is what few brushes have. Each is nil in one that does not.
type extras struct {
	erosion  *erosionPaint
	layers   *layers
	climate  *climatePaint
	where    *where
	grid     *sharedGrid
	material *materialPaint
	clears   bool // clear_foliage
	lowers   bool // lower_rivers
}

// noExtras is shared by the primitives that have none, since the time to open a cache follows a primitive's size.
var noExtras = new(extras)

// ownExtras returns the extras of a primitive that is being made, to write to.
func (p *Primitive) ownExtras() *extras {
	if p.extras == noExtras {
		p.extras = new(extras)
	}
	return p.extras
}

// Compile turns a brush that passes Check into a primitive. A disabled brush, or one whose image is missing, gives nil.
func Compile(b *brushes.Brush, planet *terrain.Planet, shape *terrain.Shape) (*Primitive, error) {
	if !b.Enabled || b.Texture != "" && b.Mask == nil {
		return nil, nil
	}
	if b.At == nil && len(b.Path) == 0 {
		return nil, fmt.Errorf("brush %q has neither a place nor a path", cmp.Or(b.Name, b.ID))
	}
	biome, err := compileBiomePaint(b, planet)
	if err != nil {
		return nil, err
	}
	p := &Primitive{
		order: orderOf(b), levels: uint8(b.LevelsFromMax), footprint: newFootprint(b, shape),
		effect: noEffect{}, biome: biome, color: compileColorPaint(b, planet), extras: noExtras,
	}
	if op, known := operations[b.Operation]; known && b.AffectHeight {
		p.effect = p.fitted(op.compile(b))
	}
	p.writes = p.effect.kind().writes
	if b.WaterLevel != nil && (!b.AffectHeight || !b.Operation.IsEarthwork()) {
		p.water = waterPaint{true, *b.WaterLevel}
	}
	if p.geography = b.Stage == brushes.Geography; p.geography && b.Erosion != nil {
		p.ownExtras().erosion = &erosionPaint{*b.Erosion}
	}
	if l := newLayers(b.Layers, planet.Seed, shape); l != nil {
		p.ownExtras().layers = l
	}
	if c := newWhere(b.Where, planet, shape); c != nil {
		p.ownExtras().where = c
	}
	if b.ClearFoliage {
		p.ownExtras().clears = true
	}
	if b.LowerRivers && b.AffectHeight && (b.Operation == brushes.Subtract || b.Operation == brushes.Flatten) {
		p.ownExtras().lowers = true
	}
	if err := p.compileMaterial(b, planet); err != nil {
		return nil, err
	}
	p.bake = newBake(p, b, shape)
	p.computeHash()
	p.setClimate(b)
	return p, nil
}

// Hash covers all that the primitive's result depends on.
func (p *Primitive) Hash() uint64 {
	if p.ChangesClimate() {
		return p.withPaint(exact.Hash(p.hash, p.extras.climate.hash))
	}
	return p.withPaint(p.hash)
}

// Same reports whether two primitives, either of which may be nil, have the same result and the same
// place in the order.
func Same(a, b *Primitive) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Hash() == b.Hash() && a.order == b.order
}

// ShowsAt reports whether the primitive applies so many levels above the finest.
func (p *Primitive) ShowsAt(levelsAboveFinest int) bool {
	return p.levels == 0 || levelsAboveFinest < int(p.levels)
}

// WritesLand reports whether it is a land or sea brush.
func (p *Primitive) WritesLand() bool { return p.writes == batch.Land }

// IsGeography reports whether Apply belongs before drainage.
func (p *Primitive) IsGeography() bool { return p.geography }

// BeforeSurface reports whether any of its work comes before the surface brushes.
func (p *Primitive) BeforeSurface() bool { return p.geography || p.WritesLand() }

// Biome returns the index of the biome that it paints or generates, if it has one.
func (p *Primitive) Biome() (index uint8, ok bool) { return p.biome.index, p.biome.action != biomeNone }

// Generates reports whether it is a generation brush.
func (p *Primitive) Generates() bool { return p.biome.action == biomeGenerate }

// OnlyGenerates reports whether it is a generation brush with no operation, which also acts before the surface brushes.
func (p *Primitive) OnlyGenerates() bool { return p.Generates() && p.writes == 0 }

// changesHeight leaves aside the height that a generation brush changes by replacing cells.
func (p *Primitive) changesHeight() bool {
	return p.writes&(batch.Height|batch.Land) != 0 || p.extras.erosion != nil || p.extras.layers != nil
}

// Scratch is the memory that applying primitives needs. The zero value is ready, and one goroutine may reuse it.
type Scratch struct {
	// LowPass, if not nil, has layers give local means, as layer.Layer.AddLowPassed does.
	LowPass *layer.LowPass
	// Factors holds, for each point of the batch, that of a primitive's GroundConditions. While it is nil they all hold.
	Factors []float64

	block     block
	work      earthwork.Block
	earthwork earthwork.Scratch
	spline    spline.Scratch
	edge      coverage.EdgeScratch
	layer     *layer.Scratch // made when first needed
	layerSum  [batch.BlockSize]float64
	before    [batch.BlockSize]float64 // the block's heights, for lowerRivers
	probe     condition.Probe
	site      batch.Batch // of a biome cell
	branches  []*branch   // those near the block
}

// ApplyLand does the work of a land or sea brush, on a batch that has its Land and no heights yet.
func (p *Primitive) ApplyLand(b *batch.Batch, shape *terrain.Shape, s *Scratch) {
	if p.WritesLand() {
		s.block.primitive = p
		p.eachBlock(b, shape, s, p.effect.apply)
	}
}

// ApplyLandLayers adds the layers of a land or sea brush, which belong to the base whatever stage it names.
func (p *Primitive) ApplyLandLayers(b *batch.Batch, shape *terrain.Shape, s *Scratch) {
	if p.WritesLand() && p.extras.layers != nil {
		p.eachBlock(b, shape, s, func(b *block) { p.extras.layers.apply(b, s) })
	}
}

// Parts is a set of the parts of Apply's work.
type Parts uint8

// The parts.
const (
	// Shaping is the heights, holes, water and erosion.
	Shaping Parts = 1 << iota
	// Paint is the biome weights, the colours and the clearing of foliage.
	Paint
	// Materials is the painted materials, which few queries read.
	Materials
)

// Apply does all the rest but ApplyClimate, or a part of it, on a batch that has its heights, biome weights and colours.
func (p *Primitive) Apply(b *batch.Batch, shape *terrain.Shape, parts Parts, s *Scratch) {
	hasEffect := p.writes&^batch.Land != 0
	if p.bake != nil && p.awaitsGround() {
		parts &^= Shaping
	} else if p.bake != nil && p.IsEarthwork() {
		p.buildEarthwork(b, parts, s)
		if hasEffect = false; p.extras.layers == nil && p.extras.erosion == nil {
			parts &^= Shaping
		}
	}
	hasLayers := p.extras.layers != nil && !p.WritesLand()
	shaping := parts&Shaping != 0 && p.Shapes()
	painting := parts&Paint != 0 && (p.biome.paints() || p.color.painted != 0 || p.extras.clears)
	covering := parts&Materials != 0 && p.extras.material != nil && p.effect.kind() != roadKind
	if !shaping && !painting && !covering {
		return
	}
	s.block.primitive = p
	p.eachBlock(b, shape, s, func(b *block) {
		if shaping && p.extras.lowers {
			copy(s.before[:], b.heights())
		}
		if shaping && hasEffect {
			p.effect.apply(b)
		}
		if shaping && hasLayers {
			p.extras.layers.apply(b, s)
		}
		if shaping && p.extras.lowers {
			lowerRivers(b, s.before[:])
		}
		if shaping && p.water.present {
			p.water.apply(b)
		}
		if shaping && p.extras.erosion != nil {
			p.extras.erosion.apply(b)
		}
		if painting && p.biome.paints() {
			p.biome.apply(b)
		}
		if painting && p.color.painted != 0 {
			p.color.apply(b)
		}
		if painting && p.extras.clears {
			clearFoliage(b)
		}
		if covering {
			p.extras.material.apply(b)
		}
	})
}
