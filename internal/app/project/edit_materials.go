package project

import (
	"cmp"
	"slices"
	"strings"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/terrain"
)

// AddMaterial adds a copy of a material, under a name that is free.
func (p *Planet) AddMaterial(m terrain.GroundMaterial) (name string, err error) {
	wanted := cmp.Or(normalizeName(m.Name), terrain.NewGroundMaterial().Name)
	taken := func(other terrain.GroundMaterial) bool { return strings.EqualFold(other.Name, m.Name) }
	m.Name = wanted
	for n := 2; slices.ContainsFunc(p.Settings().Materials, taken) || strings.EqualFold(m.Name, terrain.NoMaterial); n++ {
		m.Name = numbered(wanted, " ", n)
	}
	return m.Name, p.editSettings("Add material", func(s *terrain.Planet) { s.Materials = append(s.Materials, m) })
}

// MaterialName returns the planet's own spelling of a material's name, which may be given in another letter case.
func (p *Planet) MaterialName(name string) (string, error) {
	var names []string
	for _, m := range p.Settings().Materials {
		names = append(names, m.Name)
	}
	i, err := findName("material", name, names)
	if err != nil {
		return "", err
	}
	return names[i], nil
}

// MaterialUsers lists the brushes that paint a material.
func (p *Planet) MaterialUsers(name string) []*brushes.Brush {
	return p.last.where(func(b *brushes.Brush) bool { return b.Material == name })
}

// RenameMaterial renames a material, and its surfaces and brushes follow.
func (p *Planet) RenameMaterial(from, to string) error {
	if to = normalizeName(to); from == to {
		return nil
	}
	return p.changeMaterial("Rename material", from, to, func(s *terrain.Planet, i int) { s.Materials[i].Name = to })
}

// RemoveMaterial deletes a material. Its surfaces and brushes lay the replacement instead, which may be built in. For ""
// the surfaces are deleted, and the brushes name no material.
func (p *Planet) RemoveMaterial(name, replacement string) error {
	return p.changeMaterial("Delete material", name, replacement, func(s *terrain.Planet, i int) {
		s.Materials = slices.Delete(s.Materials, i, i+1)
	})
}

func (p *Planet) changeMaterial(label, name, successor string, change func(s *terrain.Planet, index int)) error {
	name, err := p.MaterialName(name)
	if err != nil {
		return err
	}
	s := setting.Clone(p.Settings())
	change(s, s.MaterialIndex(name))
	for i := range s.Biomes {
		b := &s.Biomes[i]
		for k := range b.Surfaces {
			if b.Surfaces[k].Material == name {
				b.Surfaces[k].Material = successor
			}
		}
		b.Surfaces = slices.DeleteFunc(b.Surfaces, func(surface terrain.Surface) bool { return surface.Material == "" })
	}
	return p.change(label, func(ps *planetState) error {
		return ps.applySettings(s, func(b *brushes.Brush) *brushes.Brush {
			if b.Material != name {
				return nil
			}
			c := *b
			c.Material = successor
			return &c
		})
	})
}
