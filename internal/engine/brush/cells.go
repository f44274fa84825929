package brush

import (
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/procedural"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/terrain"
)

// takesCell reports whether a generation brush takes the cell with a site.
func (p *Primitive) takesCell(site terrain.Vec, shape *terrain.Shape, s *Scratch) bool {
	s.block.setShape(shape)
	ball := terrain.Ball{Center: site}
	s.site = [3]float64{site.X, site.Y, site.Z}
	alone := shapes.Points{X: s.site[:1], Y: s.site[1:2], Z: s.site[2:]}
	if !p.bounds.Touches(ball) || !p.cover(alone, ball, 0, s) {
		return false
	}
	w := p.biome.weight(&s.block.Coverage, 0)
	return w > 0 && w >= p.biome.amount
}

// CellsTaken lists the cells that the brush would take as a generation brush, whatever later brushes do.
func CellsTaken(b *brushes.Brush, g *procedural.Generator) []int {
	p := Primitive{footprint: newFootprint(b, g.Shape()), biome: biomePaint{masked: b.TextureMasksBiome, amount: b.CellThreshold}}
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
