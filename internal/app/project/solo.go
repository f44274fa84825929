package project

import (
	"maps"
	"slices"

	"example.com/planetview/brushes"
)

// solo is a viewing filter that shows only some brushes, or one biome everywhere. It is neither saved nor undone. A nil
// solo shows everything.
type solo struct {
	serials map[uint64]bool // nil: all brushes
	biome   string
}

func (s *solo) keep(list []*brushes.Brush) []*brushes.Brush {
	if s == nil || s.serials == nil {
		return list
	}
	return slices.DeleteFunc(list, func(b *brushes.Brush) bool { return !s.serials[b.Serial] })
}

// Solo returns the only brushes that are shown, and the biome that covers the planet; nil and "" where all are.
func (p *Planet) Solo() (serials []uint64, biome string) {
	if p.solo == nil {
		return nil, ""
	}
	return slices.Sorted(maps.Keys(p.solo.serials)), p.solo.biome
}

// SoloBrushes shows only these brushes, or all if none is given.
func (p *Planet) SoloBrushes(serials ...uint64) error {
	_, biome := p.Solo()
	return p.setSolo(serials, biome)
}

// SoloBiome shows one biome over the whole planet, or all for "".
func (p *Planet) SoloBiome(name string) (err error) {
	if name != "" {
		if name, err = findBiome(p.last.settings, name); err != nil {
			return err
		}
	}
	serials, _ := p.Solo()
	return p.setSolo(serials, name)
}

func (p *Planet) setSolo(serials []uint64, biome string) error {
	p.solo = nil
	if len(serials) > 0 || biome != "" {
		p.solo = &solo{biome: biome}
	}
	if len(serials) > 0 {
		p.solo.serials = make(map[uint64]bool, len(serials))
		for _, serial := range serials {
			p.solo.serials[serial] = true
		}
	}
	p.doc.revision++
	return p.compileChanges()
}
