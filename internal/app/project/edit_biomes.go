package project

import (
	"cmp"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
)

// AddBiome adds a copy of a biome, under a name that is free. It is not natural, so that it takes no land yet.
func (p *Planet) AddBiome(b terrain.Biome) (name string, err error) {
	err = p.change("Add biome", func(ps *planetState) (err error) {
		name, err = ps.addBiome(b)
		return err
	})
	return name, err
}

func (ps *planetState) addBiome(b terrain.Biome) (string, error) {
	s, wanted := *ps.settings, cmp.Or(normalizeName(b.Name), "Biome")
	b.Name, b.Natural = wanted, false
	for n := 2; hasBiomeLike(s.Biomes, b.Name); n++ {
		b.Name = numbered(wanted, " ", n)
	}
	s.Biomes = append(slices.Clone(s.Biomes), b)
	return b.Name, ps.applySettings(&s, nil)
}

// BiomeName returns the planet's own spelling of a biome's name, which may be given in another letter case.
func (p *Planet) BiomeName(name string) (string, error) { return findBiome(p.Settings(), name) }

// BiomeUsers lists the brushes that lay down a biome, or have a condition on it.
func (p *Planet) BiomeUsers(name string) []*brushes.Brush {
	return p.last.where(func(b *brushes.Brush) bool { return usesBiome(b, name) })
}

// RenameBiome renames a biome, and its brushes follow.
func (p *Planet) RenameBiome(from, to string) error {
	to = normalizeName(to)
	if from == to {
		return nil
	}
	return p.changeBiome("Rename biome", from, to, func(s *terrain.Planet, i int) { s.Biomes[i].Name = to })
}

// RemoveBiome deletes a biome. Its brushes lay down the replacement instead, or no biome for "".
func (p *Planet) RemoveBiome(name, replacement string) error {
	return p.changeBiome("Delete biome", name, replacement, func(s *terrain.Planet, i int) { s.Biomes = slices.Delete(s.Biomes, i, i+1) })
}

func (p *Planet) changeBiome(label, name, successor string, change func(s *terrain.Planet, index int)) error {
	name, err := findBiome(p.Settings(), name)
	if err != nil {
		return err
	}
	s := setting.Clone(p.Settings())
	change(s, s.BiomeIndex(name))
	for i := range s.Biomes {
		for k := range s.Biomes[i].Foliage {
			rule := &s.Biomes[i].Foliage[k]
			where := withSuccessor(rule.Conditions(), name, successor)
			if rule.Where = nil; where != nil {
				rule.Where = &where
			}
		}
		for k := range s.Biomes[i].Surfaces {
			surface := &s.Biomes[i].Surfaces[k]
			surface.Where = withSuccessor(surface.Where, name, successor)
		}
	}
	return p.change(label, func(ps *planetState) error {
		return ps.applySettings(s, func(b *brushes.Brush) *brushes.Brush {
			if !usesBiome(b, name) {
				return nil
			}
			c := *b
			if c.Where = withSuccessor(b.Where, name, successor); b.Biome == name {
				c.Biome = successor
			}
			return &c
		})
	})
}

func usesBiome(b *brushes.Brush, name string) bool {
	return b.Biome == name || slices.ContainsFunc(b.Where, func(c terrain.Condition) bool { return c.Biome == name })
}

// withSuccessor returns conditions that test another biome in place of one. For "" those that tested it are left out.
func withSuccessor(where []terrain.Condition, name, successor string) (changed []terrain.Condition) {
	for _, c := range where {
		if c.Biome == name {
			if c.Biome = successor; successor == "" && c.By == terrain.ByBiome {
				continue
			}
		}
		changed = append(changed, c)
	}
	return changed
}
