package brush

import (
	"cmp"
	"fmt"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/batch"
	"example.com/planetview/internal/engine/spline"
	"example.com/planetview/terrain"
)

// Primitive is a compiled brush: all that evaluation needs, and nothing of its name or its files. It is immutable.
type Primitive struct {
	order     order
	writes    batch.Channels // the effect's, kept here because every batch asks it of every primitive
	geography bool           // it applies before drainage
	levels    uint8          // how many of the finest levels show it; 0 is all
	hash      uint64         // of everything that its result depends on

	footprint
	effect  effect
	water   waterPaint
	biome   biomePaint
	color   colorPaint
	erosion erosionPaint
	bake    *filterBake // nil unless it is a filter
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
		effect: noEffect{}, biome: biome, color: compileColorPaint(b, planet),
	}
	if op, known := operations[b.Operation]; known && b.AffectHeight {
		p.effect = op.compile(b)
	}
	p.writes = p.effect.kind().writes
	if b.WaterLevel != nil {
		p.water = waterPaint{true, *b.WaterLevel}
	}
	if p.geography = b.Stage == brushes.Geography; p.geography && b.Erosion != nil {
		p.erosion = erosionPaint{true, *b.Erosion}
	}
	if p.filter() != nil {
		p.bake = newFilterBake(p, b.Filter, shape)
	}
	p.computeHash()
	return p, nil
}

// Hash covers all that the primitive's result depends on. It differs from one run of the program to the next.
func (p *Primitive) Hash() uint64 { return p.hash }

// Same reports whether two primitives, either of which may be nil, have the same result and the same
// place in the order.
func Same(a, b *Primitive) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.hash == b.hash && a.order == b.order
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

// changesHeight leaves aside the height that a generation brush changes by replacing cells.
func (p *Primitive) changesHeight() bool {
	return p.writes&(batch.Height|batch.Land) != 0 || p.erosion.present
}

// Scratch is the memory that applying primitives needs. The zero value is ready, and one goroutine may reuse it.
type Scratch struct {
	block  block
	spline spline.Scratch
	site   [3]float64 // of a biome cell
}

// ApplyLand does the work of a land or sea brush, on a batch that has its Land and no heights yet.
func (p *Primitive) ApplyLand(b *batch.Batch, shape *terrain.Shape, s *Scratch) {
	if p.WritesLand() {
		s.block.primitive = p
		p.eachBlock(b, shape, s, p.effect.apply)
	}
}

// Apply does all the rest, on a batch that has its heights, biome weights and colours.
func (p *Primitive) Apply(b *batch.Batch, shape *terrain.Shape, s *Scratch) {
	hasEffect := p.writes&^batch.Land != 0
	if !hasEffect && !p.biome.paints() && !p.water.present && p.color.painted == 0 && !p.erosion.present {
		return
	}
	s.block.primitive = p
	p.eachBlock(b, shape, s, func(b *block) {
		if hasEffect {
			p.effect.apply(b)
		}
		if p.water.present {
			p.water.apply(b)
		}
		if p.erosion.present {
			p.erosion.apply(b)
		}
		if p.biome.paints() {
			p.biome.apply(b)
		}
		if p.color.painted != 0 {
			p.color.apply(b)
		}
	})
}
