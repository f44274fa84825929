package ground

import (
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/engine/compiled"
	"example.com/planetview/internal/engine/primitive"
	"example.com/planetview/internal/engine/procedural"
	"example.com/planetview/terrain"
)

// Recompile gives the planet new settings and a whole new list of brushes, as one revision. The journal reports only
// what changed: a new material or name touches no posts. A new shape drops the edits made by Apply.
// After an error nothing has changed.
func (p *Planet) Recompile(settings *terrain.Planet, list []*brushes.Brush) error {
	if err := checkSettings(settings); err != nil {
		return err
	}
	return p.publish(func(next *Snapshot) error {
		before := *next
		next.settingsKey = groundKey(settings)
		g := procedural.New(settings, before.generator())
		// Primitives fit one shape only, and those read from a cache have no brushes to compare with.
		afresh := !g.Shape().Equal(before.Shape()) || before.brushCount != len(p.sources)
		moved := afresh || next.settingsKey != before.settingsKey
		if !moved {
			_, _, cells := before.generator().Cells()
			g = g.WithCells(cells)
		}
		next.setGenerator(g)
		if err := p.replaceList(next, list, afresh, !sameBiomes(settings, before.Settings())); err != nil {
			return err
		}
		if moved {
			g, _ = next.brushes().ComposeCells(next.generator(), everywhere)
			next.setGenerator(g)
			next.take(next.brushes().Outdate(everywhere))
			next.journal.changes, next.firstEdited = Changes{Everything: true}, nil
		}
		next.journal.changes.Foliage = foliageKey(settings) != foliageKey(before.Settings())
		return nil
	})
}

// sameBiomes reports whether brushes compile to the same primitives for both.
func sameBiomes(a, b *terrain.Planet) bool {
	return a.BiomeIndexInRed == b.BiomeIndexInRed &&
		slices.EqualFunc(a.Biomes, b.Biomes, func(x, y terrain.Biome) bool { return x.Name == y.Name })
}

// replaceList compiles only the brushes that are new, unless the world or its biomes changed under them all.
func (p *Planet) replaceList(next *Snapshot, list []*brushes.Brush, afresh, rebiomed bool) error {
	if afresh {
		kept := p.sources
		p.sources, compiled.Of(next).Brushes, next.brushCount = make(map[uint64]source, len(list)), primitive.NewSet(next.Shape()), 0
		if err := p.replaceBrushes(next, nil, list); err != nil {
			p.sources = kept
			return err
		}
		p.edits = nil
		return nil
	}
	var removed, added []*brushes.Brush
	for _, b := range list {
		if rebiomed || p.sources[b.Serial].brush != b {
			added = append(added, b)
		}
	}
	if unchanged := len(list) - len(added); unchanged < len(p.sources) {
		staying := make(map[*brushes.Brush]bool, unchanged)
		for _, b := range list {
			staying[b] = !rebiomed
		}
		for _, old := range p.sources {
			if !staying[old.brush] {
				removed = append(removed, old.brush)
			}
		}
	}
	return p.replaceBrushes(next, removed, added)
}
