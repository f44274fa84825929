package brush

import (
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/procedural"
	"example.com/planetview/terrain"
)

// takesCell reports whether a generation brush takes the cell with a site.
func (p *Primitive) takesCell(site terrain.Vec, shape *terrain.Shape, s *Scratch) bool {
	if !p.bounds.Touches(terrain.Ball{Center: site}) {
		return false
	}
	s.site.Reset(1, 0)
	s.site.SetPoint(0, site)
	s.site.Blocks = append(s.site.Blocks[:0], terrain.Ball{Center: site})
	w := 0.0
	p.eachBlock(&s.site, shape, s, func(b *block) { w = p.biome.weight(&b.Coverage, 0) })
	return w > 0 && w >= p.biome.amount
}

// CellsTaken lists the cells that the brush would take as a generation brush, whatever later brushes do.
func CellsTaken(b *brushes.Brush, g *procedural.Generator) []int {
	p := Primitive{footprint: newFootprint(b, g.Shape()), biome: biomePaint{masked: b.TextureMasksBiome, amount: b.CellThreshold}}
	p.extras = &extras{where: newWhere(b.Where, g.Planet(), g.Shape())}
	scratch := new(Scratch)
	sites, _, _ := g.Cells()
	cells := slices.DeleteFunc(g.CellsIn(p.bounds), func(cell int) bool { return !p.takesCell(sites[cell], g.Shape(), scratch) })
	slices.Sort(cells)
	return cells
}

// ComposeCells recomputes the biome of each cell whose site lies in one of some balls. It returns the generator
// with those cells, and balls round the ground that their change moves.
func (s *Set) ComposeCells(g *procedural.Generator, within []terrain.Ball) (*procedural.Generator, []terrain.Ball) {
	sites, natural, before := g.Cells()
	composed, seen := slices.Clone(before), make([]bool, len(sites))
	var moved []terrain.Ball
	var near []*Primitive
	scratch := new(Scratch)
	for _, ball := range within {
		for _, cell := range g.CellsIn(ball) {
			if seen[cell] {
				continue
			}
			seen[cell], composed[cell] = true, natural[cell]
			if s.generationBrushes > 0 {
				near = s.Near(near, terrain.Ball{Center: sites[cell]})
			}
			for _, p := range near {
				if p.biome.action == biomeGenerate && p.takesCell(sites[cell], g.Shape(), scratch) {
					composed[cell] = p.biome.index
				}
			}
			if composed[cell] != before[cell] {
				moved = append(moved, g.CellReach(cell))
			}
		}
	}
	if moved == nil {
		return g, nil
	}
	return g.WithCells(composed), moved
}
